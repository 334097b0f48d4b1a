# Builds for Windows what needs no Windows build of a dependency, borrowing the host's portable headers.
cmake_minimum_required(VERSION 4.4)
project(mingw-check LANGUAGES C CXX RC)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
cmake_path(SET checkout NORMALIZE ${PROJECT_SOURCE_DIR}/../..)

set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(name CLI fmt nlohmann spirv-tools xxhash.h)
  file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()

set(SPVS_XXHASH_DIR ${headers} CACHE PATH "")
set(SPVS_WERROR ON)
set(SPVS_PRECOMPILE_HEADERS ON)
set(BUILD_SHARED_LIBS ON)
add_subdirectory(${checkout} spv-structurize)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Werror)
add_subdirectory(${checkout}/examples/embedding examples)

file(GLOB program_sources CONFIGURE_DEPENDS
     ${checkout}/tools/cli/*.cpp ${checkout}/tools/cli/*.rc ${checkout}/tools/lib/io/*.cpp
     ${checkout}/tools/lib/dot/*.cpp ${checkout}/tools/lib/xnb/xnb.cpp)
add_library(program OBJECT ${program_sources})
set_target_properties(program PROPERTIES CXX_STANDARD 23 CXX_EXTENSIONS OFF)
target_precompile_headers(program PRIVATE <algorithm> <optional> <span> <string> <vector> <fmt/format.h>)
target_include_directories(program PRIVATE ${checkout}/tools ${checkout}/tools/lib)
target_include_directories(program SYSTEM PRIVATE ${headers})
target_compile_definitions(program PRIVATE SPVS_VERSION="0")
target_link_libraries(program PRIVATE spvs_xenos)
