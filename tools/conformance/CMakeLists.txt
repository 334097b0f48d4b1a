add_library(spvs_vectors STATIC vectors.cpp)
target_link_libraries(spvs_vectors PUBLIC spvs_gpu_xenos PRIVATE nlohmann_json::nlohmann_json)

add_executable(xenos-conformance main.cpp)
target_link_libraries(xenos-conformance PRIVATE spvs_vectors CLI11::CLI11)
