add_library(spvs_dot STATIC dot.cpp)
target_include_directories(spvs_dot PUBLIC ${PROJECT_SOURCE_DIR}/tools/lib)
target_link_libraries(spvs_dot PUBLIC spvs_core PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
