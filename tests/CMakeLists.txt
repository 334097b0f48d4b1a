include(GoogleTest)

set(SPVS_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH
    "Outside test data; the tests that need it are skipped where it is missing")

# spvs_add_test(NAME SOURCES file... [LIBRARIES target...]): one GoogleTest program.
function(spvs_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name} PRIVATE SPVS_SHARED_DIR="${SPVS_SHARED_DIR}"
                                             SPVS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)

  # Optimizing assertions takes far longer than running them. Helpers, in files of other names, stay optimized.
  if(NOT MSVC)
    list(FILTER arg_SOURCES INCLUDE REGEX "_test\\.cpp$")
    set_source_files_properties(${arg_SOURCES} PROPERTIES COMPILE_OPTIONS -O0)
  endif()
endfunction()

add_subdirectory(support)
add_subdirectory(api)
add_subdirectory(check)
add_subdirectory(cli)
add_subdirectory(fuzz)
add_subdirectory(oracle)
add_subdirectory(probe)
add_subdirectory(spirv)
add_subdirectory(structurizer)
add_subdirectory(xenos/execution)
add_subdirectory(xenos/files)
add_subdirectory(xenos/programs)
add_subdirectory(xenos/rendering)
add_subdirectory(xenos/translator)
