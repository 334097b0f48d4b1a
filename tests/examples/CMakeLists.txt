spvs_add_test(recompile_test SOURCES recompile_test.cpp LIBRARIES spvs_gpu spvs_test_shaders)
target_compile_definitions(recompile_test PRIVATE SPVS_RECOMPILE="$<TARGET_FILE:recompile>")
add_dependencies(recompile_test recompile)
