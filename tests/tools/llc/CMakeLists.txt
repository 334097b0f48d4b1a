if(NOT TARGET spv-structurize-llc)
  add_test(NAME Llc COMMAND ${CMAKE_COMMAND} -E echo "Skipped: LLVM 22 (llvm-22-dev) was not found")
  set_tests_properties(Llc PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped")
  return()
endif()

spvs_add_test(llc_test SOURCES ../cli/cli_fixture.cpp llc_test.cpp probe_ir.cpp LIBRARIES spvs_gpu spvs_io spvs_probe)
target_include_directories(llc_test SYSTEM PRIVATE ${SPVS_XXHASH_DIR})
target_compile_definitions(llc_test PRIVATE SPVS_BINARY_DIR="${PROJECT_BINARY_DIR}"
                                            SPVS_LLVM_BIN="${LLVM_TOOLS_BINARY_DIR}")
add_dependencies(llc_test spv-structurize-llc spvs_samples)
