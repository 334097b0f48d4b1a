#include "bench/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <functional>
#include <map>
#include <numeric>

namespace spvs::tools::bench {
namespace {

constexpr std::array kSummaryNames = {"total", "median", "geomean", "worst"};

double Median(std::vector<double> values) {
  std::ranges::sort(values);
  return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

double GeometricMean(const std::vector<double>& values) {
  double logarithms = 0;
  for (const double value : values) logarithms += std::log(value);
  return std::exp(logarithms / static_cast<double>(values.size()));
}

void PrintLine(const std::string& line) {
  fmt::print("{}\n", line);
  std::fflush(stdout);
}

std::string Columns(const std::string& title, const Comparison::Totals& totals, const std::string& unit) {
  return fmt::format("{:<72} {:>9.4g} {:>9.4g} {:<9} {:>7.2f}x", title, totals.ours, totals.other, unit,
                     totals.ratio);
}

}  // namespace

Sample MedianRound(std::vector<Sample> rounds) {
  std::ranges::sort(rounds, {}, [](const Sample& round) { return round.other / round.ours; });
  return rounds.at(rounds.size() / 2);
}

double Comparison::RatioOf(const Sample& sample) const {
  const double ours = sample.ours == 0 ? 0.5 : sample.ours;
  const double other = sample.other == 0 ? 0.5 : sample.other;
  return ratio == Ratio::kAdvantage ? other / ours : ours / other;
}

bool Comparison::IsWorse(double ratio_a, double ratio_b) const {
  return ratio == Ratio::kAdvantage ? ratio_a < ratio_b : ratio_a > ratio_b;
}

Comparison::Totals Comparison::Summarize() const {
  Sample total{.size = 0};
  std::vector<double> ours, other, ratios;
  for (const Sample& sample : samples) {
    total = {.ours = total.ours + sample.ours,
             .other = total.other + sample.other,
             .size = total.size + sample.size};
    ours.push_back(sample.ours / sample.size);
    other.push_back(sample.other / sample.size);
    ratios.push_back(RatioOf(sample));
  }
  if (summary == Summary::kTotal) return {total.ours / total.size, total.other / total.size, RatioOf(total)};
  if (summary == Summary::kMedian) return {Median(ours), Median(other), Median(ratios)};
  if (summary == Summary::kGeometricMean) {
    return {GeometricMean(ours), GeometricMean(other), GeometricMean(ratios)};
  }
  const auto worst = std::ranges::min_element(ratios, std::bind_front(&Comparison::IsWorse, this));
  return {ours[worst - ratios.begin()], other[worst - ratios.begin()], *worst};
}

void Report::Heading(const std::string& text) {
  PrintLine(
      fmt::format("\n{:<72} {:>9} {:>9} {:<9} {:>8}  goal", "== " + text, "ours", "other", "", "ratio"));
}

void Report::Note(const std::string& text) { PrintLine("(" + text + ")"); }

void Report::NoteDriver(const std::string& device, const std::string& driver, const std::string& version) {
  Note(fmt::format("{}, {} {}", device, driver, version));
}

void Report::PrintByFile(const Comparison& comparison) {
  std::map<std::string, Comparison> files;
  for (const Sample& sample : comparison.samples)
    files[sample.input.substr(0, sample.input.rfind('@'))].samples.push_back(sample);
  if (files.size() == comparison.samples.size()) return;
  Comparison row{.title = "  by file", .unit = comparison.unit, .ratio = comparison.ratio};
  for (const auto& [name, file] : files) {
    const Comparison::Totals totals = file.Summarize();
    row.samples.push_back({name, totals.ours, totals.other});
  }
  PrintSummary(row);
}

void Report::PrintSummary(const Comparison& comparison) {
  const size_t count = comparison.samples.size();
  if (count == 0) return Note(comparison.title + ": nothing to compare");
  std::string title = comparison.title;
  if (count > 1)
    title += fmt::format(", {} of {}", kSummaryNames[static_cast<size_t>(comparison.summary)], count);

  const Comparison::Totals totals = comparison.Summarize();
  std::string line = Columns(title, totals, comparison.unit);
  if (comparison.goal) {
    line += fmt::format("  {} {}{}", comparison.ratio == Ratio::kAdvantage ? ">=" : "<=", *comparison.goal,
                        comparison.IsWorse(totals.ratio, *comparison.goal) ? "  SHORT" : "");
  }
  PrintLine(line);
}

void Report::Print(Comparison comparison) const {
  PrintSummary(comparison);
  std::vector<Sample>& samples = comparison.samples;
  if (samples.size() == 1) return;
  std::ranges::sort(samples, std::bind_front(&Comparison::IsWorse, &comparison),
                    std::bind_front(&Comparison::RatioOf, &comparison));
  for (size_t i = 0; i < std::min(worst_inputs_, samples.size()); ++i) {
    const Sample& sample = samples[i];
    PrintLine(Columns("    " + sample.input,
                      {sample.ours / sample.size, sample.other / sample.size, comparison.RatioOf(sample)},
                      ""));
  }
}

}  // namespace spvs::tools::bench
