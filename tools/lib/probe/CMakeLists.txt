add_library(spvs_probe STATIC
  families.cpp
  form.cpp
  graph.cpp
  graph_file.cpp
  interpreter.cpp
  lower/dispatcher.cpp
  lower/demote.cpp
  lower/flow.cpp
  lower/loop_tree.cpp
  lower/module.cpp
  lower/promote.cpp
  lower/variations.cpp
  machine.cpp
  model.cpp
  operators.cpp
  program/edits.cpp
  program/emit.cpp
  program/evaluate.cpp
  program/generate.cpp
  program/program.cpp
  program/rules.cpp
  program/text.cpp
  program/traits.cpp
  program/trips.cpp
  shader.cpp
  shader_io.cpp
)
target_include_directories(spvs_probe PUBLIC ..)
target_link_libraries(spvs_probe PUBLIC spvs_io)
