# libFuzzer targets; docs/testing.md says how to build and run them.
# Other builds compile them without linking, so that they do not rot.
option(SPVS_BUILD_LIBFUZZER "Link the libFuzzer targets" OFF)

# spvs_add_libfuzzer(NAME SOURCES file... LIBRARIES target...)
function(spvs_add_libfuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  if(SPVS_BUILD_LIBFUZZER)
    add_executable(${name} ${arg_SOURCES})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT ${arg_SOURCES})
  endif()
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES})
endfunction()

spvs_add_libfuzzer(spirv_fuzzer SOURCES spirv_fuzzer.cpp spirv_mutator.cpp LIBRARIES spvs_core)

add_executable(spirv_fuzzer_seeds spirv_seeds.cpp)
target_link_libraries(spirv_fuzzer_seeds PRIVATE spvs_test_shaders)

add_library(spvs_xenos_oracle STATIC xenos_oracle.cpp)
target_link_libraries(spvs_xenos_oracle PUBLIC spvs_io spvs_test_xenos_variants spvs_xenos)
spvs_add_libfuzzer(xenos_microcode_fuzzer SOURCES xenos_microcode_fuzzer.cpp LIBRARIES spvs_xenos_oracle)
spvs_add_libfuzzer(xenos_file_fuzzer SOURCES xenos_file_fuzzer.cpp LIBRARIES spvs_xenos_oracle)
spvs_add_libfuzzer(xnb_fuzzer SOURCES xnb_fuzzer.cpp LIBRARIES spvs_xenos_oracle spvs_xnb)

add_executable(xenos_fuzzer_seeds xenos_seeds.cpp)
target_link_libraries(xenos_fuzzer_seeds PRIVATE spvs_test_file_writers spvs_test_xenos_reference)
