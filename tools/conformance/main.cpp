// xenos-conformance: translates each vector's program, runs it on a Vulkan device and compares its exports.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <optional>

#include "conformance/vectors.h"
#include "gpu/xenos_pipeline.h"
#include "io/failure.h"

namespace spvs::tools::conformance {
namespace {

struct Options {
  std::filesystem::path folder;
  std::string device;
  std::string filter;
  bool fold = false;
};

uint16_t CheckedInterpolators(const Vector& vector) {
  uint32_t mask = 0;
  for (const Run& run : vector.runs) {
    for (const auto& [number, lanes] : run.exports) mask |= number < 16 ? 1U << number : 0;
  }
  return static_cast<uint16_t>(mask);
}

bool HasDenormalConstant(const Run& run) {
  return std::ranges::any_of(run.state.vertex_floats, [](const gpu::Vec4& constant) {
    return std::ranges::any_of(constant, [](float lane) { return std::fpclassify(lane) == FP_SUBNORMAL; });
  });
}

class Session {
 public:
  explicit Session(const Options& options)
      : options_(options), device_({.device = options.device}), features_(gpu::XenosFeatures(device_)) {
    fmt::print("{} ({})\n", device_.info().name, device_.info().driver_version);
  }

  void Check(const Line& line) {
    std::string name = line.place;
    try {
      const Vector vector = ParseVector(line.text);
      if (vector.name.find(options_.filter) == std::string::npos) return;
      name += " " + vector.name;
      if (RunAll(vector)) {
        ++passed_;
      } else {
        ++skipped_;
        fmt::print("SKIP {}: needs a device that flushes denormals\n", name);
      }
    } catch (const std::exception& error) {
      ++failed_;
      fmt::print("FAIL {}: {}\n", name, error.what());
    }
    std::fflush(stdout);
  }

  int Finish() const {
    if (passed_ + failed_ + skipped_ == 0) throw Failure("no program's name contains '{}'", options_.filter);
    if (skipped_ != 0) fmt::print("{} skipped\n", skipped_);
    fmt::print("{} passed, {} failed\n", passed_, failed_);
    return failed_ == 0 ? 0 : 1;
  }

 private:
  // Throws at a mismatch. Returns false if the only ones are in runs that ask more than the device promises.
  bool RunAll(const Vector& vector) {
    const xenos::Key key{.interpolator_mask = CheckedInterpolators(vector), .features = features_};
    std::optional<gpu::VertexCapture> capture;
    bool all_match = true;
    for (size_t i = 0; i < vector.runs.size(); ++i) {
      const Run& run = vector.runs[i];
      if (!capture || options_.fold) {
        const auto shader = gpu::TranslateValidated(translator_, vector.shader,
                                                    options_.fold ? run.state.WithKnownConstants(key) : key);
        capture.emplace(device_, shader, key.interpolator_mask, run.state);
      }
      const auto mismatch = FindMismatch(run, capture->Run(run.state, run.vertex_index)[0], vector.tolerance);
      if (!mismatch) continue;
      if (features_.denorm_flush_to_zero || !HasDenormalConstant(run))
        throw Failure("run {}: {}", i + 1, *mismatch);
      all_match = false;
    }
    return all_match;
  }

  const Options& options_;
  gpu::Device device_;
  xenos::Features features_;
  xenos::Translator translator_;
  size_t passed_ = 0;
  size_t failed_ = 0;
  size_t skipped_ = 0;
};

int Main(int argc, char** argv) {
  Options options;
  CLI::App app("Runs Xenos conformance vectors on a Vulkan device. Exits with 1 if any fails.",
               "xenos-conformance");
  app.add_option("DIR", options.folder, "A folder of .jsonl files")
      ->required()
      ->check(CLI::ExistingDirectory);
  app.add_option("--device", options.device, "The device's index, or part of its name (default: the first)");
  app.add_option("--filter", options.filter, "Run only the programs whose names contain this");
  app.add_flag("--fold", options.fold, "Translate for each run, with its bool and loop constants known");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 1;
  }

  const std::vector<Line> lines = ReadVectorLines(options.folder);
  if (lines.empty()) throw Failure("{}: no .jsonl file here holds a program", options.folder.string());
  Session session(options);
  for (const Line& line : lines) session.Check(line);
  return session.Finish();
}

}  // namespace
}  // namespace spvs::tools::conformance

int main(int argc, char** argv) {
  try {
    return spvs::tools::conformance::Main(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "xenos-conformance: %s\n", error.what());
    return 1;
  }
}
