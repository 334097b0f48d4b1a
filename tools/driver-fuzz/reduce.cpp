#include <algorithm>
#include <set>

#include "driver-fuzz/commands.h"
#include "driver-fuzz/console.h"
#include "driver-fuzz/loop_bounds.h"
#include "driver-fuzz/module_edits.h"
#include "io/files.h"
#include "io/load_module.h"
#include "io/spirv_tools.h"
#include "io/temporary_folder.h"
#include "probe/lower/module.h"
#include "spv_structurize/check.h"
#include "spv_structurize/structurize.h"

namespace spvs::tools::fuzz {
namespace {

namespace fs = std::filesystem;

bool IsValid(const Words& module) {
  return !Validate(module, VulkanEnvFor(module.at(1)), Layouts::kPermissive);
}

bool IsValidOnceStructured(const Words& module) {
  const Result<Words> structured = Structurize(module);
  return structured && IsValid(*structured);
}

// A command will fail on a broken module for reasons that interest nobody, so each candidate must be as sound
// as the input.
struct Soundness {
  bool (*holds)(const Words&);
  const char* promise;
};

// Strongest first. Modules that are newer than the validator reach the third and the fourth.
constexpr Soundness kSoundnesses[] = {
    {IsValid, "The result will be valid, as the input is."},
    {IsValidOnceStructured, "The result will be valid once structured, as the input is."},
    {[](const Words& module) { return static_cast<bool>(Check(module)); },
     "The validator refuses the input, so only the result's structure will be checked."},
    {[](const Words& module) { return static_cast<bool>(Structurize(module)); },
     "The validator refuses the input, so the result will only be one that can be structured."},
    {[](const Words&) { return true; }, "The input is not valid, so the result may not be either."},
};

const Soundness& SoundnessOf(const Words& module) {
  return *std::ranges::find_if(kSoundnesses, [&](const Soundness& level) { return level.holds(module); });
}

struct Shape {
  size_t blocks = 0;
  bool endless = false;  // Some loop has no way out.
};

Shape ShapeOf(const Words& words) {
  Shape shape;
  const probe::lower::Module module(words);
  for (const probe::lower::Function& function : module.functions) {
    if (function.blocks.empty()) continue;
    const probe::Graph graph = probe::Tidy(function.Successors());
    shape.blocks += function.blocks.size();
    shape.endless |= std::ranges::count(probe::DistancesToReturn(graph), probe::kNeverReturns) != 0;
  }
  return shape;
}

class Reducer {
 public:
  Reducer(const ReduceOptions& options, Words input)
      : options_(options),
        deadline_(options.seconds),
        original_(ShapeOf(input)),
        soundness_(SoundnessOf(input)),
        best_(std::move(input)) {}

  void Run() {
    const auto [ending, output] = RunCommand(best_);
    if (!options_.match.empty() && !output.contains(options_.match)) {
      throw Failure("the command does not print '{}' for the input", options_.match);
    }
    if (options_.match.empty() && ending == Ending{}) throw Failure("the command succeeds on the input");
    failure_ = ending;
    Say(fmt::format("The command ends with {}. {}", ending.Name(), soundness_.promise));
    WriteFile(options_.output, best_);
    try {
      if (!options_.compile_only) ExplainBounds();
      Minimize(best_, ModuleReductions(), [&](const Words& candidate) { return Accept(candidate); });
    } catch (const Stopped&) {
      Say("Stopped early; reducing the result again goes on from here.");
    }
    Say(fmt::format("{}: {}, from {}, after {}", options_.output.string(),
                    Counted(ShapeOf(best_).blocks, "block"), original_.blocks, Counted(runs_, "run")));
  }

 private:
  void ExplainBounds() {
    const std::optional<Words> bounded = WithBoundedLoops(best_, options_.max_trips);
    if (bounded == probe::lower::Module(best_).Words()) return;  // It has no loop.
    Say(
        fmt::format("In case the command runs the shader, its loops get a limit of {} trips in all. "
                    "--compile-only leaves that out.",
                    options_.max_trips));
    if (!bounded || !FailsAsBefore(*bounded))
      Say("The limit hides the failure, so little may be removed. See also --max-trips.");
  }

  bool FailsAsBefore(const Words& module) {
    const auto [ending, output] = RunCommand(module);
    return ending == failure_ && output.contains(options_.match);
  }

  std::pair<Ending, std::string> RunCommand(const Words& module) {
    const std::string path = scratch_.path() / "candidate.spv";
    WriteFile(path, module);
    std::vector<std::string> command = options_.command;
    for (std::string& word : command) {
      for (size_t at = 0; (at = word.find("{}", at)) != std::string::npos; at += path.size()) {
        word.replace(at, 2, path);
      }
    }
    if (command == options_.command) command.push_back(path);
    Child child(command, options_.caps, deadline_);
    const Ending ending = child.Wait(options_.compile_only ? OnStop::kKill : OnStop::kFinish);
    ++runs_;
    return {ending, child.output()};
  }

  bool Accept(const Words& candidate) {
    deadline_.Poll();
    if (!tried_.insert(std::hash<std::string_view>{}(AsChars(candidate))).second) return false;
    const Shape shape = ShapeOf(candidate);
    if ((shape.endless && !original_.endless) || !soundness_.holds(candidate)) return false;
    // The bounds stay out of `best_`, where they would be reduced in their turn.
    const std::optional<Words> shown =
        options_.compile_only ? candidate : WithBoundedLoops(candidate, options_.max_trips);
    if (!shown || !FailsAsBefore(*shown)) return false;
    WriteFile(options_.output, *shown);
    ShowProgress(fmt::format("{:.0f} s, {} runs, {} blocks", deadline_.Elapsed(), runs_, shape.blocks));
    return true;
  }

  const ReduceOptions& options_;
  const Deadline deadline_;
  const TemporaryFolder scratch_;
  const Shape original_;
  const Soundness soundness_;
  Words best_;
  Ending failure_;
  std::set<size_t> tried_;
  size_t runs_ = 0;
};

}  // namespace

ExitStatus Reduce(const ReduceOptions& options) {
  std::error_code missing;
  if (fs::equivalent(options.input, options.output, missing)) {
    throw FileFailure(options.output, "the output would replace the input");
  }
  if (options.output == "-") throw Failure("the output is rewritten at each step, so it must be a file");
  Words input = LoadModule(options.input);
  try {
    ShapeOf(input);
  } catch (const Failure& failure) {
    throw FileFailure(options.input, failure.what());
  }
  Reducer(options, std::move(input)).Run();
  return kClean;
}

}  // namespace spvs::tools::fuzz
