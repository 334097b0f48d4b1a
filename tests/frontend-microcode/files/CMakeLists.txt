add_library(spvs_test_file_writers STATIC file_writers.cpp)
target_include_directories(spvs_test_file_writers PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_include_directories(spvs_test_file_writers SYSTEM PUBLIC ${SPVS_XXHASH_DIR})
target_link_libraries(spvs_test_file_writers PUBLIC spvs_assembler spvs_xenos)

spvs_add_test(xenos_files_test
  SOURCES assembler_test.cpp bare_microcode_test.cpp container_test.cpp listing_test.cpp real_files_test.cpp
          storage_test.cpp xnb_test.cpp
  LIBRARIES spvs_test_file_writers spvs_test_xenos_reference spvs_vectors spvs_xnb)
target_compile_definitions(xenos_files_test PRIVATE SPVS_HAS_MSPACK=$<TARGET_EXISTS:spvs_mspack>)
