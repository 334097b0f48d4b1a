add_subdirectory(common)
add_subdirectory(assembler)
add_subdirectory(xnb)
add_subdirectory(dot)
