spvs_add_test(spirv_test
  SOURCES convergence_test.cpp describe_test.cpp operands_test.cpp
  LIBRARIES spvs_io)
