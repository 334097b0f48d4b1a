#version 450

layout(set = 0, binding = 1) uniform Constants {
  vec3 fog_color;
  float fog_density;
  float cutoff;
};
layout(set = 2, binding = 0) uniform texture2D image;
layout(set = 2, binding = 2) uniform sampler image_sampler;
layout(location = 0) in vec3 uv_and_distance;
layout(location = 1) in vec3 light;
layout(location = 0) out vec4 result;

void main() {
  vec4 albedo = texture(sampler2D(image, image_sampler), uv_and_distance.xy);
  if (albedo.a < cutoff) discard;
  float visibility = clamp(exp2(-uv_and_distance.z * fog_density), 0, 1);
  result = vec4(mix(fog_color, albedo.rgb * light, visibility), albedo.a);
}
