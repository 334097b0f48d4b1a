set(grammar ${SPVS_SPIRV_HEADERS_DIR}/spirv/unified1/spirv.core.grammar.json)
add_custom_command(
  OUTPUT grammar_tables.cpp
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/src/spirv/generate_grammar.py ${grammar} grammar_tables.cpp
  DEPENDS src/spirv/generate_grammar.py ${grammar}
  VERBATIM)

add_library(spvs_core STATIC
  src/spirv/builder.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/grammar_tables.cpp
  src/spirv/module.cpp
  src/spirv/module_reader.cpp
)
target_include_directories(spvs_core PUBLIC include src)
target_include_directories(spvs_core SYSTEM PUBLIC ${SPVS_SPIRV_HEADERS_DIR})
if(NOT MSVC)
  target_compile_options(spvs_core PRIVATE -fno-exceptions -fno-rtti)
endif()
