spvs_add_test(probe_test
  SOURCES driver_test.cpp form_test.cpp graph_test.cpp interpreter_test.cpp program_test.cpp
  LIBRARIES spvs_gpu spvs_probe)

if(TARGET spv-structurize-fuzz)
  add_executable(stand_in_driver stand_in_driver.cpp)
  target_link_libraries(stand_in_driver PRIVATE spvs_fuzz)

  spvs_add_test(fuzzer_test
    SOURCES campaign_test.cpp child_test.cpp profile_test.cpp reduce_test.cpp safety_test.cpp through_test.cpp
    LIBRARIES spvs_fuzz nlohmann_json::nlohmann_json)
  target_compile_definitions(fuzzer_test PRIVATE SPVS_FUZZER="$<TARGET_FILE:spv-structurize-fuzz>"
                                                 SPVS_STAND_IN="$<TARGET_FILE:stand_in_driver>")
  add_dependencies(fuzzer_test spv-structurize-fuzz stand_in_driver)
endif()
