add_executable(spv-structurize-bench
  comparison.cpp
  compiles.cpp
  growth.cpp
  heap.cpp
  inputs.cpp
  llvm_passes.cpp
  main.cpp
  programs.cpp
  runs.cpp
  size.cpp
  speed.cpp
  timing.cpp
)
target_link_libraries(spv-structurize-bench PRIVATE spvs_gpu spvs_llvm spvs_probe spvs_xenos spvs_xnb
                      benchmark::benchmark CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(spv-structurize-bench PRIVATE SPVS_FUZZ_PROGRAM="$<TARGET_FILE:spv-structurize-fuzz>")
add_dependencies(spv-structurize-bench spv-structurize-fuzz)
