spvs_add_test(cli_test
  SOURCES batch_test.cpp cli_fixture.cpp examples_test.cpp growth_test.cpp host_and_key_test.cpp newer_spirv_test.cpp
          process_test.cpp safety_test.cpp spirv_test.cpp validation_test.cpp xenos_test.cpp
  LIBRARIES spvs_cli)
target_include_directories(cli_test SYSTEM PRIVATE ${SPVS_XXHASH_DIR})
target_compile_definitions(cli_test PRIVATE SPVS_BINARY_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(cli_test spv-structurize spvs_samples print-plan structurize-words structurize-words-c
                 translate-microcode)
