// Times draws of translated pixel shaders beside the peer's, all in this process.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "bench/pixel_shaders.h"
#include "bench/scene.h"
#include "bench/sections.h"
#include "decode/program.h"
#include "io/failure.h"
#include "io/spirv_tools.h"
#include "spv_structurize/xenos_files.h"
#include "spv_structurize/xenos_hosts.h"

namespace spvs::tools::bench {
namespace {

// Lavapipe is slow and steady. A GPU needs far more pixels to be busy, and more rounds, since its clock
// moves.
struct Workload {
  uint32_t side, layers, rounds;
};
constexpr Workload kCpuWorkload{.side = 128, .layers = 8, .rounds = 3};
constexpr Workload kGpuWorkload{.side = 512, .layers = 32, .rounds = 5};

// In Xenia's loop around a switch, Mesa 26 nests one level deeper at each conditional jump. Lavapipe goes
// wrong past 80 levels, and that loop may then never end. A texture fetch needs a few levels of its own.
constexpr size_t kMaxBranchesOnLavapipe = 72;

// The scene's constants bound every `loop`. Nothing bounds a jump that goes back, or a call.
std::optional<std::string> WhyNotDrawn(const PixelShader& shader, const gpu::Device& device) {
  xenos::Program program;
  Unwrap(xenos::Decode(xenos::Stage::kPixel, shader.input.shader.microcode, program));
  size_t branches = 0;
  for (size_t i = 0; i < program.flow.size(); ++i) {
    const xenos::Flow& flow = program.flow[i];
    if (flow.op == xenos::FlowOp::kCall || (flow.op == xenos::FlowOp::kJump && flow.target <= i))
      return "it is not known to end";
    branches += flow.HasTarget() &&
                (flow.op != xenos::FlowOp::kJump || flow.condition.kind != xenos::Condition::kAlways);
  }
  if (shader.reflection.exports_memory) return "it writes to memory";
  if (device.info().is_lavapipe && branches > kMaxBranchesOnLavapipe)
    return "the peer's output may nest too deeply for lavapipe";
  if (const auto complaint = Validate(shader.other)) return "the peer's output is not valid: " + *complaint;
  if (!gpu::XenosFeatures(device).rounding_mode_rte)
    throw Failure("the device cannot be asked to round to even");
  if (FlushesDenormals(shader.other) && !gpu::XenosFeatures(device).denorm_flush_to_zero)
    throw Failure("the peer's output flushes denormals, which {} cannot do", device.info().name);
  return std::nullopt;
}

class DrawTimer {
 public:
  explicit DrawTimer(const gpu::Device& device)
      : workload_(device.info().is_lavapipe ? kCpuWorkload : kGpuWorkload),
        target_(Scene::CreateTarget(device, workload_.side)) {}

  // What a draw takes when the shader only passes an interpolator on.
  void PrintFloor() const {
    const xenos::Shader copy =
        Unwrap(xenos::Assemble("alloc colors; exece; mov oC0, r0", xenos::Stage::kPixel));
    const PixelShader shader{{"floor", copy}, Unwrap(xenos::Translator().Reflect(copy))};
    const Scene scene(target_, shader);
    const Scene::Form form(scene, {}, scene.Translate(Variant::kDefault));
    std::vector<double> times(4 * size_t{workload_.rounds});
    for (double& time : times) time = form.Draw(workload_.layers);
    std::ranges::sort(times);
    Report::Note(fmt::format("{0} layers of {1}x{1} pixels; a trivial shader takes {2:.4g} ms",
                             workload_.layers, workload_.side, times[times.size() / 2]));
  }

  // Leaves out each variant whose picture is not the peer's.
  std::map<Variant, Sample> Measure(const PixelShader& shader, const std::vector<Variant>& variants) const {
    const Scene scene(target_, shader);
    const Scene::Form theirs(scene, xenos::XeniaHost(), shader.other);
    const Picture expected = PictureOf(theirs);
    std::map<Variant, Scene::Form> forms;
    for (const Variant variant : variants) {
      const auto form = forms.try_emplace(variant, scene, HostFor(variant), scene.Translate(variant)).first;
      if (const auto difference = Disagreement(PictureOf(form->second), expected)) {
        Report::Note(fmt::format("left out {}, {}: {}", shader.input.name, NameOf(variant), *difference));
        forms.erase(form);
      }
    }

    std::map<Variant, std::vector<Sample>> rounds;
    for (uint32_t round = 0; round < workload_.rounds; ++round) {
      const double other = theirs.Draw(workload_.layers);
      for (const auto& [variant, form] : forms)
        rounds[variant].push_back({shader.input.name, form.Draw(workload_.layers), other});
    }
    std::map<Variant, Sample> samples;
    for (auto& [variant, all] : rounds) samples[variant] = MedianRound(std::move(all));
    return samples;
  }

 private:
  // This draw also warms the form up.
  Picture PictureOf(const Scene::Form& form) const {
    form.Draw();
    return target_.ReadColor();
  }

  Workload workload_;
  gpu::RenderTarget target_;
};

}  // namespace

// An error from Vulkan, such as a lost device, ends the program.
void MeasureDraws(const Settings& settings, const Report& report) {
  if (settings.xenos.empty() || settings.translator_peer.empty())
    return Report::Note("needs --xenos and --translator-peer");
  const gpu::Device device({.device = settings.device});
  const gpu::DeviceInfo& info = device.info();
  Report::NoteDriver(info.name, info.driver, info.driver_version);
  if (info.compile_only || !info.graphics || !device.has_timestamps())
    return Report::Note("this device cannot time a draw");
  const DrawTimer timer(device);
  timer.PrintFloor();

  for (const std::filesystem::path& folder : settings.xenos) {
    std::map<Variant, std::vector<Sample>> samples;
    for (const PixelShader& shader : ReadBesidePeer(settings, folder)) {
      if (const auto reason = WhyNotDrawn(shader, device)) {
        Report::Note(fmt::format("left out {}: {}", shader.input.name, *reason));
        continue;
      }
      try {
        for (const auto& [variant, sample] : timer.Measure(shader, settings.variants))
          samples[variant].push_back(sample);
      } catch (const gpu::VulkanError& error) {
        throw Failure("{}: {}", shader.input.name, error.what());
      }
    }
    for (const Variant variant : settings.variants) {
      const Comparison row{.title = fmt::format("{}, {} / peer, draw", FolderName(folder), NameOf(variant)),
                           .unit = "ms",
                           .goal = variant == Variant::kKnown ? std::optional(2.0) : std::nullopt,
                           .samples = samples[variant]};
      report.Print(row);
      Report::PrintByFile(row);
    }
  }
}

}  // namespace spvs::tools::bench
