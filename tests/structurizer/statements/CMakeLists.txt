find_program(SPVS_GLSLANG glslangValidator REQUIRED)

spvs_add_test(statements_test
  SOURCES glsl_test.cpp oracle.cpp property_test.cpp statements_test.cpp
  LIBRARIES spvs_gpu spvs_probe spvs_test_shaders)
target_compile_definitions(statements_test PRIVATE SPVS_GLSLANG="${SPVS_GLSLANG}"
                                                   SPVS_PRINT_PLAN="$<TARGET_FILE:print-plan>")
add_dependencies(statements_test print-plan)
