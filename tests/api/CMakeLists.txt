spvs_add_test(api_test SOURCES c_api_test.cpp host_test.cpp golden_test.cpp workload.cpp
              LIBRARIES spvs_xenos spvs_probe spvs_test_shaders spvs_test_xenos_reference
                        spvs_test_xenos_variants Threads::Threads)
target_include_directories(api_test SYSTEM PRIVATE ${SPVS_XXHASH_DIR})
