spvs_add_test(check_test
  SOURCES dominators_test.cpp dot_test.cpp merges_test.cpp structure_test.cpp values_test.cpp verify_test.cpp
  LIBRARIES spvs_dot spvs_test_shaders)
