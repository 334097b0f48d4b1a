// One row of the report: the same measure of us and of something else, on each of many inputs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace spvs::tools::bench {

struct Sample {
  std::string input;
  double ours = 0;
  double other = 0;
  double size = 1;  // Both figures are shown divided by this: for each block, say.
};

// A device's speed moves with its load, so only times of one round can be compared. This gives the round with
// the median ratio.
Sample MedianRound(std::vector<Sample> rounds);

enum class Summary : uint8_t { kTotal, kMedian, kGeometricMean, kWorst };

enum class Ratio : uint8_t {
  kAdvantage,  // The other figure over ours: more is better.
  kCost,       // Ours over the other: less is better.
};

struct Comparison {
  std::string title;
  std::string unit;
  Summary summary = Summary::kGeometricMean;
  Ratio ratio = Ratio::kAdvantage;
  std::optional<double> goal;
  std::vector<Sample> samples;

  // Two zeros are equal, and a single one counts as a half, so that counts such as spills have a ratio.
  double RatioOf(const Sample& sample) const;
  // Our figure, the other and their ratio, each summarized. There must be a sample.
  struct Totals {
    double ours, other, ratio;
  };
  Totals Summarize() const;
  bool IsWorse(double ratio_a, double ratio_b) const;
};

// Prints to standard output as results arrive.
class Report {
 public:
  explicit Report(size_t worst_inputs) : worst_inputs_(worst_inputs) {}

  static void Heading(const std::string& text);
  static void Note(const std::string& text);
  static void NoteDriver(const std::string& device, const std::string& driver, const std::string& version);
  static void PrintSummary(const Comparison& comparison);
  // The geometric mean in which each file weighs the same, however many inputs named FILE@PLACE it holds.
  static void PrintByFile(const Comparison& comparison);
  // The summary, and under it the worst inputs.
  void Print(Comparison comparison) const;

 private:
  size_t worst_inputs_;
};

}  // namespace spvs::tools::bench
