#version 450

layout(set = 0, binding = 1) uniform Constants { vec2 stride; };
layout(set = 2, binding = 0) uniform texture2D image;
layout(set = 2, binding = 2) uniform sampler image_sampler;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

vec4 Tap(float steps) { return texture(sampler2D(image, image_sampler), uv + steps * stride); }

void main() { result = Tap(0) * 0.375 + (Tap(1) + Tap(-1)) * 0.25 + (Tap(2) + Tap(-2)) * 0.0625; }
