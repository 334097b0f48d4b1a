add_library(spvs_test_xenos_reference STATIC random_program.cpp reference.cpp reference_alu.cpp)
target_include_directories(spvs_test_xenos_reference PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(spvs_test_xenos_reference PUBLIC spvs_assembler spvs_vectors)
if(NOT MSVC)
  target_compile_options(spvs_test_xenos_reference PRIVATE -ffp-contract=off)  # Each product is rounded.
endif()

spvs_add_test(xenos_execution_test
  SOURCES alu_test.cpp arithmetic_test.cpp control_flow_test.cpp fixture.cpp reference_test.cpp vertex_fetch_test.cpp
  LIBRARIES spvs_test_xenos_reference)
