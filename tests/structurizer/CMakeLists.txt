spvs_add_test(structurizer_test
  SOURCES depth_test.cpp plan_oracle.cpp planner_property_test.cpp planner_test.cpp
          register_pressure_test.cpp rewriter_property_test.cpp
          scale_test.cpp
  LIBRARIES spvs_probe spvs_test_shaders)
