find_program(SPVS_GLSLANG glslangValidator REQUIRED)
set(compiled_glsl)
foreach(name IN ITEMS blur color_grade foliage modulate normal_map)
  add_custom_command(
    OUTPUT ${name}.spv
    COMMAND ${SPVS_GLSLANG} --quiet --target-env vulkan1.1 -o ${name}.spv
            ${CMAKE_CURRENT_SOURCE_DIR}/shaders/${name}.frag
    DEPENDS shaders/${name}.frag
    VERBATIM)
  list(APPEND compiled_glsl ${name}.spv)
endforeach()

# The parts that have tests.
add_library(spvs_bench STATIC
  comparison.cpp
  compiler.cpp
  inputs.cpp
  pixel_shaders.cpp
  programs.cpp
  scene.cpp
  variants.cpp
  ${compiled_glsl}
)
target_link_libraries(spvs_bench PUBLIC spvs_gpu_xenos spvs_probe PRIVATE spvs_xnb nlohmann_json::nlohmann_json)
set_source_files_properties(pixel_shaders.cpp PROPERTIES COMPILE_DEFINITIONS
  "SPVS_LISTINGS_DIR=\"${CMAKE_CURRENT_SOURCE_DIR}/shaders\";SPVS_COMPILED_GLSL_DIR=\"${CMAKE_CURRENT_BINARY_DIR}\"")

add_executable(spv-structurize-bench
  compiles.cpp
  draws.cpp
  features.cpp
  growth.cpp
  heap.cpp
  llvm_passes.cpp
  main.cpp
  pixel_compiles.cpp
  planner.cpp
  runs.cpp
  size.cpp
  speed.cpp
  timing.cpp
)
target_link_libraries(spv-structurize-bench PRIVATE spvs_bench spvs_llvm benchmark::benchmark CLI11::CLI11)
target_compile_definitions(spv-structurize-bench PRIVATE SPVS_FUZZ_PROGRAM="$<TARGET_FILE:spv-structurize-fuzz>")
set_source_files_properties(features.cpp PROPERTIES COMPILE_DEFINITIONS SPVS_PROGRAM="$<TARGET_FILE:spv-structurize>")
add_dependencies(spv-structurize-bench spv-structurize spv-structurize-fuzz)
