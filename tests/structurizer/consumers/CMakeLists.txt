spvs_add_test(consumers_test
  SOURCES consumers_test.cpp normalize_test.cpp shapes.cpp
  LIBRARIES spvs_gpu spvs_probe spvs_test_shaders)
