add_library(spvs_assembler STATIC assembler.cpp encode_alu.cpp encode_fetch.cpp statement.cpp)
target_include_directories(spvs_assembler PUBLIC ${PROJECT_SOURCE_DIR}/tools/lib
                                          PRIVATE ${PROJECT_SOURCE_DIR}/frontend-microcode)
