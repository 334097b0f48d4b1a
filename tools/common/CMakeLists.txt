add_library(spvs_tools_common STATIC
  assembly.cpp
  disassembly.cpp
  files.cpp
  load_module.cpp
  spirv_tools.cpp
  text.cpp
)
target_include_directories(spvs_tools_common PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(spvs_tools_common PUBLIC spvs_core spvs_spirv_tools fmt::fmt)
