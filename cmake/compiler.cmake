# The compilers that can build the project, and the options that every target gets.

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND MINGW)
  set(oldest_compiler 15)  # This is the newest cross compiler that conda-forge has.
elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(oldest_compiler 16)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  set(oldest_compiler 22)
else()
  set(oldest_compiler 0)
endif()
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS oldest_compiler)
  message(FATAL_ERROR "spv-structurize needs GCC 16 or Clang 22, but ${CMAKE_CXX_COMPILER} is "
                      "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}. Name a newer compiler in CC and CXX, "
                      "and configure again with --fresh.")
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
