// The libraries' speed beside their peers': one thread, words in to words out, without validation.

#include "bench/inputs.h"
#include "bench/llvm_passes.h"
#include "bench/programs.h"
#include "bench/sections.h"
#include "bench/timing.h"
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
        {fmt::format("{} / LLVM, {}", set, way), "us/block", Summary::kTotal, Ratio::kAdvantage, 50, {all}});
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

void CompareTranslators(const Settings& settings, const std::filesystem::path& folder, const Report& report) {
  const std::string set = FolderName(folder);
  Comparison reused{set + " / peer, reused context", "us/instr", Summary::kMedian, Ratio::kAdvantage, 10};
  Comparison fresh{set + " / peer, fresh context", "us/instr", Summary::kMedian};
  Comparison size{set + " / peer, output", "KB", Summary::kMedian, Ratio::kCost, 0.5};
  xenos::Translator translator;
  Words output;
  for (const XenosInput& input : ReadXenosShaders(settings, folder)) {
    const std::optional<PeerResult> theirs =
        RunPeer(settings.translator_peer, input.name, input.shader.microcode);
    if (!theirs) {
      Report::Note("the peer failed on " + input.name);
      continue;
    }
    const double instructions = std::max(Unwrap(translator.Reflect(input.shader)).instructions, 1U);
    const auto add = [&](Comparison& row, const std::function<void()>& work) {
      row.samples.push_back({input.name, CpuMicroseconds(work), theirs->microseconds, instructions});
    };
    add(reused, [&] { Unwrap(translator.Translate(input.shader, {}, output)); });
    add(fresh, [&] {
      Words new_output;
      Unwrap(xenos::Translator().Translate(input.shader, {}, new_output));
    });
    size.samples.push_back({input.name, Bytes(output), Bytes(theirs->words), 1000});
  }
  report.Print(reused);
  reused.summary = Summary::kTotal;
  Report::PrintSummary(reused);
  Report::PrintSummary(fresh);
  report.Print(size);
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
