find_program(SPVS_GLSLANG glslangValidator REQUIRED)

spvs_add_test(xenos_hooks_test
  SOURCES compile.cpp mistakes_test.cpp rendering_test.cpp ../rendering/fixture.cpp ../translator/translation.cpp
  LIBRARIES spvs_test_file_writers spvs_test_xenos_reference)
target_compile_definitions(xenos_hooks_test PRIVATE SPVS_GLSLANG="${SPVS_GLSLANG}")
