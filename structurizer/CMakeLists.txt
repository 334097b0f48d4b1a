set(grammar ${SPVS_SPIRV_HEADERS_DIR}/spirv/unified1/spirv.core.grammar.json)
add_custom_command(
  OUTPUT grammar_tables.cpp
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/src/spirv/generate_grammar.py ${grammar} grammar_tables.cpp
  DEPENDS src/spirv/generate_grammar.py ${grammar}
  VERBATIM)

add_library(spvs_core STATIC
  src/check/added_values.cpp
  src/check/cfg.cpp
  src/check/check.cpp
  src/check/constructs.cpp
  src/check/control_flow.cpp
  src/check/digraph.cpp
  src/check/headers.cpp
  src/check/ssa.cpp
  src/check/verify/declarations.cpp
  src/check/verify/operands.cpp
  src/check/verify/rewrite.cpp
  src/check/verify/routes.cpp
  src/check/verify/selectors.cpp
  src/check/verify/verify.cpp
  src/spirv/builder.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/grammar_tables.cpp
  src/graph/dominators.cpp
  src/graph/loop_forest.cpp
  src/spirv/module.cpp
  src/spirv/module_reader.cpp
)
target_include_directories(spvs_core PUBLIC include src)
target_include_directories(spvs_core SYSTEM PUBLIC ${SPVS_SPIRV_HEADERS_DIR})
if(NOT MSVC)
  target_compile_options(spvs_core PRIVATE -fno-exceptions -fno-rtti)
endif()
