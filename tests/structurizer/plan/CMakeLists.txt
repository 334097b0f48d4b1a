spvs_add_test(plan_test
  SOURCES depth_test.cpp exhaustive_test.cpp hints_test.cpp nested_branches_test.cpp planner_property_test.cpp
          planner_test.cpp
  LIBRARIES spvs_probe spvs_test_shaders)
