if(TARGET xenos-render-example)
  set(render_test render_example_test.cpp)
endif()
spvs_add_test(xenos_programs_test
  SOURCES ../../tools/cli/cli_fixture.cpp conformance_test.cpp large_shaders_test.cpp ${render_test}
  LIBRARIES spvs_assembler spvs_io)
target_include_directories(xenos_programs_test SYSTEM PRIVATE ${SPVS_XXHASH_DIR})
target_compile_definitions(xenos_programs_test PRIVATE SPVS_BINARY_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(xenos_programs_test spv-structurize spvs_samples xenos-conformance)
if(TARGET xenos-render-example)
  target_link_libraries(xenos_programs_test PRIVATE spvs_stb)
  add_dependencies(xenos_programs_test xenos-render-example)
endif()
