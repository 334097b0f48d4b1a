cmake_minimum_required(VERSION 4.4)
project(spv-structurize VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "SPIR-V control-flow structurizer and Xenos microcode translator")

option(SPVS_BUILD_TOOLS "Build the programs and examples" ${PROJECT_IS_TOP_LEVEL})
option(SPVS_BUILD_TESTS "Build the tests" OFF)
option(SPVS_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(SPVS_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(SPVS_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)  # There are no modules, and scanning would preprocess each file twice.
if(NOT MSVC)
  # Clang's -Wshadow also counts an enumerator in a class as hiding a constant outside it.
  add_compile_options(-Wall -Wextra $<$<CXX_COMPILER_ID:GNU>:-Wshadow> -Wno-missing-field-initializers
                      $<$<BOOL:${SPVS_WERROR}>:-Werror>)
endif()

include(third_party/dependencies.cmake)

add_subdirectory(structurizer)
add_subdirectory(frontend-microcode)
include(cmake/library.cmake)
if(SPVS_BUILD_TOOLS)
  add_subdirectory(tools)
  add_subdirectory(examples)
endif()
if(SPVS_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SPVS_INSTALL)
  include(cmake/install.cmake)
endif()
