# A host's project, which .ci/run copies out of the checkout along with the examples. WAY says how it gets
# the library.
cmake_minimum_required(VERSION 4.4)
project(host LANGUAGES C CXX)

if(WAY STREQUAL find_package)
  find_package(spv-structurize 0.2 REQUIRED)
elseif(WAY STREQUAL FetchContent)
  include(FetchContent)
  FetchContent_Declare(spv-structurize GIT_REPOSITORY file://${CHECKOUT} GIT_TAG ${COMMIT})
  FetchContent_MakeAvailable(spv-structurize)
else()
  add_subdirectory(${CHECKOUT} spv-structurize)
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers -Werror)
add_subdirectory(examples)
