add_executable(xenos-render-example main.cpp)
target_link_libraries(xenos-render-example PRIVATE spvs_assembler spvs_gpu_xenos spvs_stb)
