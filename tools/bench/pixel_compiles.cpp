// What a driver's compiler makes of translated pixel shaders, beside the peer's and beside plain GLSL.

#include <fmt/core.h>

#include <map>

#include "bench/compiler.h"
#include "bench/pixel_shaders.h"
#include "bench/sections.h"
#include "bench/timing.h"
#include "bench/variants.h"
#include "io/failure.h"

namespace spvs::tools::bench {
namespace {

using Pairs = std::map<Variant, std::vector<Batch::Pair>>;

struct VariantGoals {
  Goals instructions, registers, time;
};

VariantGoals GoalsBesidePeer(Variant variant) {
  if (variant == Variant::kDefault) return {.registers = {.radv = 1}};
  if (variant == Variant::kPrepared) return {.instructions = Goals::All(3)};
  if (variant != Variant::kKnown) return {};
  return {
      .instructions = Goals::All(5), .registers = {.radv = 0.7}, .time = {.radv = 2, .turnip = 4, .nvk = 4}};
}

// The forms of one shader are compiled one after the other, so that the machine's load is much the same.
void AddForms(const Settings& settings, const PixelShader& shader, bool device_flushes, Batch& batch,
              Pairs& pairs) {
  const std::string& name = shader.input.name;
  const size_t other = batch.Add(name + ", the other form", shader.other);
  for (const Variant variant : settings.variants) {
    xenos::Translator translator(HostFor(variant));
    const xenos::Key key = KeyFor(variant, shader.input.shader, device_flushes);
    Words ours;
    // The peer's time includes its analysis, so ours includes Reflect.
    const double microseconds = CpuMicroseconds([&] {
      Unwrap(translator.Reflect(shader.input.shader));
      Unwrap(translator.Translate(shader.input.shader, key, ours));
    });
    pairs[variant].push_back({name, batch.Add(fmt::format("{}, {}", name, NameOf(variant)), ours), other,
                              microseconds / 1000, shader.other_milliseconds});
  }
}

void CompareWithPeer(const Settings& settings, const std::filesystem::path& folder, const Report& report) {
  Batch batch;
  Pairs pairs;
  for (const PixelShader& shader : ReadBesidePeer(settings, folder))
    AddForms(settings, shader, FlushesDenormals(shader.other), batch, pairs);
  if (pairs.empty()) return Report::Note(FolderName(folder) + ": no pixel shaders");

  for (const std::string& profiler : settings.profilers) {
    const Batch::Results results = batch.Compile(settings, profiler);
    for (const Variant variant : settings.variants) {
      const auto row = [&](const char* name, const char* unit, Figure figure, Ratio ratio,
                           const Goals& goals) {
        return Comparison{
            .title = fmt::format("{}, {} / peer, {}", FolderName(folder), NameOf(variant), name),
            .unit = unit,
            .ratio = ratio,
            .goal = goals.For(results.driver),
            .samples = results.Samples(pairs[variant], figure)};
      };
      const VariantGoals goals = GoalsBesidePeer(variant);
      const Comparison instructions =
          row("instructions", "", &Cost::instructions, Ratio::kAdvantage, goals.instructions);
      report.Print(instructions);
      Report::PrintByFile(instructions);
      report.Print(row("registers", "", &Cost::registers, Ratio::kCost, goals.registers));
      report.Print(row("translate and compile", "ms", &Cost::milliseconds, Ratio::kAdvantage, goals.time));
    }
  }
}

}  // namespace

void MeasurePixelCompiles(const Settings& settings, const Report& report) {
  if (settings.xenos.empty() || settings.translator_peer.empty())
    return Report::Note("needs --xenos and --translator-peer");
  for (const std::filesystem::path& folder : settings.xenos) CompareWithPeer(settings, folder, report);
}

void MeasureBesideGlsl(const Settings& settings, const Report& report) {
  Batch batch;
  Pairs pairs;
  // GLSL leaves denormals to the device, and the drivers that have goals can all flush them.
  for (const PixelShader& shader : ReadBesideGlsl()) {
    if (settings.Selects(shader.input.name))
      AddForms(settings, shader, /*device_flushes=*/true, batch, pairs);
  }
  for (const std::string& profiler : settings.profilers) {
    const Batch::Results results = batch.Compile(settings, profiler);
    for (const Variant variant : settings.variants) {
      report.Print({.title = fmt::format("{} / GLSL, instructions", NameOf(variant)),
                    .ratio = Ratio::kCost,
                    .goal = variant == Variant::kKnown ? std::optional(1.5) : std::nullopt,
                    .samples = results.Samples(pairs[variant], &Cost::instructions)});
    }
  }
}

}  // namespace spvs::tools::bench
