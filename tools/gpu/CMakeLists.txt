add_library(spvs_gpu STATIC
  buffer.cpp
  compute.cpp
  device.cpp
  pipeline.cpp
  shader_features.cpp
)
target_include_directories(spvs_gpu PUBLIC ..)
target_link_libraries(spvs_gpu PUBLIC Vulkan::Vulkan PRIVATE fmt::fmt)
