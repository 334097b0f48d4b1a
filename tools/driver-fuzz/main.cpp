#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>
#include <random>

#include "driver-fuzz/commands.h"
#include "driver-fuzz/console.h"
#include "driver-fuzz/interpreter_backend.h"
#include "driver-fuzz/vulkan_backend.h"

namespace spvs::tools::fuzz {
namespace {

constexpr uint32_t kMaxBlocks = 2000;  // The validator is cubic in depth, and has no cap.
constexpr double kDefaultSeconds = 60;

const CLI::Range& Positive() {
  static const CLI::Range range(0.001, 1e9, "POSITIVE");
  return range;
}

template <typename Seconds, typename Megabytes>
void AddCaps(CLI::App& app, Seconds& seconds, Megabytes& megabytes) {
  app.add_option("--timeout", seconds, "Seconds after which a child counts as hung")->check(Positive());
  app.add_option("--memory", megabytes, "Megabytes that a child may use")->check(Positive());
}

template <typename Manifests>
void AddDevice(CLI::App& app, DriverOptions& driver, Manifests& manifests) {
  app.add_option("--device", driver.device.device,
                 "The device's index or part of its name (default: the first)");
  app.add_option("--driver", manifests, "A driver's JSON manifest, in place of the installed drivers")
      ->check(CLI::ExistingFile)
      ->allow_extra_args(false)
      ->default_str("");
  app.add_option("--worker", driver.worker, "A program to stand in for the driver's process")->group("");
}

// The options of the commands that run our own shaders.
void AddTarget(CLI::App& app, DriverOptions& driver) {
  AddDevice(app, driver, driver.device.driver_manifest);
  app.add_flag_callback(
      "--compile-only", [&driver] { driver.purpose = Purpose::kCompileOnly; },
      "Compile each shader, but run none");
  app.add_option("--through", driver.through,
                 "Test a tool: a shell command that turns the module {in} into {out}");
  app.add_flag("--interpret", driver.interpret, "Run the tool's output in our interpreter, not on a driver")
      ->needs("--through")
      ->excludes("--device")
      ->excludes("--driver")
      ->excludes("--worker");
}

void AddCases(CLI::App& app, CaseOptions& cases) {
  cases.seed = std::random_device()() % 1'000'000;
  app.add_option("--seed", cases.seed, "Decides every case")->default_str("random");
  app.add_option("--first-case", cases.first_case, "Where in the seed's sequence to start");
  app.add_option("--max-blocks", cases.max_blocks, "The size of the largest graphs")
      ->check(CLI::Range(3u, kMaxBlocks));
  app.add_option("--family", cases.families, "Only cases of these families")
      ->check(CLI::IsMember(CaseFamilies()))
      ->delimiter(',')
      ->default_str("");
  app.add_flag_callback("--no-fragment", [&cases] { cases.fragment = false; }, "Make compute shaders only");
}

// Each of these declares a command, and returns what runs it.
using Action = std::function<ExitStatus()>;

Action DeclareRun(CLI::App& app) {
  const auto options = std::make_shared<RunOptions>();
  app.add_option("-o,--output", options->output, "The folder for findings")->required();
  app.add_option("--seconds", options->seconds, "How long to go on, shrinking included (default: 60)")
      ->check(Positive());
  app.add_option("--cases", options->case_count, "Stop after this many cases")->check(Positive());
  AddCases(app, options->cases);
  app.add_option("--suppress", options->suppressed, "Groups to ignore; * and ? match as in a shell")
      ->delimiter(',')
      ->default_str("");
  app.add_option("--keep", options->keep, "Findings to shrink and write in each group")->check(Positive());
  app.add_option("-j,--jobs", options->jobs, "Cases to work on at once")->check(CLI::Range(1, 1024));
  app.add_flag("--resume", options->resume,
               "Go on with the seed and at the case where the folder's last campaign stopped");
  app.add_flag("--shrink-losses", options->driver.go_on_after_harm,
               "Shrink a shader that hangs or loses a hardware device, which does so many more times");
  AddTarget(app, options->driver);
  AddCaps(app, options->driver.caps.seconds, options->driver.caps.megabytes);
  return [options] {
    if (!options->seconds && !options->case_count) options->seconds = kDefaultSeconds;
    return RunCampaign(*options);
  };
}

Action DeclareReplay(CLI::App& app) {
  const auto options = std::make_shared<ReplayOptions>();
  app.add_option("folder", options->folder, "A finding's folder")->required();
  AddTarget(app, options->driver);
  AddCaps(app, options->seconds, options->megabytes);
  return [options] { return Replay(*options); };
}

Action DeclareProfile(CLI::App& app) {
  const auto options = std::make_shared<ProfileOptions>();
  app.add_option("modules", options->modules, "Compute, vertex or fragment modules")
      ->required()
      ->default_str("");
  app.add_option("--entry", options->entry_point, "The entry point (default: the first)");
  app.add_option("--repeat", options->repeat, "Compiles of each module; the cheapest counts")
      ->check(Positive());
  app.add_flag("--warm", options->warm, "Compile all modules in one process, and leave memory out");
  app.add_option("--isa", options->listings, "Write the driver's listings of its code in this folder");
  app.add_option("--run", options->buffer_bytes, "Time compute shaders on buffers of this size, such as 4MB")
      ->transform(CLI::AsSizeValue(false))
      ->check(CLI::Range(4u, UINT32_MAX))
      ->default_str("");
  app.add_option("--workgroups", options->workgroups,
                 "X or X,Y,Z (default: an invocation for each word of a buffer)")
      ->needs("--run")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(Positive())
      ->default_str("");
  app.add_option("--orders", options->orders, "Compare this many orders of each module's blocks")
      ->check(CLI::Range(1, 1000));
  app.add_option("--save-orders", options->saved_orders, "Write the modules in those orders in this folder")
      ->needs("--orders");
  app.add_flag("--json", options->json, "Print JSON, not a table");
  app.add_flag_callback(
      "--no-validate", [options] { options->validate = false; },
      "Compile even modules whose control flow is invalid");
  AddDevice(app, options->driver, options->manifests);
  AddCaps(app, options->driver.caps.seconds, options->driver.caps.megabytes);
  return [options] { return Profile(*options); };
}

Action DeclareReduce(CLI::App& app) {
  const auto options = std::make_shared<ReduceOptions>();
  app.add_option("module", options->input, "SPIR-V, structured or not")->required();
  app.add_option("command", options->command, "After --. The module's path replaces {}, or else comes last")
      ->required()
      ->default_str("");
  app.add_option("-o,--output", options->output, "Always holds the smallest module so far")->required();
  app.add_option("--match", options->match, "Text that the command must go on printing");
  app.add_flag("--compile-only", options->compile_only,
               "The command never runs the shader, so loops need no limit");
  app.add_option("--max-trips", options->max_trips, "The limit on the trips of an invocation's loops, in all")
      ->check(Positive());
  app.add_option("--seconds", options->seconds, "Stop after this long")->check(Positive());
  AddCaps(app, options->caps.seconds, options->caps.megabytes);
  return [options] { return Reduce(*options); };
}

Action DeclareGenerate(CLI::App& app) {
  const auto options = std::make_shared<GenerateOptions>();
  app.add_option("-o,--output", options->output, "The folder for the corpus")->required();
  app.add_option("--cases", options->case_count, "How many to write")->check(Positive());
  AddCases(app, options->cases);
  app.add_option("--ballot-lanes", options->cases.ballot_lanes,
                 "Add ballots for subgroups at least this wide")
      ->check(CLI::IsMember({0, 1, 2, 4, 8, 16, 32, 64}));
  return [options] { return GenerateCorpus(*options); };
}

int Main(int argc, char** argv) {
  CLI::App app("Finds, shrinks and reports control-flow bugs in Vulkan drivers' compilers.",
               "spv-structurize-fuzz");
  app.footer("Exit status: 1 if a fault showed, 0 if none did, 2 if the command could not run.");
  app.set_version_flag("--version", SPVS_VERSION);
  app.require_subcommand(1);
  app.option_defaults()->always_capture_default();

  std::map<const CLI::App*, Action> actions;
  const auto add = [&](const char* name, const char* summary, Action (*declare)(CLI::App&)) {
    CLI::App* const command = app.add_subcommand(name, summary);
    actions[command] = declare(*command);
  };
  add("run", "Test a driver with generated shaders", DeclareRun);
  add("replay", "See whether a finding's fault still shows", DeclareReplay);
  add("profile", "Compare what modules cost a driver to compile", DeclareProfile);
  add("reduce", "Shrink a module while a command still fails on it", DeclareReduce);
  add("generate", "Write shaders and expected results for other harnesses", DeclareGenerate);
  CLI::App* const worker = app.add_subcommand("worker")->group("");
  const CLI::Option* const interpret = worker->add_flag("--interpret");

  if (argc < 2) {
    std::cerr << app.help();
    return kCannotRun;
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kClean : kCannotRun;
  }
  if (worker->parsed()) {
    Serve(*interpret ? InterpreterBackend("spv-structurize " SPVS_VERSION) : VulkanBackend());
    return kClean;
  }
  CatchInterrupts();
  std::signal(SIGPIPE, SIG_IGN);  // A closed terminal must not cost a finding.
  return actions.at(app.get_subcommands().front())();
}

int Fail(std::string_view message) {
  ShowProgress("");
  std::cerr << "spv-structurize-fuzz: error: " << message << '\n';
  return kCannotRun;
}

}  // namespace
}  // namespace spvs::tools::fuzz

int main(int argc, char** argv) try {
  return spvs::tools::fuzz::Main(argc, argv);
} catch (const spvs::tools::fuzz::Stopped&) {
  return spvs::tools::fuzz::Fail("stopped before it could finish");
} catch (const std::exception& error) {
  return spvs::tools::fuzz::Fail(error.what());
}
