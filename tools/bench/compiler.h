// What modules cost a driver's compiler, by way of `spv-structurize-fuzz profile` in a child process.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bench/comparison.h"
#include "bench/inputs.h"
#include "bench/settings.h"

namespace spvs::tools::bench {

enum class Driver : uint8_t { kRadv, kTurnip, kNvk, kOther };

// A goal for each Driver.
struct Goals {
  std::optional<double> radv, turnip, nvk;

  static Goals All(double goal) { return {goal, goal, goal}; }
  std::optional<double> For(Driver driver) const {
    return std::array{radv, turnip, nvk, std::optional<double>()}[static_cast<size_t>(driver)];
  }
};

// A figure is missing if the compile failed, or if the driver does not report it.
struct Cost {
  std::optional<double> milliseconds, instructions, registers;
};
using Figure = std::optional<double> Cost::*;

// Modules to compile. Each different one is compiled once.
class Batch {
 public:
  // Two modules of one input. The time that it took to make each counts toward its compile time.
  struct Pair {
    std::string input;
    size_t ours = 0;
    size_t other = 0;
    double our_milliseconds = 0;
    double other_milliseconds = 0;
  };

  struct Results {
    Driver driver = Driver::kOther;
    std::vector<Cost> costs;  // By the numbers that Add gave.

    // A sample for each pair that has this figure.
    std::vector<Sample> Samples(const std::vector<Pair>& pairs, Figure figure) const;
  };

  size_t Add(const std::string& name, const Words& module);

  // `profiler` is a shell command that stands for spv-structurize-fuzz. Prints a note that names the driver.
  Results Compile(const Settings& settings, const std::string& profiler) const;

 private:
  std::map<Words, size_t> numbers_;
  std::vector<std::pair<std::string, const Words*>> modules_;  // They point into `numbers_`.
};

}  // namespace spvs::tools::bench
