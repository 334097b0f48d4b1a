#version 450

layout(set = 0, binding = 1) uniform Constants {
  vec3 ambient;
  vec3 light_color;
  vec3 specular_color;
  float shininess;
};
layout(set = 2, binding = 0) uniform texture2D normal_map;
layout(set = 2, binding = 2) uniform texture2D albedo_map;
layout(set = 2, binding = 4) uniform sampler normal_sampler;
layout(set = 2, binding = 5) uniform sampler albedo_sampler;
layout(location = 0) in vec2 uv;
layout(location = 1) in vec3 to_light;
layout(location = 2) in vec3 to_eye;
layout(location = 0) out vec4 result;

void main() {
  vec3 normal = normalize(texture(sampler2D(normal_map, normal_sampler), uv).xyz * 2 - 1);
  vec4 albedo = texture(sampler2D(albedo_map, albedo_sampler), uv);
  vec3 light = normalize(to_light);
  vec3 halfway = normalize(normalize(to_eye) + light);
  float diffuse = clamp(dot(normal, light), 0, 1);
  float specular = pow(clamp(dot(normal, halfway), 0, 1), shininess);
  result = vec4(albedo.rgb * (ambient + diffuse * light_color) + specular * specular_color, albedo.a);
}
