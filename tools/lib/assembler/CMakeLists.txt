add_library(spvs_assembler STATIC assembler.cpp)
target_include_directories(spvs_assembler PUBLIC ${PROJECT_SOURCE_DIR}/tools/lib)
target_link_libraries(spvs_assembler PRIVATE spvs_xenos)
