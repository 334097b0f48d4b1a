add_library(spvs_test_shaders STATIC
  lanes.cpp
  module_edits.cpp
  plan_oracle.cpp
  random_flow.cpp
  random_shader.cpp
  round_trip.cpp
  shader_text.cpp
)
target_include_directories(spvs_test_shaders PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(spvs_test_shaders PUBLIC spvs_io)
