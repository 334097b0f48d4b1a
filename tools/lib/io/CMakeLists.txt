add_library(spvs_io STATIC
  assembly.cpp
  disassembly.cpp
  files.cpp
  load_module.cpp
  spirv_tools.cpp
  text.cpp
)
target_include_directories(spvs_io PUBLIC ${PROJECT_SOURCE_DIR}/tools/lib)
target_link_libraries(spvs_io PUBLIC spvs_core spvs_spirv_tools fmt::fmt)
