set(grammar ${SPVS_SPIRV_HEADERS_DIR}/spirv/unified1/spirv.core.grammar.json)
add_custom_command(
  OUTPUT grammar_tables.cpp
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/spirv/generate_grammar.py ${grammar} grammar_tables.cpp
  DEPENDS spirv/generate_grammar.py ${grammar}
  VERBATIM)

add_library(spvs_core STATIC
  api/c_api.cpp
  check/added_values.cpp
  check/cfg.cpp
  check/check.cpp
  check/constructs.cpp
  check/control_flow.cpp
  check/digraph.cpp
  check/headers.cpp
  check/ssa.cpp
  check/verify/declarations.cpp
  check/verify/operands.cpp
  check/verify/rewrite.cpp
  check/verify/routes.cpp
  check/verify/selectors.cpp
  check/verify/verify.cpp
  spirv/builder.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/grammar_tables.cpp
  base/dominators.cpp
  base/loop_forest.cpp
  plan/continue_targets.cpp
  plan/declarations.cpp
  plan/dominator_placement.cpp
  plan/draft.cpp
  plan/fall_through.cpp
  plan/items.cpp
  plan/loop_exits.cpp
  plan/planner.cpp
  plan/positions.cpp
  plan/scopes.cpp
  plan/sweep.cpp
  rewrite/boolean_tests.cpp
  rewrite/carriers.cpp
  rewrite/cuts.cpp
  rewrite/function_graph.cpp
  rewrite/globals.cpp
  rewrite/node_order.cpp
  rewrite/phi_cleanup.cpp
  rewrite/repair.cpp
  rewrite/rewrite.cpp
  rewrite/slot_alignment.cpp
  rewrite/versions.cpp
  rewrite/writer.cpp
  api/structurize.cpp
  spirv/module.cpp
  spirv/module_reader.cpp
)
target_include_directories(spvs_core PUBLIC include .)
target_include_directories(spvs_core SYSTEM PUBLIC ${SPVS_SPIRV_HEADERS_DIR})
if(NOT MSVC)
  target_compile_options(spvs_core PRIVATE -fno-exceptions -fno-rtti)
endif()
