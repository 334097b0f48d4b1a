# Parsing other people's headers is most of the cost of a file, so three groups of targets parse them only once:
# the library, the tests, and the rest. A precompiled header suits only the options that it was made with, which
# is why one cannot serve all three. Include this after the last target.

set(standard_headers <algorithm> <array> <bit> <cmath> <cstdint> <map> <memory> <optional> <ranges> <span> <string>
                     <unordered_map> <utility> <variant> <vector>)
set(tool_headers ${standard_headers} <functional> <set> <fmt/format.h>)
set(stream_headers <chrono> <filesystem> <random> <sstream>)

target_precompile_headers(spvs_core PRIVATE ${standard_headers})
target_precompile_headers(spvs_xenos REUSE_FROM spvs_core)

# spvs_add_precompiled(NAME header...): a target that exists only for others to reuse its precompiled header.
function(spvs_add_precompiled name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/${name}.cpp)
  target_precompile_headers(${name} PRIVATE ${ARGN})
  target_link_libraries(${name} PRIVATE fmt::fmt)
endfunction()

# Gives one to each target in `directory` and below it.
function(spvs_reuse_precompiled directory)
  get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
  foreach(target ${targets})
    get_target_property(type ${target} TYPE)
    get_target_property(libraries ${target} LINK_LIBRARIES)
    if(type MATCHES "UTILITY|INTERFACE")
      continue()
    elseif(GTest::gmock IN_LIST libraries)
      target_precompile_headers(${target} REUSE_FROM spvs_test_headers)
      get_target_property(optimized ${target} SOURCES)
      list(FILTER optimized EXCLUDE REGEX "${SPVS_UNOPTIMIZED_TEST_SOURCES}")
      list(TRANSFORM optimized PREPEND ${directory}/ REGEX "^[^/]")
      set_source_files_properties(${optimized} TARGET_DIRECTORY ${target} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    else()
      target_precompile_headers(${target} REUSE_FROM spvs_tool_headers)
    endif()
    target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:fmt::fmt,INTERFACE_COMPILE_DEFINITIONS>)
  endforeach()
  get_directory_property(children DIRECTORY ${directory} SUBDIRECTORIES)
  foreach(child ${children})
    spvs_reuse_precompiled(${child})
  endforeach()
endfunction()

if(SPVS_BUILD_TOOLS)
  # GCC instantiates a precompiled header's templates anew in each file. Whatever includes <ostream> brings a
  # second's worth of them, which is more than it saves in files that do without.
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    set(heavy_headers ${stream_headers} <nlohmann/json.hpp>)
  endif()
  spvs_add_precompiled(spvs_tool_headers ${tool_headers} ${heavy_headers})
  target_link_libraries(spvs_tool_headers PRIVATE nlohmann_json::nlohmann_json)
  spvs_reuse_precompiled(${PROJECT_SOURCE_DIR}/tools)
endif()
if(SPVS_BUILD_TESTS)
  get_directory_property(SPVS_UNOPTIMIZED_TEST_SOURCES DIRECTORY tests DEFINITION SPVS_UNOPTIMIZED_TEST_SOURCES)
  spvs_add_precompiled(spvs_test_headers ${tool_headers} ${stream_headers} <gmock/gmock.h> <gtest/gtest.h>)
  target_link_libraries(spvs_test_headers PRIVATE GTest::gmock)
  target_compile_options(spvs_test_headers PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
  spvs_reuse_precompiled(${PROJECT_SOURCE_DIR}/tests)
endif()
