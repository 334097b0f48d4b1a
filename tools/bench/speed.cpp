// The libraries' speed beside their peers': one thread, words in to words out, without validation.

#include "bench/inputs.h"
#include "bench/llvm_passes.h"
#include "bench/pixel_shaders.h"
#include "bench/programs.h"
#include "bench/sections.h"
#include "bench/timing.h"
#include "bench/variants.h"
#include "io/failure.h"
#include "io/spirv_tools.h"
#include "spv_structurize/c_api.h"
#include "spv_structurize/structurize.h"

namespace spvs::tools::bench {
namespace {

using Work = std::function<void(const Words&)>;

// One loop over all inputs, which are too many for the processor to learn their branches by heart.
double TimeAll(const std::vector<GraphInput>& inputs, const Work& work) {
  return CpuMicroseconds([&] {
    for (const GraphInput& input : inputs) work(input.words);
  });
}

void CompareWithLlvm(const std::string& set, const std::vector<GraphInput>& inputs, const Report& report) {
  if (inputs.empty()) return Report::Note(set + ": no inputs");
  Structurizer structurizer;
  Words output;
  const Work reused = [&](const Words& words) { Unwrap(structurizer.Run(words, output)); };
  const Work fresh = [](const Words& words) { Unwrap(Structurize(words)); };
  const std::unique_ptr<spvs_context, void (*)(spvs_context*)> context(
      spvs_context_create(SPVS_C_API_VERSION), spvs_context_destroy);
  const Work from_c = [&](const Words& words) {
    spvs_words result;
    if (spvs_structurize(context.get(), {words.data(), words.size()}, &result, nullptr) != SPVS_OK) {
      throw Failure("{}", spvs_context_error(context.get()));
    }
  };

  Comparison each{set + " / LLVM, one at a time", "us/block", Summary::kMedian};
  Sample all{.size = 0};
  for (const GraphInput& input : inputs) {
    const double llvm = LlvmPassMicroseconds(input.words);
    each.samples.push_back({input.name, CpuMicroseconds([&] { reused(input.words); }), llvm, input.blocks()});
    all.other += llvm;
    all.size += input.blocks();
  }
  for (const auto& [way, work] :
       {std::pair{"reused context", reused}, {"fresh context", fresh}, {"C API", from_c}}) {
    all.ours = TimeAll(inputs, work);
    report.Print(
        {fmt::format("{} / LLVM, {}", set, way), "us/block", Summary::kTotal, Ratio::kAdvantage, 75, {all}});
  }
  report.Print(each);
}

void CompareWithPeer(const std::string& peer, const std::vector<GraphInput>& inputs, const Report& report) {
  Structurizer structurizer;
  Words output;
  Comparison row{"graphs / peer, where it ends", "us/block", Summary::kMedian, Ratio::kAdvantage, 4};
  for (const GraphInput& input : inputs) {
    if (const std::optional<PeerResult> theirs = RunPeer(peer, input.name + ".spv", input.words)) {
      const double ours = CpuMicroseconds([&] { Unwrap(structurizer.Run(input.words, output)); });
      row.samples.push_back({input.name, ours, theirs->microseconds, input.blocks()});
    }
  }
  report.Print(row);
}

// The peer's time includes its analysis, so ours includes Reflect.
void CompareTranslators(const Settings& settings, const std::filesystem::path& folder, const Report& report) {
  const auto row = [&](const char* name, std::optional<double> goal = {}) {
    return Comparison{fmt::format("{} / peer, {}", FolderName(folder), name), "us/instr", Summary::kMedian,
                      Ratio::kAdvantage, goal};
  };
  Comparison fresh = row("fresh context", 15), reused = row("reused context"),
             known = row("fresh, textures known");
  Comparison size{FolderName(folder) + " / peer, output", "KB", Summary::kMedian, Ratio::kCost};
  Comparison known_size{FolderName(folder) + " / peer, output, textures known", "KB", Summary::kMedian,
                        Ratio::kCost};
  xenos::Translator kept;
  for (const XenosInput& input : ReadXenosShaders(settings, folder)) {
    const xenos::Reflection reflection = Unwrap(kept.Reflect(input.shader));
    const std::optional<PeerResult> theirs = RunTranslatorPeer(settings, input, reflection);
    if (!theirs) continue;
    const auto translate = [&](auto&& translator, const xenos::Key& key) {
      Words output;
      Unwrap(translator.Reflect(input.shader));
      Unwrap(translator.Translate(input.shader, key, output));
      return output;
    };
    const auto add = [&](Comparison& comparison, const std::function<void()>& work) {
      const double instructions = std::max(reflection.instructions, 1U);
      comparison.samples.push_back({input.name, CpuMicroseconds(work), theirs->microseconds, instructions});
    };
    const xenos::Key default_key = KeyFor(Variant::kDefault, input.shader, false);
    const xenos::Key known_key = KeyFor(Variant::kKnown, input.shader, FlushesDenormals(theirs->words));
    add(fresh, [&] { translate(xenos::Translator(), default_key); });
    add(reused, [&] { translate(kept, default_key); });
    add(known, [&] { translate(xenos::Translator(), known_key); });
    for (const auto& [comparison, key] : {std::pair{&size, default_key}, {&known_size, known_key}}) {
      const double ours = Bytes(translate(xenos::Translator(), key));
      comparison->samples.push_back({input.name, ours, Bytes(theirs->words), 1000});
    }
  }
  report.Print(fresh);
  for (const Comparison& comparison : {reused, known, size, known_size}) Report::PrintSummary(comparison);
}

}  // namespace

void MeasureGraphs(const Settings& settings, const Report& report) {
  CompareWithLlvm("generated", GenerateGraphs(settings), report);
  const std::vector<GraphInput> inputs = ReadGraphs(settings);
  CompareWithLlvm("graphs", inputs, report);
  if (settings.structurizer_peer.empty()) return Report::Note("no --structurizer-peer");
  CompareWithPeer(settings.structurizer_peer, inputs, report);
}

void MeasureXenos(const Settings& settings, const Report& report) {
  if (settings.xenos.empty() || settings.translator_peer.empty()) {
    return Report::Note("needs --xenos and --translator-peer");
  }
  for (const std::filesystem::path& folder : settings.xenos) CompareTranslators(settings, folder, report);
}

void MeasureUnchanged(const Settings& settings, const Report& report) {
  if (settings.modules.empty()) return Report::Note("no --modules");
  Comparison row{"unchanged modules / spirv-val", "us/KB", Summary::kMedian, Ratio::kAdvantage, 20};
  Structurizer structurizer;
  Words output;
  const std::vector<ModuleInput> inputs = ReadModules(settings);
  for (const ModuleInput& input : inputs) {
    const auto run = [&] { return structurizer.Run(input.words, output); };
    // The validator stops at its first complaint, so its time on a module that it refuses means nothing.
    if (Validate(input.words) || !run() || output != input.words) continue;
    row.samples.push_back({input.name, CpuMicroseconds(run), CpuMicroseconds([&] { Validate(input.words); }),
                           Bytes(input.words) / 1000});
  }
  Report::Note(fmt::format("{} modules left out: changed, or refused by the validator",
                           inputs.size() - row.samples.size()));
  report.Print(row);
  row.summary = Summary::kTotal;
  Report::PrintSummary(row);
}

}  // namespace spvs::tools::bench
