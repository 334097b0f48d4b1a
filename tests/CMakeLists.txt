include(GoogleTest)

set(SPVS_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH
    "Outside test data; the tests that need it are skipped where it is missing")

# Optimizing assertions takes far longer than running them. Helpers, in files of other names, stay optimized.
set(SPVS_UNOPTIMIZED_TEST_SOURCES "(_test|fixture)\\.cpp$")

# spvs_add_test(NAME SOURCES file... [LIBRARIES target...]): one GoogleTest program.
function(spvs_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name} PRIVATE SPVS_SHARED_DIR="${SPVS_SHARED_DIR}"
                                             SPVS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
  if(NOT MSVC)
    list(FILTER arg_SOURCES INCLUDE REGEX "${SPVS_UNOPTIMIZED_TEST_SOURCES}")
    set_source_files_properties(${arg_SOURCES} PROPERTIES COMPILE_OPTIONS -O0)
  endif()
endfunction()

# The tests of a program include its headers by the name of its folder.
include_directories(${PROJECT_SOURCE_DIR}/tools)

add_subdirectory(support)
add_subdirectory(api)
add_subdirectory(examples)
add_subdirectory(structurizer/base)
add_subdirectory(structurizer/check)
add_subdirectory(structurizer/consumers)
add_subdirectory(structurizer/plan)
add_subdirectory(structurizer/rewrite)
add_subdirectory(structurizer/spirv)
add_subdirectory(structurizer/statements)
add_subdirectory(frontend-microcode/execution)
add_subdirectory(frontend-microcode/files)
add_subdirectory(frontend-microcode/hooks)
add_subdirectory(frontend-microcode/programs)
add_subdirectory(frontend-microcode/rendering)
add_subdirectory(frontend-microcode/translator)
if(SPVS_BUILD_BENCHMARKS)
  add_subdirectory(tools/bench)
endif()
add_subdirectory(tools/cli)
add_subdirectory(tools/driver-fuzz)
add_subdirectory(tools/llc)
add_subdirectory(libfuzzer)
