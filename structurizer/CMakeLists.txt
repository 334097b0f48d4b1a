set(grammar ${SPVS_SPIRV_HEADERS_DIR}/spirv/unified1/spirv.core.grammar.json)
add_custom_command(
  OUTPUT grammar_tables.cpp
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/src/spirv/generate_grammar.py ${grammar} grammar_tables.cpp
  DEPENDS src/spirv/generate_grammar.py ${grammar}
  VERBATIM)

add_library(spvs_core STATIC
  src/c_api/c_api.cpp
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
  src/plan/continue_targets.cpp
  src/plan/declarations.cpp
  src/plan/dominator_placement.cpp
  src/plan/draft.cpp
  src/plan/fall_through.cpp
  src/plan/items.cpp
  src/plan/loop_exits.cpp
  src/plan/planner.cpp
  src/plan/positions.cpp
  src/plan/scopes.cpp
  src/plan/sweep.cpp
  src/rewrite/boolean_tests.cpp
  src/rewrite/carriers.cpp
  src/rewrite/cuts.cpp
  src/rewrite/function_graph.cpp
  src/rewrite/globals.cpp
  src/rewrite/node_order.cpp
  src/rewrite/phi_cleanup.cpp
  src/rewrite/repair.cpp
  src/rewrite/rewrite.cpp
  src/rewrite/slot_alignment.cpp
  src/rewrite/versions.cpp
  src/rewrite/writer.cpp
  src/structurize.cpp
  src/spirv/module.cpp
  src/spirv/module_reader.cpp
)
target_include_directories(spvs_core PUBLIC include src)
target_include_directories(spvs_core SYSTEM PUBLIC ${SPVS_SPIRV_HEADERS_DIR})
if(NOT MSVC)
  target_compile_options(spvs_core PRIVATE -fno-exceptions -fno-rtti)
endif()
