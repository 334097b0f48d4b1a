#version 450

layout(set = 0, binding = 1) uniform Constants {
  float bloom_strength;
  float saturation;
  float exponent;
  float vignette;
  vec3 gain;
};
layout(set = 2, binding = 0) uniform texture2D frame;
layout(set = 2, binding = 2) uniform texture2D bloom;
layout(set = 2, binding = 4) uniform sampler frame_sampler;
layout(set = 2, binding = 5) uniform sampler bloom_sampler;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() {
  vec3 color = texture(sampler2D(frame, frame_sampler), uv).rgb;
  color += texture(sampler2D(bloom, bloom_sampler), uv).rgb * bloom_strength;
  color = mix(vec3(dot(color, vec3(0.299, 0.587, 0.114))), color, saturation);
  color = pow(clamp(color * gain, 0, 1), vec3(exponent));
  vec2 from_center = uv - 0.5;
  result = vec4(color * clamp(1 - dot(from_center, from_center) * vignette, 0, 1), 1);
}
