#include "cli/run.h"

#include <algorithm>
#include <atomic>
#include <cctype>
#include <new>

#include "cli/compiler.h"
#include "cli/constants.h"
#include "cli/contexts.h"
#include "cli/destinations.h"
#include "cli/earlier_outputs.h"
#include "cli/fixed_stages.h"
#include "cli/process.h"
#include "cli/report.h"
#include "cli/spirv_shader.h"
#include "cli/workers.h"
#include "cli/write_gate.h"
#include "cli/xenos_shader.h"
#include "io/files.h"
#include "io/text.h"
#include "text/assembler.h"

namespace spvs::cli {
namespace {

namespace fs = std::filesystem;
using tools::Failure;

// Runs `step`, and returns why it failed if it did.
template <typename Step>
std::optional<std::string> ErrorOf(const fs::path& input, Step step) try {
  step();
  return std::nullopt;
} catch (const tools::FileFailure& failure) {
  return failure.path() == input ? failure.cause() : failure.what();
} catch (const std::bad_alloc&) {
  // The library cannot unwind, so a context may be half changed. It also holds memory that the next file
  // needs.
  ThisThreadsContexts() = {};
  return "out of memory";
} catch (const std::exception& error) {
  return error.what();
}

// Microcode is never plain text: its control flow is full of small numbers.
bool IsTextButNoListing(const std::vector<uint8_t>& bytes) {
  const std::string text = tools::DecodeText(bytes).value_or("");
  return !text.empty() &&
         std::ranges::all_of(text, [](uint8_t byte) { return byte >= ' ' || std::isspace(byte); }) &&
         !xenos::assembly::LooksLikeListing(text);
}

class Runner {
 public:
  Runner(const Options& options, const Sources& sources, EarlierOutputs& earlier_outputs)
      : options_(options),
        sources_(sources.files),
        constants_(options.constants ? KnownConstants(*options.constants) : KnownConstants()),
        destinations_(options, sources.files),
        earlier_outputs_(earlier_outputs),
        report_(options, sources.files),
        workers_(options.threads),
        reporter_(options, sources) {}

  ExitStatus Run() {
    destinations_.RefuseIfStandardOutputIsTaken();
    if (options_.report) PrepareForReport(*options_.report);
    const OnInterrupt on_interrupt([this] { Interrupt(); });
    workers_.ForEach(sources_.size(), [&](size_t source) {
      SourceOutcome outcome = Process(source);
      report_.FinishSource(source, outcome.outcomes);
      reporter_.FinishSource(source, std::move(outcome));
    });
    const ExitStatus status = reporter_.Finish();
    const auto pass = gate_.Pass();
    return WriteRecords() ? status : kFailure;
  }

 private:
  // The report is written last, when it would be too late to find that it cannot be.
  void PrepareForReport(const fs::path& report) const {
    destinations_.RefuseIfInput(report);
    if (options_.output) destinations_.RefuseIfReport(*options_.output);
    if (report.has_parent_path()) CreateFolderOf(report);
  }

  // This runs beside the workers, which it does not wait for: one shader can take long.
  void Interrupt() {
    gate_.Close();
    WriteRecords();
    PrintMessage("error", "interrupted; each output is either complete or as it was");
  }

  // Each record is written once, and whether or not the other can be.
  bool WriteRecords() {
    if (wrote_records_.test_and_set()) return true;
    const std::optional<std::string> errors[] = {ErrorOf({}, [&] { earlier_outputs_.Save(); }),
                                                 ErrorOf({}, [&] { report_.Write(); })};
    for (const std::optional<std::string>& error : errors) {
      if (error) PrintMessage("error", *error);
    }
    return !errors[0] && !errors[1];
  }

  SourceOutcome Process(size_t source) {
    const fs::path& path = sources_[source].path;
    SourceOutcome outcome;
    if (auto error = ErrorOf(path, [&] { outcome = ReadAndConvert(source); })) {
      return {.outcomes = {{.input = path, .error = std::move(*error)}}};
    }
    return outcome;
  }

  SourceOutcome ReadAndConvert(size_t source) {
    const fs::path& path = sources_[source].path;
    InputFile file = Read(sources_[source]);
    const bool several = file.shaders.size() > 1;
    std::vector<Outcome> outcomes(file.shaders.size(), {.input = path, .one_of_several = several});
    workers_.ForEach(file.shaders.size(), [&](size_t index) {
      Convert(source, index, *file.shaders[index], outcomes[index]);
      reporter_.CountShader();
    });
    if (WritesOneFile()) WriteTogether(source, file, outcomes);
    for (const std::string& damage : file.damage) outcomes.push_back({.input = path, .error = damage});
    return {std::move(outcomes), std::move(file.warnings)};
  }

  InputFile Read(const Source& source) const {
    if (!source.error.empty()) throw Failure("{}", source.error);
    const std::vector<uint8_t> bytes = tools::ReadFile(source.path);
    if (options_.compiler) return options_.compiler->compile(bytes, options_);
    InputFile file;
    if (std::unique_ptr<Shader> module = ReadSpirvShader(bytes, options_)) {
      file.shaders.push_back(std::move(module));
    } else {
      file = ReadMicrocode(source.path, bytes);
    }
    if (file.shaders.empty()) {
      if (options_.output && !options_.output_is_folder && sources_.size() == 1)
        throw Failure("holds no shader");
      file.warnings.emplace_back("holds no shader");
    }
    const bool holds_one = options_.emit == Emit::kBinary || options_.emit == Emit::kAssembly;
    if (file.shaders.size() > 1 && holds_one && options_.output && !options_.output_is_folder) {
      throw Failure("holds {} shaders; name a folder for them with -o DIR/", file.shaders.size());
    }
    return file;
  }

  InputFile ReadMicrocode(const fs::path& path, const std::vector<uint8_t>& bytes) const try {
    return ReadXenosShaders(path, bytes, options_, constants_);
  } catch (const Failure&) {
    if (!IsTextButNoListing(bytes)) throw;
    throw Failure("text, but not SPIR-V assembly or a Xenos listing; shader source cannot be read");
  }

  void Convert(size_t source, size_t index, const Shader& shader, Outcome& outcome) {
    outcome.origin = shader.origin();
    const auto convert = [&] {
      outcome.product = shader.Convert(options_);
      if (options_.output_is_folder) WriteIntoFolder(source, index, shader, outcome);
      if (options_.output_is_folder || !options_.output) outcome.product->contents = std::string();
    };
    if (auto error = ErrorOf(outcome.input, convert)) outcome.Fail(std::move(*error));
  }

  void WriteIntoFolder(size_t source, size_t index, const Shader& shader, Outcome& outcome) {
    const fs::path path =
        destinations_.PathFor(source, outcome.one_of_several ? outcome.origin : std::nullopt);
    destinations_.RefuseIfReport(path);
    CreateFolderOf(path);
    const auto pass = gate_.Pass();
    Write(path, outcome.product->contents, shader, outcome.input);
    outcome.output = path;
    earlier_outputs_.Add(outcome.input, path, outcome.product->contents);
    report_.SetShader(source, index, outcome);
  }

  bool WritesOneFile() const {
    return options_.output && options_.output != "-" && !options_.output_is_folder;
  }

  // The file gets every shader, or stays as it is.
  void WriteTogether(size_t source, const InputFile& file, std::vector<Outcome>& outcomes) {
    std::string contents;
    for (Outcome& outcome : outcomes) {
      if (outcome.product) contents += std::exchange(outcome.product->contents, {});
    }
    const fs::path& input = outcomes.front().input;
    const auto pass = gate_.Pass();
    const auto error = ErrorOf(input, [&] {
      if (!std::ranges::all_of(outcomes,
                               [](const Outcome& outcome) { return outcome.product.has_value(); })) {
        throw Failure("not written, since another shader of the file failed");
      }
      Write(*options_.output, contents, *file.shaders.front(), input);
    });
    for (Outcome& outcome : outcomes) {
      if (outcome.product && error) outcome.Fail(*error);
      if (outcome.product) outcome.output = options_.output;
    }
    report_.FinishSource(source, outcomes);
  }

  void Write(const fs::path& path, std::string_view contents, const Shader& shader,
             const fs::path& input) const {
    const bool loses_nothing = options_.emit == Emit::kBinary && shader.survives_conversion();
    destinations_.RefuseIfInput(path, loses_nothing ? input : fs::path());
    tools::WriteFile(path, contents);
  }

  const Options& options_;
  const std::vector<Source>& sources_;
  const KnownConstants constants_;
  const Destinations destinations_;
  EarlierOutputs& earlier_outputs_;
  Report report_;
  WriteGate gate_;
  std::atomic_flag wrote_records_;
  Workers workers_;
  Reporter reporter_;
};

ExitStatus Run(const Options& options) {
  Sources sources = FindSources(options);
  EarlierOutputs earlier_outputs(options, sources);
  if (options.fixed_stages) WriteFixedStages(options, sources.files);
  if (options.inputs.empty()) return kSuccess;
  if (sources.files.empty()) {
    throw Failure("{}: no shader to work on; files passed over: {}", options.inputs.front().string(),
                  sources.passed_over);
  }
  return Runner(options, sources, earlier_outputs).Run();
}

}  // namespace

ExitStatus Main(int argc, const char* const* argv, const Compiler* compiler) try {
  PrepareProcess();
  const std::optional<Options> options = ParseOptions(argc, argv, compiler);
  return options ? Run(*options) : kSuccess;
} catch (const std::bad_alloc&) {
  PrintMessage("error", "out of memory");
  return kFailure;
} catch (const std::exception& error) {
  PrintMessage("error", error.what());
  return kFailure;
}

}  // namespace spvs::cli
