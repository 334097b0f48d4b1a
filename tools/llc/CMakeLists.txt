if(NOT TARGET spvs_llvm OR NOT SPIRV IN_LIST LLVM_TARGETS_TO_BUILD)
  message(STATUS "Left out, for want of llvm-22-dev: spv-structurize-llc")
  return()
endif()

add_executable(spv-structurize-llc back_end.cpp declare_loops.cpp declare_selections.cpp main.cpp)
target_link_libraries(spv-structurize-llc PRIVATE spvs_cli spvs_llvm)
# The work is done inside LLVM, so optimizing its headers once more would only slow the build.
set_source_files_properties(back_end.cpp declare_loops.cpp declare_selections.cpp PROPERTIES
                            SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
