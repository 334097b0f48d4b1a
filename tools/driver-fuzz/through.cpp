#include "driver-fuzz/through.h"

#include <algorithm>
#include <cctype>
#include <csignal>
#include <cstring>
#include <ranges>
#include <sstream>

#include "io/files.h"
#include "io/spirv_tools.h"
#include "io/temporary_folder.h"
#include "spirv/module.h"
#include "spv_structurize/check.h"

namespace spvs::tools::fuzz {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<uint32_t>;

constexpr size_t kGistWords = 8;
constexpr size_t kLongestWord = 20;

std::string Replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string Lowercase(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

// The paths travel in variables, so the shell never reads them as code, whatever they hold.
std::vector<std::string> ShellCommand(std::string command, const fs::path& in, const fs::path& out,
                                      probe::Stage stage) {
  command = Replaced(std::move(command), "{in}", R"("${SPVS_IN}")");
  command = Replaced(std::move(command), "{out}", R"("${SPVS_OUT}")");
  command = Replaced(std::move(command), "{stage}", stage == probe::Stage::kCompute ? "comp" : "frag");
  return {"/bin/sh", "-c", R"(export SPVS_IN="$1" SPVS_OUT="$2"; shift 2; )" + command, "sh", in, out};
}

// The first line that speaks of an error, or else the last line.
std::string ComplaintIn(const std::string& output) {
  std::string last;
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    if (Lowercase(line).contains("error")) return line;
    if (!line.empty()) last = line;
  }
  return last;
}

Fault FaultOfTool(Ending ending, const std::string& output) {
  // This is how a shell reports that a signal ended its command.
  constexpr int kSignalBase = 128;
  if (ending.kind == Ending::Kind::kExited && ending.code > kSignalBase &&
      ending.code <= kSignalBase + SIGSYS) {
    ending = {Ending::Kind::kSignalled, ending.code - kSignalBase};
  }
  Fault fault = FaultOfEnding(ending, "tool");
  if (ending.kind == Ending::Kind::kExited) {
    const std::string complaint = ComplaintIn(output);
    fault = {Symptom::kError, GistOf(complaint), fmt::format("{}: {}", fault.description, complaint)};
  }
  fault.cause = fault.cause.empty() ? "tool" : "tool-" + fault.cause;
  return fault;
}

std::expected<Words, Fault> ReadValidModule(const fs::path& path) {
  Words module;
  const auto invalid = [&](const std::string& complaint) {
    const std::string line = complaint.substr(0, complaint.find('\n'));
    return std::unexpected(Fault{.symptom = Symptom::kInvalidOutput,
                                 .cause = GistOf(line),
                                 .description = "the tool's output is invalid: " + line,
                                 .tool_output = module});
  };
  std::vector<uint8_t> bytes;
  try {
    bytes = ReadFile(path);
  } catch (const FileFailure& failure) {
    return invalid(failure.cause());
  }
  if (bytes.size() % sizeof(uint32_t) != 0 || bytes.size() < spirv::kHeaderWords * sizeof(uint32_t)) {
    return invalid("it is not binary SPIR-V");
  }
  module.resize(bytes.size() / sizeof(uint32_t));
  std::memcpy(module.data(), bytes.data(), bytes.size());
  if (const auto complaint = Validate(module)) return invalid(*complaint);
  if (const Result<ModuleShape> shape = Check(module); !shape) return invalid(shape.error().message);
  return module;
}

}  // namespace

std::string GistOf(std::string_view complaint) {
  constexpr std::string_view kFillers[] = {"error", "line", "the", "a", "an", "is", "of", "with"};
  std::string gist;
  std::istringstream words(Lowercase(std::string(complaint)));
  size_t count = 0;
  for (std::string word; count < kGistWords && words >> word;) {
    word.erase(word.find_last_not_of(".,:;!") + 1);
    const bool plain = std::ranges::all_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
    if (!plain || word.empty() || word.size() > kLongestWord || std::ranges::contains(kFillers, word))
      continue;
    gist += (count++ ? "-" : "") + word;
  }
  return gist;
}

std::expected<Words, Fault> RunTool(const DriverOptions& options, const Job& job, const Deadline& deadline) {
  const TemporaryFolder scratch;
  const fs::path in = scratch.path() / "in.spv";
  const fs::path out = scratch.path() / "out.spv";
  WriteFile(in, job.module);
  Child tool(ShellCommand(options.through, in, out, job.stage), options.caps, deadline);
  const Ending ending = tool.Wait();
  const std::string output = Replaced(tool.output(), scratch.path().string() + "/", "");
  auto result = ending == Ending{} ? ReadValidModule(out) : std::unexpected(FaultOfTool(ending, output));
  if (!result) result.error().output = output;
  return result;
}

void CheckTool(Driver& driver, probe::Stage stage) {
  for (const char* const name : {"{in}", "{out}"}) {
    if (!driver.options().through.contains(name)) throw Failure("the command of --through has no {}", name);
  }
  Specimen one_block{.probe = {.graph = probe::Graph(1), .stage = stage},
                     .inputs = probe::CountingInputs(probe::kWorkgroupSize)};
  one_block.Prepare();
  std::optional<Fault> fault;
  try {
    Verdict verdict = Examine(driver, one_block);
    RequireRun(verdict.outcome);
    fault = std::move(verdict.fault);
  } catch (const Harmed& harmed) {
    fault = harmed.fault;
  }
  if (!fault) return;
  throw Failure("the command of --through fails even on a {} shader of one block{}: {}\n{}", NameOf(stage),
                stage == probe::Stage::kFragment ? " (see --no-fragment)" : "", fault->description,
                fault->output);
}

}  // namespace spvs::tools::fuzz
