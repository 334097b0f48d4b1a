# Each example sees only what a host sees, in the oldest language that the API serves.
function(spvs_add_example name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE spv-structurize::spv-structurize)
  set_target_properties(${name} PROPERTIES CXX_STANDARD 17 C_STANDARD 99 C_EXTENSIONS OFF)
endfunction()

spvs_add_example(structurize-words structurize_words.cpp)
spvs_add_example(structurize-words-c structurize_words.c)
spvs_add_example(translate-microcode translate_microcode.cpp)
spvs_add_example(print-plan print_plan.cpp)
spvs_add_example(recompile recompile.cpp)
