add_library(spvs_xenos STATIC
  src/analyze/analysis.cpp
  src/analyze/arguments.cpp
  src/analyze/describe.cpp
  src/analyze/draft.cpp
  src/analyze/expand.cpp
  src/analyze/liveness.cpp
  src/analyze/lockstep.cpp
  src/analyze/survey.cpp
  src/c_binding/convert.cpp
  src/c_binding/xenos_c_api.cpp
  src/decode/decode.cpp
  src/files/bare_microcode.cpp
  src/files/bytes.cpp
  src/files/container.cpp
  src/files/container_tables.cpp
  src/files/file_name.cpp
  src/files/shader_file.cpp
  src/files/storage.cpp
  src/key.cpp
  src/listing/list_instruction.cpp
  src/listing/listing.cpp
  src/lower/alu.cpp
  src/lower/alu_scalar.cpp
  src/lower/alu_vector.cpp
  src/lower/arithmetic.cpp
  src/lower/context.cpp
  src/lower/expression.cpp
  src/lower/formats.cpp
  src/lower/hooks.cpp
  src/lower/lanes.cpp
  src/lower/lower.cpp
  src/lower/memory_export.cpp
  src/lower/module.cpp
  src/lower/register_file.cpp
  src/lower/resources.cpp
  src/lower/sampling.cpp
  src/lower/stage_io.cpp
  src/lower/steps.cpp
  src/lower/texture_constant.cpp
  src/lower/texture_fetch.cpp
  src/lower/vertex_fetch.cpp
  src/translator.cpp
)
target_include_directories(spvs_xenos PUBLIC include src)
target_include_directories(spvs_xenos SYSTEM PRIVATE ${SPVS_XXHASH_DIR})
target_link_libraries(spvs_xenos PUBLIC spvs_core)
if(NOT MSVC)
  target_compile_options(spvs_xenos PRIVATE -fno-exceptions -fno-rtti)
endif()
