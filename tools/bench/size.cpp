// How many instructions structurizing adds.

#include "bench/inputs.h"
#include "bench/sections.h"
#include "io/failure.h"
#include "spirv/module.h"
#include "spv_structurize/structurize.h"

namespace spvs::tools::bench {
namespace {

double CountInstructions(const Words& words) {
  double count = 0;
  for (size_t at = spirv::kHeaderWords; at < words.size(); at += spirv::Instruction(&words[at]).size())
    ++count;
  return count;
}

void CompareSizes(Comparison row, const std::vector<GraphInput>& inputs, const Report& report) {
  for (const GraphInput& input : inputs) {
    row.samples.push_back(
        {input.name, CountInstructions(Unwrap(Structurize(input.words))), CountInstructions(input.words)});
  }
  report.Print(row);
}

}  // namespace

void MeasureSize(const Settings& settings, const Report& report) {
  CompareSizes({"graphs, output / input", "instrs", Summary::kMedian, Ratio::kCost, 1.15},
               ReadGraphs(settings), report);
  CompareSizes({"generated, output / input", "instrs", Summary::kMedian, Ratio::kCost},
               GenerateGraphs(settings), report);
}

}  // namespace spvs::tools::bench
