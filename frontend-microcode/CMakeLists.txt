add_library(spvs_xenos STATIC
  analyze/analysis.cpp
  analyze/arguments.cpp
  analyze/color_writes.cpp
  analyze/computed_indices.cpp
  analyze/describe.cpp
  analyze/draft.cpp
  analyze/expand.cpp
  analyze/liveness.cpp
  analyze/lockstep.cpp
  analyze/survey.cpp
  analyze/texture_descriptors.cpp
  analyze/vertex_fetches.cpp
  api/convert.cpp
  api/hosts.cpp
  api/key.cpp
  api/translator.cpp
  api/vertex_declaration.cpp
  api/xenos_c_api.cpp
  decode/decode.cpp
  files/bare_microcode.cpp
  files/bytes.cpp
  files/container.cpp
  files/container_tables.cpp
  files/file_name.cpp
  files/shader_file.cpp
  files/storage.cpp
  lower/alpha.cpp
  lower/alu.cpp
  lower/alu_scalar.cpp
  lower/alu_vector.cpp
  lower/arithmetic.cpp
  lower/attributes.cpp
  lower/context.cpp
  lower/descriptors.cpp
  lower/expression.cpp
  lower/float_controls.cpp
  lower/formats.cpp
  lower/guest_memory.cpp
  lower/hooks.cpp
  lower/interface.cpp
  lower/lanes.cpp
  lower/lower.cpp
  lower/memory_export.cpp
  lower/module.cpp
  lower/pixel_inputs.cpp
  lower/pixel_outputs.cpp
  lower/register_file.cpp
  lower/resources.cpp
  lower/rounding.cpp
  lower/sampling.cpp
  lower/stage_io.cpp
  lower/steps.cpp
  lower/texel_decode.cpp
  lower/texel_format.cpp
  lower/texture_constant.cpp
  lower/texture_fetch.cpp
  lower/vertex_fetch.cpp
  lower/vertex_stage.cpp
  text/list_instruction.cpp
  text/listing.cpp
)
target_include_directories(spvs_xenos PUBLIC include .)
target_include_directories(spvs_xenos SYSTEM PRIVATE ${SPVS_XXHASH_DIR})
target_link_libraries(spvs_xenos PUBLIC spvs_core)
if(NOT MSVC)
  target_compile_options(spvs_xenos PRIVATE -fno-exceptions -fno-rtti)
endif()
