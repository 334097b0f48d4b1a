#include "driver-fuzz/vulkan_backend.h"

#include <algorithm>
#include <cmath>

#include "driver-fuzz/any_pipeline.h"
#include "driver-fuzz/timed_dispatch.h"
#include "gpu/buffer.h"
#include "gpu/compute.h"
#include "gpu/graphics.h"

namespace spvs::tools::fuzz {
namespace {

// Lavapipe generates its code in the first run, so what that takes more than a second is compile time.
template <typename Run>
Reply RunCompiled(const gpu::Device& device, double compile_ms, Run run) {
  Reply reply{.compile_ms = compile_ms};
  AnnounceRun();
  const double start = gpu::ProcessCpuMs();
  reply.results = run();
  if (device.info().is_lavapipe) {
    const double between = gpu::ProcessCpuMs();
    run();
    reply.compile_ms += std::max(0.0, (between - start) - (gpu::ProcessCpuMs() - between));
  }
  return reply;
}

Reply RunComputeProbe(const gpu::Device& device, const Job& job) {
  const gpu::DeviceInfo& info = device.info();
  const bool full =
      job.full_subgroups && info.api_version >= VK_API_VERSION_1_3 && job.workgroup_size == info.ballot_lanes;
  const gpu::ComputeProgram program(device, job.module,
                                    full ? VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT : 0);
  return RunCompiled(device, program.compile_ms(), [&] {
    std::vector<uint32_t> cells = job.inputs;
    program.Run(cells, static_cast<uint32_t>(cells.size() / job.workgroup_size));
    return cells;
  });
}

std::vector<uint32_t> Draw(const gpu::Device& device, const gpu::RenderTarget& target,
                           const gpu::Layout& layout, VkPipeline pipeline, std::span<const uint32_t> inputs) {
  const gpu::Buffer buffer(device, inputs.size_bytes(), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
  std::ranges::copy(inputs, buffer.data<uint32_t>().begin());
  const auto descriptors = layout.AllocateSets();
  buffer.BindAsStorage(device, descriptors.sets[0], 0);
  target.Render({}, [&](VkCommandBuffer commands) {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout.get(), 0, 1,
                            descriptors.sets.data(), 0, nullptr);
    vkCmdDraw(commands, 3, 1, 0, 0);
  });

  std::vector<uint32_t> results;
  for (const gpu::Vec4& pixel : target.ReadColor()) {
    uint32_t& word = results.emplace_back();
    for (size_t i = 0; i < pixel.size(); ++i) {
      word |= static_cast<uint32_t>(std::lround(pixel[i] * 255)) << 8 * i;
    }
  }
  return results;
}

Reply RunFragmentProbe(const gpu::Device& device, const Job& job) {
  const auto rows = static_cast<uint32_t>(job.inputs.size() / probe::kImageWidth);
  const gpu::RenderTarget target(device, {.width = probe::kImageWidth, .height = rows});
  const gpu::Layout layout(device,
                           {{{0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_FRAGMENT_BIT}}});
  const std::vector<uint32_t> vertex = probe::BuildCoveringVertexShader();
  const double start = gpu::ProcessCpuMs();
  const auto pipeline =
      CreateGraphicsPipeline(device, {.vertex = vertex, .fragment = job.module}, layout, target);
  return RunCompiled(device, gpu::ProcessCpuMs() - start,
                     [&] { return Draw(device, target, layout, pipeline.get(), job.inputs); });
}

}  // namespace

Backend VulkanBackend() {
  const auto device = std::make_shared<std::optional<gpu::Device>>();
  return {
      .open = [device](const gpu::DeviceOptions& options) { return device->emplace(options).info(); },
      .run =
          [device](const Job& job) {
            if (job.dispatch.buffer_bytes != 0) return TimeDispatch(**device, job);
            if (job.inputs.empty()) return CompileAnyModule(**device, job.module, job.entry_point);
            return job.stage == probe::Stage::kCompute ? RunComputeProbe(**device, job)
                                                       : RunFragmentProbe(**device, job);
          },
  };
}

}  // namespace spvs::tools::fuzz
