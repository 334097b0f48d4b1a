#version 450

layout(set = 0, binding = 1) uniform Constants { vec4 tint; };
layout(set = 2, binding = 0) uniform texture2D image;
layout(set = 2, binding = 2) uniform sampler image_sampler;
layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 color;
layout(location = 0) out vec4 result;

void main() { result = texture(sampler2D(image, image_sampler), uv) * color * tint; }
