add_library(spvs_gpu STATIC
  buffer.cpp
  compute.cpp
  device.cpp
  graphics.cpp
  image.cpp
  pipeline.cpp
  shader_features.cpp
)
target_include_directories(spvs_gpu PUBLIC ..)
target_link_libraries(spvs_gpu PUBLIC Vulkan::Vulkan PRIVATE fmt::fmt)

add_library(spvs_gpu_xenos STATIC guest_state.cpp xenos_bindings.cpp xenos_pipeline.cpp)
target_link_libraries(spvs_gpu_xenos PUBLIC spvs_gpu spvs_xenos spvs_io)
