add_library(spvs_io STATIC
  assembly.cpp
  disassembly.cpp
  files.cpp
  instruction_text.cpp
  load_module.cpp
  spellings.cpp
  spirv_tools.cpp
  stand_ins.cpp
  statements.cpp
  text.cpp
)
target_include_directories(spvs_io PUBLIC ${PROJECT_SOURCE_DIR}/tools/lib)
target_link_libraries(spvs_io PUBLIC spvs_core spvs_spirv_tools fmt::fmt)
