#version 450
#extension GL_EXT_nonuniform_qualifier : require
// Textures chosen in a loop, discards, and derivatives after a join.
layout(binding = 0) uniform texture2D layers[8];
layout(binding = 1) uniform sampler filtering;
layout(location = 0) in vec2 uv;
layout(location = 1) flat in uint first;
layout(location = 0) out vec4 color;

vec4 first_opaque(vec2 at) {
  for (uint i = first; i < 8; ++i) {
    vec4 texel = textureLod(sampler2D(layers[nonuniformEXT(i)], filtering), at, 0.0);
    if (texel.a < 0.01) discard;
    if (texel.a > 0.9) return texel;
    at = texel.b > 0.5 ? at.yx : at * texel.a;
  }
  return vec4(0.0);
}

void main() {
  mediump vec4 base = uv.x > 0.0 && first_opaque(uv).r > 0.5 ? first_opaque(uv * 2.0) : vec4(uv, 0.0, 1.0);
  color = base * fwidth(base.x) + texture(sampler2D(layers[0], filtering), base.xy);
}
