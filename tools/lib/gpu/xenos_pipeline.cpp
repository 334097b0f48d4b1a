#include "gpu/xenos_pipeline.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <set>

#include "io/assembly.h"
#include "io/failure.h"
#include "io/spirv_tools.h"

namespace spvs::tools::gpu {
namespace {

std::vector<uint32_t> AttributeLocations(const xenos::Reflection& vertex) {
  std::set<uint32_t> locations;
  for (const xenos::VertexFetchInfo& fetch : vertex.vertex_fetches) {
    if (fetch.source == xenos::FetchSource::kAttribute) locations.insert(fetch.location);
  }
  return {locations.begin(), locations.end()};
}

std::map<uint32_t, VkFormat> AttributeFormats(const xenos::Reflection& vertex) {
  std::map<uint32_t, VkFormat> formats;
  for (const xenos::VertexFetchInfo& fetch : vertex.vertex_fetches) {
    if (fetch.type != xenos::AttributeType::kFloats) formats[fetch.location] = VK_FORMAT_R32G32B32A32_UINT;
  }
  return formats;
}

VkPrimitiveTopology Topology(xenos::Primitive primitive) {
  if (primitive == xenos::Primitive::kPoints) return VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
  return primitive == xenos::Primitive::kLines ? VK_PRIMITIVE_TOPOLOGY_LINE_LIST
                                               : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
}

GraphicsStages StagesOf(const TranslatedShader& vertex, const TranslatedShader& pixel,
                        const FixedStages& fixed) {
  GraphicsStages stages{.vertex = vertex.words,
                        .geometry = fixed.geometry,
                        .fragment = pixel.words,
                        .topology = fixed.topology,
                        .rasterization = fixed.rasterization};
  if (fixed.has_attributes) {
    stages.attribute_locations = AttributeLocations(vertex.reflection);
    stages.attribute_formats = AttributeFormats(vertex.reflection);
  }
  if (fixed.topology == VK_PRIMITIVE_TOPOLOGY_PATCH_LIST) {
    stages.vertex = fixed.tessellation.vertex;
    stages.control = fixed.tessellation.control;
    stages.evaluation = vertex.words;
    stages.patch_control_points = fixed.tessellation.patch_control_points;
  }
  return stages;
}

template <typename T>
std::optional<Buffer> BufferOf(const Device& device, const std::vector<T>& contents,
                               VkBufferUsageFlags usage) {
  if (contents.empty()) return std::nullopt;
  Buffer buffer(device, contents.size() * sizeof(T), usage);
  std::ranges::copy(contents, buffer.data<T>().begin());
  return buffer;
}

void RequireValid(const std::vector<uint32_t>& words) {
  if (const auto complaint = Validate(words, SPV_ENV_VULKAN_1_1))
    throw Failure("the translation is not valid: {}", *complaint);
}

std::vector<uint32_t> ExportNumbers(uint16_t interpolator_mask) {
  std::vector<uint32_t> numbers;
  for (uint32_t rest = interpolator_mask; rest != 0; rest &= rest - 1)
    numbers.push_back(std::countr_zero(rest));
  numbers.push_back(VertexCapture::kPosition);
  return numbers;
}

constexpr std::string_view kCaptureShader = R"(
  OpCapability Geometry
  OpMemoryModel Logical GLSL450
  OpEntryPoint Geometry %main "main" %primitive {interface}
  OpExecutionMode %main InputPoints
  OpExecutionMode %main Invocations 1
  OpExecutionMode %main OutputPoints
  OpExecutionMode %main OutputVertices 1
  OpDecorate %primitive BuiltIn PrimitiveId
  OpDecorate %row ArrayStride 16
  OpDecorate %rows ArrayStride {row_bytes}
  OpDecorate %block Block
  OpMemberDecorate %block 0 Offset 0
  OpDecorate %captured DescriptorSet {set}
  OpDecorate %captured Binding {binding}
  {decorations}
  %void = OpTypeVoid
  %function = OpTypeFunction %void
  %int = OpTypeInt 32 1
  %float = OpTypeFloat 32
  %vec4 = OpTypeVector %float 4
  %zero = OpConstant %int 0
  %one = OpConstant %int 1
  %count = OpConstant %int {count}
  %vertices = OpTypeArray %vec4 %one
  %row = OpTypeArray %vec4 %count
  %rows = OpTypeRuntimeArray %row
  %block = OpTypeStruct %rows
  %int_input = OpTypePointer Input %int
  %vec4_input = OpTypePointer Input %vec4
  %vertices_input = OpTypePointer Input %vertices
  %vec4_storage = OpTypePointer StorageBuffer %vec4
  %block_storage = OpTypePointer StorageBuffer %block
  %primitive = OpVariable %int_input Input
  %captured = OpVariable %block_storage StorageBuffer
  {variables}
  %main = OpFunction %void None %function
  %entry = OpLabel
  %vertex = OpLoad %int %primitive
  {copies}
  OpReturn
  OpFunctionEnd
)";

constexpr std::string_view kCopy = R"(
  %from{0} = OpAccessChain %vec4_input %export{0} %zero
  %value{0} = OpLoad %vec4 %from{0}
  %to{0} = OpAccessChain %vec4_storage %captured %zero %vertex %column{0}
  OpStore %to{0} %value{0}
)";

// Writes each point's exports as a row of the caller's own buffer.
std::vector<uint32_t> CaptureShader(const std::vector<uint32_t>& numbers) {
  std::string interface, decorations, variables, copies;
  for (size_t i = 0; i < numbers.size(); ++i) {
    interface += fmt::format(" %export{}", i);
    decorations += numbers[i] == VertexCapture::kPosition
                       ? fmt::format("OpDecorate %export{} BuiltIn Position\n", i)
                       : fmt::format("OpDecorate %export{} Location {}\n", i, numbers[i]);
    variables +=
        fmt::format("%export{0} = OpVariable %vertices_input Input\n%column{0} = OpConstant %int {0}\n", i);
    copies += fmt::format(kCopy, i);
  }
  using fmt::arg;
  return Assemble(fmt::format(kCaptureShader, arg("interface", interface), arg("decorations", decorations),
                              arg("variables", variables), arg("copies", copies),
                              arg("count", numbers.size()), arg("row_bytes", numbers.size() * sizeof(Vec4)),
                              arg("set", XenosBindings::kOwnBuffer.set),
                              arg("binding", XenosBindings::kOwnBuffer.binding)));
}

void RequireCapture(const Device& device) {
  VkPhysicalDeviceFeatures features;
  vkGetPhysicalDeviceFeatures(device.physical(), &features);
  if (!features.geometryShader || !features.vertexPipelineStoresAndAtomics) {
    throw Failure("{} has no geometry shaders that can write to buffers", device.info().name);
  }
}

}  // namespace

TranslatedShader TranslateValidated(xenos::Translator& translator, const xenos::Shader& shader,
                                    const xenos::Key& key) {
  TranslatedShader result{Unwrap(translator.Reflect(shader))};
  Unwrap(translator.Translate(shader, key, result.words));
  RequireValid(result.words);
  return result;
}

DrawCall DrawStrips(uint32_t count) {
  DrawCall call{.vertex_count = 5 * count};
  for (uint32_t first = 0; first < 4 * count; first += 4)
    call.indices.insert(call.indices.end(), {first, first + 1, first + 2, first + 3, kRestartIndex});
  return call;
}

FixedStages FixedStagesFor(const xenos::Key& vertex_key, const xenos::Host& host) {
  using enum xenos::Expansion;
  if (vertex_key.domain != xenos::Domain::kNone) {
    FixedStages fixed{.topology = VK_PRIMITIVE_TOPOLOGY_PATCH_LIST,
                      .has_attributes = false,
                      .tessellation = Unwrap(xenos::MakeTessellationStages(vertex_key, host))};
    RequireValid(fixed.tessellation.vertex);
    RequireValid(fixed.tessellation.control);
    return fixed;
  }
  if (vertex_key.expansion == kNone) return {.topology = Topology(vertex_key.primitive)};
  if (vertex_key.expansion == kPointsByGeometryShader) return {.topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST};
  return {.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP, .has_attributes = false};
}

XenosPipeline::XenosPipeline(const RenderTarget& target, const xenos::Host& host,
                             const TranslatedShader& vertex, const TranslatedShader& pixel,
                             const GuestState& state, const FixedStages& fixed)
    : target_(target),
      bindings_(target.device(), host, {vertex.reflection, pixel.reflection}, state),
      pipeline_(CreateGraphicsPipeline(target.device(), StagesOf(vertex, pixel, fixed), bindings_.layout(),
                                       target)) {}

std::vector<uint32_t> XenosPipeline::Draw(const GuestState& state, const DrawCall& call,
                                          const Vec4& background) {
  bindings_.Update(state);
  const auto attributes = BufferOf(target_.device(), call.attributes, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
  const auto indices = BufferOf(target_.device(), call.indices, VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
  target_.Render(background, [&](VkCommandBuffer commands) {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_.get());
    bindings_.Bind(commands);
    if (attributes) {
      VkBuffer buffer = attributes->get();
      const VkDeviceSize offset = 0;
      vkCmdBindVertexBuffers(commands, 0, 1, &buffer, &offset);
    }
    if (!indices) return vkCmdDraw(commands, call.vertex_count, call.instance_count, call.first_vertex, 0);
    vkCmdBindIndexBuffer(commands, indices->get(), 0, VK_INDEX_TYPE_UINT32);
    vkCmdDrawIndexed(commands, call.vertex_count, call.instance_count, call.first_vertex, 0, 0);
  });
  return bindings_.ReadMemory();
}

VertexCapture::VertexCapture(const Device& device, const TranslatedShader& vertex, uint16_t interpolator_mask,
                             const GuestState& state)
    : numbers_(ExportNumbers(interpolator_mask)),
      target_(device, {.color_count = 0}),
      captured_(device, kMaxVertices * numbers_.size() * sizeof(Vec4), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT),
      bindings_(device, {}, {vertex.reflection}, state, &captured_) {
  RequireCapture(device);
  if (!AttributeLocations(vertex.reflection).empty())
    throw Failure("a blank vertex fetch has no data to read");
  const std::vector<uint32_t> geometry = CaptureShader(numbers_);
  pipeline_ = CreateGraphicsPipeline(
      device, {.vertex = vertex.words, .geometry = geometry, .topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST},
      bindings_.layout(), target_);
}

std::vector<VertexCapture::Exports> VertexCapture::Run(const GuestState& state, uint32_t first_vertex,
                                                       uint32_t vertex_count) {
  if (vertex_count > kMaxVertices) throw Failure("at most {} vertices can be captured at once", kMaxVertices);
  bindings_.Update(state);
  // If nothing were written, no earlier result may pass for this one.
  std::ranges::fill(captured_.data<uint32_t>(), 0x0BADF00D);
  target_.Render({}, [&](VkCommandBuffer commands) {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_.get());
    bindings_.Bind(commands);
    vkCmdDraw(commands, vertex_count, 1, first_vertex, 0);
  });
  std::vector<Exports> vertices(vertex_count);
  auto value = captured_.data<Vec4>().begin();
  for (Exports& exports : vertices) {
    for (const uint32_t number : numbers_) exports[number] = *value++;
  }
  return vertices;
}

}  // namespace spvs::tools::gpu
