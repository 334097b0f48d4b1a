add_library(spvs_cli STATIC
  constants.cpp
  destinations.cpp
  distinct_names.cpp
  earlier_outputs.cpp
  emit.cpp
  fixed_stages.cpp
  host_and_key.cpp
  id_names.cpp
  json.cpp
  json_input.cpp
  options.cpp
  process.cpp
  report.cpp
  reporter.cpp
  run.cpp
  sources.cpp
  spirv_shader.cpp
  target.cpp
  validation.cpp
  validator_copies.cpp
  validator_cost.cpp
  workers.cpp
  xenos_shader.cpp
)
target_link_libraries(spvs_cli PUBLIC spvs_io spvs_xenos
                               PRIVATE spvs_dot spvs_xnb CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)
target_include_directories(spvs_cli SYSTEM PRIVATE ${SPVS_XXHASH_DIR})
target_compile_definitions(spvs_cli PRIVATE SPVS_VERSION="${PROJECT_VERSION}")

add_executable(spv-structurize main.cpp)
target_link_libraries(spv-structurize PRIVATE spvs_cli)
if(MSVC)
  target_sources(spv-structurize PRIVATE utf8.manifest)
elseif(WIN32)
  enable_language(RC)
  target_sources(spv-structurize PRIVATE utf8.rc)
endif()
