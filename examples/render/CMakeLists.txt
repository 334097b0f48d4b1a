# The hook becomes an array of words in a header.
set(hooks_include ${PROJECT_SOURCE_DIR}/frontend-microcode/include)
add_custom_command(
  OUTPUT fog.h
  COMMAND ${SPVS_GLSLANG} --quiet -V --keep-uncalled -I${hooks_include} --vn kFogHook -o fog.h
          ${CMAKE_CURRENT_SOURCE_DIR}/fog.frag
  DEPENDS fog.frag ${hooks_include}/spv_structurize/xenos_hooks.glsl
  VERBATIM)
add_custom_target(spvs_fog_hook DEPENDS fog.h)

add_executable(xenos-render-example game.cpp main.cpp)
add_dependencies(xenos-render-example spvs_fog_hook)
target_include_directories(xenos-render-example SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(xenos-render-example PRIVATE spvs_gpu_xenos spvs_stb)
