# Puts the samples in samples/ of the build folder, the Xenos ones as bare big-endian microcode.
set(samples_dir ${PROJECT_BINARY_DIR}/samples)
configure_file(search.spvasm ${samples_dir}/search.spvasm COPYONLY)
configure_file(two_entries.spvasm ${samples_dir}/two_entries.spvasm COPYONLY)

add_executable(assemble-sample assemble_sample.cpp)
target_link_libraries(assemble-sample PRIVATE spvs_assembler spvs_io)
foreach(listing blur.frag.txt transform.vert.txt)
  string(REGEX REPLACE "(\\.[a-z]+)\\.txt" ".ucode.bin\\1" microcode ${listing})
  add_custom_command(
    OUTPUT ${samples_dir}/${microcode}
    COMMAND assemble-sample ${CMAKE_CURRENT_SOURCE_DIR}/${listing} ${samples_dir}/${microcode}
    DEPENDS assemble-sample ${listing}
    VERBATIM)
  list(APPEND samples ${samples_dir}/${microcode})
endforeach()
add_custom_target(spvs_samples ALL DEPENDS ${samples})
