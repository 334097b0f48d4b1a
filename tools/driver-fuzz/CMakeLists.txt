# Children are watched through Linux's /proc.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

find_package(Threads REQUIRED)

add_library(spvs_fuzz STATIC
  amber.cpp
  any_pipeline.cpp
  block_orders.cpp
  cases.cpp
  child.cpp
  console.cpp
  device_lock.cpp
  driver.cpp
  extensions.cpp
  folder.cpp
  generate.cpp
  interpreter_backend.cpp
  judge.cpp
  ledger.cpp
  loop_bounds.cpp
  module_edits.cpp
  partner.cpp
  profile.cpp
  reduce.cpp
  reflect.cpp
  replay.cpp
  run.cpp
  shrink.cpp
  specimen.cpp
  stop.cpp
  summary.cpp
  through.cpp
  timed_dispatch.cpp
  unused_globals.cpp
  usage.cpp
  vulkan_backend.cpp
)
target_link_libraries(spvs_fuzz PUBLIC spvs_gpu spvs_probe PRIVATE nlohmann_json::nlohmann_json Threads::Threads)

add_executable(spv-structurize-fuzz main.cpp)
target_link_libraries(spv-structurize-fuzz PRIVATE spvs_fuzz CLI11::CLI11)
target_compile_definitions(spv-structurize-fuzz PRIVATE SPVS_VERSION="${PROJECT_VERSION}")
