#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>

#include "bench/sections.h"
#include "bench/variants.h"
#include "io/text.h"

namespace spvs::tools::bench {
namespace {

struct Section {
  const char* name;
  const char* heading;
  void (*measure)(const Settings&, const Report&);
};

constexpr std::array kSections = std::to_array<Section>({
    {"graphs", "time to structurize", MeasureGraphs},
    {"xenos", "time to translate microcode", MeasureXenos},
    {"unchanged", "time on modules that need no change", MeasureUnchanged},
    {"planner", "time to plan bare graphs", MeasurePlanner},
    {"features", "time of optional features, beside plain work", MeasureFeatures},
    {"growth", "cost for each byte in and out, large / small", MeasureGrowth},
    {"size", "instructions added", MeasureSize},
    {"compile-graphs", "a driver's cost to compile probes", MeasureGraphCompiles},
    {"registers", "a driver's registers for probes with many live values", MeasureRegisters},
    {"compile-xenos", "a driver's cost to compile microcode", MeasureXenosCompiles},
    {"compile-pixels", "a driver's cost to compile pixel shaders", MeasurePixelCompiles},
    {"glsl", "instructions of five pixel shaders beside plain GLSL", MeasureBesideGlsl},
    {"run", "a device's time to compile and run probes", MeasureRuns},
    {"draw", "a device's time to draw with pixel shaders", MeasureDraws},
});

void AddOptions(CLI::App& app, Settings& settings) {
  const auto add_folders = [&](const char* name, std::vector<std::filesystem::path>& folders,
                               const char* help) {
    app.add_option(name, folders, help)
        ->check(CLI::ExistingDirectory.description(""))
        ->type_name("DIR")
        ->allow_extra_args(false);
  };
  add_folders("--graphs", settings.graphs, "A folder of .cfg graphs");
  add_folders("--modules", settings.modules, "A folder of structured .spv modules");
  add_folders("--xenos", settings.xenos, "A folder of Xenos files; each gets its own rows");
  app.add_option("--pixel-hooks", settings.pixel_hooks, "A module of hooks to link into pixel shaders")
      ->type_name("FILE");
  app.add_option(
         "--planner-peer", settings.planner_peer,
         "Another planner. It gets all graphs as .cfg files, and prints the seconds of one warm round")
      ->type_name("COMMAND");
  app.add_option("--structurizer-peer", settings.structurizer_peer, "Another structurizer")
      ->type_name("COMMAND");
  app.add_option("--translator-peer", settings.translator_peer, "Another Xenos translator")
      ->type_name("COMMAND");
  const auto set_variants = [&](const std::vector<std::string>& names) {
    settings.variants.clear();
    for (size_t i = 0; i < kVariantNames.size(); ++i) {
      if (std::ranges::count(names, kVariantNames[i]) != 0)
        settings.variants.push_back(static_cast<Variant>(i));
    }
  };
  app.add_option_function<std::vector<std::string>>("--variants", set_variants,
                                                    "Translations of pixel shaders (default: the first five)")
      ->check(CLI::IsMember(std::vector<std::string>(kVariantNames.begin(), kVariantNames.end())))
      ->delimiter(',')
      ->allow_extra_args(false);
  settings.profilers = {ShellWord(SPVS_FUZZ_PROGRAM)};
  app.add_option("--profiler", settings.profilers,
                 "Runs spv-structurize-fuzz on a driver; each gets its own rows")
      ->type_name("COMMAND")
      ->allow_extra_args(false);
  app.add_option("--device", settings.device, "A Vulkan device's index, or part of its name");
  app.add_option("--compiles", settings.compiles, "Of each module; the cheapest counts")
      ->check(CLI::PositiveNumber.description(""))
      ->capture_default_str();
  app.add_option("--only", settings.only, "Take only files and families with this in their names");
  app.add_option("--sample", settings.sample, "Give a driver only so many inputs of a set, evenly spread");
  app.add_option("--seed", settings.seed, "Of generated graphs")->capture_default_str();
  app.add_option("--live-values", settings.live_values, "Values that each probe keeps beside its own")
      ->capture_default_str();
  app.add_option("--worst", settings.worst_inputs, "Inputs to list under each row")->capture_default_str();
}

int Main(int argc, char** argv) {
  CLI::App app("Measures spv-structurize beside its peers, and what its output costs a driver.",
               "spv-structurize-bench");
  app.footer(
      "A peer is run as COMMAND INPUT OUTPUT. It writes SPIR-V to OUTPUT, and prints the CPU\n"
      "seconds of one warm run. If INTERPOLATORS is in its environment, a pixel shader must\n"
      "read those of that mask, packed from location 0. See docs/performance.md.");
  Settings settings;
  AddOptions(app, settings);
  std::vector<std::string> names;
  names.reserve(kSections.size());
  for (const Section& section : kSections) names.emplace_back(section.name);
  app.add_option("SECTION", names, "What to measure (default: all)")
      ->check(CLI::IsMember(std::vector(names)));
  CLI11_PARSE(app, argc, argv);

  const Report report(settings.worst_inputs);
  for (const Section& section : kSections) {
    if (std::ranges::count(names, section.name) == 0) continue;
    Report::Heading(fmt::format("{}: {}", section.name, section.heading));
    section.measure(settings, report);
  }
  return 0;
}

}  // namespace
}  // namespace spvs::tools::bench

int main(int argc, char** argv) try {
  return spvs::tools::bench::Main(argc, argv);
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}
