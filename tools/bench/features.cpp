// What each optional feature costs beside plain structurizing or translating, through each interface.

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bench/plain_graph.h"
#include "bench/programs.h"
#include "bench/sections.h"
#include "bench/timing.h"
#include "io/failure.h"
#include "io/files.h"
#include "io/load_module.h"
#include "io/temporary_folder.h"
#include "io/text.h"
#include "spv_structurize/check.h"
#include "spv_structurize/statements.h"
#include "spv_structurize/structurize.h"
#include "spv_structurize/xenos_c_api.h"
#include "spv_structurize/xenos_files.h"

namespace spvs::tools::bench {
namespace {

namespace fs = std::filesystem;

constexpr uint32_t kSmallGraphBlocks = 100;
constexpr uint32_t kLargeGraphBlocks = 5'000;
constexpr size_t kLargeMicrocodeWords = 600;

// Inputs of one size. Each is also a file in each of the folders that the program is run on.
template <typename Input>
struct Batch {
  void Write(const std::string& subfolder, const std::string& name, std::string_view contents) const {
    fs::create_directories(folder.path() / subfolder);
    WriteFile(folder.path() / subfolder / name, contents);
  }

  std::vector<Input> inputs;
  double size = 0;  // In blocks or in slots of microcode.
  TemporaryFolder folder;
};

// Times one job on the small batch and on the large one, and compares two such jobs.
template <typename Input>
class Batches {
 public:
  using Times = std::array<double, 2>;

  Batches(const char* unit, const Report& report) : unit_(unit), report_(report) {}

  Times InProcess(const std::function<void(const Input&)>& work) const {
    const auto time = [&](const Batch<Input>& batch) {
      return CpuMicroseconds([&] {
        for (const Input& input : batch.inputs) work(input);
      });
    };
    return {time(small), time(large)};
  }

  // These times include the program's start, and its reading and writing of files.
  Times ByProgram(const std::string& subfolder, const std::string& options) const {
    const auto time = [&](const Batch<Input>& batch) {
      const TemporaryFolder output;
      const std::string command = fmt::format("{} {} -o {}/ -j1 {} 2>&1", ShellWord(SPVS_PROGRAM),
                                              ShellWord((batch.folder.path() / subfolder).string()),
                                              ShellWord(output.path().string()), options);
      const CommandResult run = RunShell(command);
      if (!run.succeeded) throw Failure("{} failed: {}", command, run.output);
      return run.cpu_us;
    };
    return {time(small), time(large)};
  }

  // The growth is the cost for each block or slot, large over small, so 1 is linear.
  void Compare(const std::string& title, const Times& feature, const Times& plain) const {
    const auto print = [&](const char* what, const Sample& sample) {
      report_.Print({title + what, unit_, Summary::kTotal, Ratio::kCost, std::nullopt, {sample}});
    };
    print(", small", {.ours = feature[0], .other = plain[0], .size = small.size});
    print(", large", {.ours = feature[1], .other = plain[1], .size = large.size});
    print(", growth", {.ours = feature[1] / large.size, .other = feature[0] / small.size});
  }

  Batch<Input> small, large;

 private:
  const char* unit_;
  const Report& report_;
};

void Require(spvs_status status) {
  if (status != SPVS_OK) throw Failure("the C API failed with status {}", static_cast<int>(status));
}

spvs_words CWords(const Words& words) { return {words.data(), words.size()}; }

// ---- Graphs and SPIR-V

struct Function {
  PlainGraph graph;
  Words jumps;
  Words structured;
};

void Generate(const Settings& settings, uint32_t blocks, Batch<Function>& batch) {
  for (const GraphInput& input : GenerateGraphs(settings, blocks, settings.live_values)) {
    batch.inputs.push_back({PlainGraph(input.probe.graph), input.words, Unwrap(Structurize(input.words))});
    batch.size += input.blocks();
    batch.Write("jumps", input.name + ".spv", AsChars(input.words));
    batch.Write("structured", input.name + ".spv", AsChars(batch.inputs.back().structured));
  }
}

void MeasureLibrary(const Batches<Function>& batches) {
  Planner planner;
  StatementPlanner lister;
  batches.Compare("statement list / plan",
                  batches.InProcess([&](const Function& input) { Unwrap(lister.Run(input.graph.view())); }),
                  batches.InProcess([&](const Function& input) { Unwrap(planner.Run(input.graph.view())); }));

  Structurizer structurizer;
  Words output;
  const auto structurize = [&](Words Function::* words, Options options) {
    return batches.InProcess(
        [&](const Function& input) { Unwrap(structurizer.Run(input.*words, output, options)); });
  };
  batches.Compare("normalize / leave unchanged", structurize(&Function::structured, {.normalize = true}),
                  structurize(&Function::structured, {}));
  const auto verify = [](const Function& input) {
    Unwrap(CheckRewrite(input.jumps, input.structured));
    Unwrap(Verify(input.jumps, input.structured));
  };
  batches.Compare("check and verify / structurize", batches.InProcess(verify),
                  structurize(&Function::jumps, {}));
}

void MeasureCApi(const Batches<Function>& batches) {
  const std::unique_ptr<spvs_context, void (*)(spvs_context*)> context(
      spvs_context_create(SPVS_C_API_VERSION), spvs_context_destroy);
  const auto plan_with = [&]<typename Output>(spvs_status (*run)(spvs_context*, const spvs_graph*, Output*)) {
    return batches.InProcess([&](const Function& input) {
      const spvs_graph graph = input.graph.c_view();
      Output output;
      Require(run(context.get(), &graph, &output));
    });
  };
  batches.Compare("C: statement list / plan", plan_with(spvs_plan_statements), plan_with(spvs_plan_graph));

  const auto structurize = [&](Words Function::* words, uint32_t flags) {
    return batches.InProcess([&](const Function& input) {
      const spvs_options options{sizeof(spvs_options), flags};
      spvs_words output;
      Require(spvs_structurize_with_options(context.get(), CWords(input.*words), &options, &output, nullptr));
    });
  };
  batches.Compare("C: normalize / leave unchanged", structurize(&Function::structured, SPVS_OPTION_NORMALIZE),
                  structurize(&Function::structured, 0));
  const auto verify = [&](const Function& input) {
    Require(spvs_verify(context.get(), CWords(input.jumps), CWords(input.structured)));
  };
  batches.Compare("C: check and verify / structurize", batches.InProcess(verify),
                  structurize(&Function::jumps, 0));
}

void MeasureProgram(const Batches<Function>& batches) {
  batches.Compare("program: normalize / leave unchanged",
                  batches.ByProgram("structured", "--no-validate --normalize"),
                  batches.ByProgram("structured", "--no-validate"));
  const auto unchecked = batches.ByProgram("jumps", "--no-validate");
  batches.Compare("program: verify / structurize", batches.ByProgram("jumps", "--no-validate --verify"),
                  unchecked);
  batches.Compare("program: all default checks / structurize", batches.ByProgram("jumps", ""), unchecked);
}

// ---- Microcode

struct Microcode {
  xenos::Shader shader;
  std::string listing;

  spvs_xenos_shader c_shader() const {
    return {static_cast<uint32_t>(shader.stage), CWords(shader.microcode)};
  }
};

// Only pixel shaders are taken, so that the linked hooks run in each.
void Add(const XenosInput& input, Batches<Microcode>& batches) {
  if (input.shader.stage != xenos::Stage::kPixel) return;
  Batch<Microcode>& batch =
      input.shader.microcode.size() < kLargeMicrocodeWords ? batches.small : batches.large;
  batch.inputs.push_back({input.shader, Unwrap(xenos::Disassemble(input.shader))});
  batch.size += static_cast<double>(input.shader.microcode.size()) / 3;
  batch.Write("microcode", fmt::format("{}.ucode.bin.frag", batch.inputs.size()),
              AsChars(input.shader.microcode));
  batch.Write("listings", fmt::format("{}.ucode.frag", batch.inputs.size()), batch.inputs.back().listing);
}

// The hooks that run as the host's code add nothing, so their rows show what it costs to have one at all.
void MeasureLibrary(const Batches<Microcode>& batches, const Words& pixel_hooks) {
  const auto translate = [&](const xenos::Host& host) {
    xenos::Translator translator(host);
    Words output;
    return batches.InProcess(
        [&](const Microcode& input) { Unwrap(translator.Translate(input.shader, {}, output)); });
  };
  const auto plain = translate({});
  batches.Compare("disassemble / translate",
                  batches.InProcess([](const Microcode& input) { Unwrap(xenos::Disassemble(input.shader)); }),
                  plain);
  const auto assemble = [](const Microcode& input) {
    Unwrap(xenos::Assemble(input.listing, xenos::Stage::kPixel));
  };
  batches.Compare("assemble / translate", batches.InProcess(assemble), plain);
  const xenos::Hook idle{[](void*, xenos::Emitter&, bool, xenos::HookValues&) {}};
  batches.Compare("Emitter hook / none", translate({.epilogue = idle}), plain);
  if (pixel_hooks.empty()) return;
  batches.Compare("linked hooks / none", translate({.pixel_hooks = pixel_hooks}), plain);
}

void MeasureCApi(const Batches<Microcode>& batches, const Words& pixel_hooks) {
  const auto create = [](const spvs_xenos_host& host) {
    return std::unique_ptr<spvs_xenos_context, void (*)(spvs_xenos_context*)>(
        spvs_xenos_context_create(SPVS_C_API_VERSION, &host), spvs_xenos_context_destroy);
  };
  const auto translate = [&](const spvs_xenos_host& host) {
    const auto context = create(host);
    return batches.InProcess([&](const Microcode& input) {
      const spvs_xenos_shader shader = input.c_shader();
      spvs_words output;
      Require(spvs_xenos_translate(context.get(), &shader, nullptr, &output, nullptr));
    });
  };
  const spvs_xenos_host host = spvs_xenos_default_host();
  const auto plain = translate(host);
  const auto context = create(host);
  const auto disassemble = [&](const Microcode& input) {
    const spvs_xenos_shader shader = input.c_shader();
    const char* listing = nullptr;
    Require(spvs_xenos_disassemble(context.get(), &shader, &listing));
  };
  batches.Compare("C: disassemble / translate", batches.InProcess(disassemble), plain);
  const auto assemble = [&](const Microcode& input) {
    spvs_xenos_shader shader;
    Require(spvs_xenos_assemble(context.get(), input.listing.c_str(), SPVS_XENOS_PIXEL, &shader));
  };
  batches.Compare("C: assemble / translate", batches.InProcess(assemble), plain);

  spvs_xenos_host with_emitter = host, with_linked = host;
  with_emitter.epilogue.run = [](void*, spvs_xenos_emitter*, uint32_t, uint32_t*) {};
  with_linked.pixel_hooks = CWords(pixel_hooks);
  batches.Compare("C: Emitter hook / none", translate(with_emitter), plain);
  if (!pixel_hooks.empty()) batches.Compare("C: linked hooks / none", translate(with_linked), plain);
}

void MeasureProgram(const Batches<Microcode>& batches, const Words& pixel_hooks) {
  const auto translate = [&](const std::string& subfolder, const std::string& options) {
    return batches.ByProgram(subfolder, "--stage pixel " + options);
  };
  const auto plain = translate("microcode", "--no-validate");
  batches.Compare("program: disassemble / translate", translate("microcode", "--emit listing"), plain);
  batches.Compare("program: from listings / from microcode", translate("listings", "--no-validate"), plain);
  batches.Compare("program: verify / translate", translate("microcode", "--no-validate --verify"), plain);
  batches.Compare("program: all default checks / translate", translate("microcode", ""), plain);
  if (pixel_hooks.empty()) return;
  const TemporaryFolder folder;
  WriteFile(folder.path() / "hooks.spv", pixel_hooks);
  WriteFile(folder.path() / "host.json", R"({"pixel_hooks": "hooks.spv"})");
  const std::string host = ShellWord((folder.path() / "host.json").string());
  batches.Compare("program: linked hooks / none", translate("microcode", "--no-validate --host " + host),
                  plain);
}

}  // namespace

void MeasureFeatures(const Settings& settings, const Report& report) {
  Batches<Function> functions("us/block", report);
  Generate(settings, kSmallGraphBlocks, functions.small);
  Generate(settings, kLargeGraphBlocks, functions.large);
  if (!functions.small.inputs.empty()) {
    MeasureLibrary(functions);
    MeasureCApi(functions);
    MeasureProgram(functions);
  }

  Batches<Microcode> shaders("us/slot", report);
  for (const fs::path& folder : settings.xenos) {
    for (const XenosInput& input : ReadXenosShaders(settings, folder)) Add(input, shaders);
  }
  if (shaders.small.inputs.empty() || shaders.large.inputs.empty())
    return Report::Note("needs --xenos, with both small and large pixel shaders");
  const Words pixel_hooks = settings.pixel_hooks.empty() ? Words() : LoadModule(settings.pixel_hooks);
  if (pixel_hooks.empty()) Report::Note("no --pixel-hooks");
  MeasureLibrary(shaders, pixel_hooks);
  MeasureCApi(shaders, pixel_hooks);
  MeasureProgram(shaders, pixel_hooks);
}

}  // namespace spvs::tools::bench
