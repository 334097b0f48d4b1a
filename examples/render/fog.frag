// The emulator's own epilogue for every pixel shader: fog by depth, and then the console's gamma curve.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "spv_structurize/xenos_hooks.glsl"

void xenos_epilogue(inout vec4 oC0, const uvec4 key_user) {
  const vec3 kFogColor = vec3(0.25, 0.35, 0.55);
  if (key_user.x != 0) oC0.rgb = mix(oC0.rgb, kFogColor, 0.7 * smoothstep(0.5, 0.75, gl_FragCoord.z));
  oC0.rgb = xenos_encode_gamma(oC0.rgb);
}

void main() {}
