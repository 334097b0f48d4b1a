spvs_add_test(structurizer_test
  SOURCES plan_oracle.cpp planner_property_test.cpp rewriter_property_test.cpp
  LIBRARIES spvs_probe spvs_test_shaders)
