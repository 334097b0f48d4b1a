// How time and memory grow with the input.

#include "bench/heap.h"
#include "bench/inputs.h"
#include "bench/sections.h"
#include "bench/timing.h"
#include "io/failure.h"
#include "spv_structurize/structurize.h"

namespace spvs::tools::bench {
namespace {

constexpr double kMegabyte = 1e6;

struct Cost {
  double input_bytes = 0;
  double bytes = 0;  // Input plus output.
  double heap = 0;   // With a fresh context, and with the output.
  double microseconds = 0;
};

Cost Measure(const Words& input) {
  Cost cost{.input_bytes = Bytes(input)};
  cost.heap = static_cast<double>(
      PeakHeapBytes([&] { cost.bytes = Bytes(input) + Bytes(Unwrap(Structurize(input))); }));
  Structurizer structurizer;
  Words output;
  cost.microseconds = CpuMicroseconds([&] { Unwrap(structurizer.Run(input, output)); });
  return cost;
}

// Over all the large inputs.
struct Footprints {
  Comparison heap{"peak heap / input plus output, over 1 MB", "MB", Summary::kWorst, Ratio::kCost, 10};
  Comparison output{"output / input, over 1 MB", "MB", Summary::kWorst, Ratio::kCost};
};

struct Size {
  uint32_t blocks;
  uint32_t live_values;
};

// Each figure is taken for each byte of input plus output, so linear growth gives a ratio of 1.
void CompareSizes(const Settings& settings, const Report& report, const std::string& title, Size small_size,
                  Size large_size, Footprints& footprints) {
  constexpr double kGoal = 1.3;  // 13 times the cost for 10 times the bytes.
  Comparison time{title + ", time", "ns/byte", Summary::kWorst, Ratio::kCost, kGoal};
  Comparison heap{title + ", peak heap", "byte/byte", Summary::kWorst, Ratio::kCost, kGoal};
  const auto small_inputs = GenerateGraphs(settings, small_size.blocks, small_size.live_values);
  const auto large_inputs = GenerateGraphs(settings, large_size.blocks, large_size.live_values);
  for (size_t i = 0; i < small_inputs.size(); ++i) {
    const std::string& name = small_inputs[i].name;
    const Cost small = Measure(small_inputs[i].words);
    const Cost large = Measure(large_inputs[i].words);
    time.samples.push_back(
        {name, 1000 * large.microseconds / large.bytes, 1000 * small.microseconds / small.bytes});
    heap.samples.push_back({name, large.heap / large.bytes, small.heap / small.bytes});
    for (const auto& [size, cost] : {std::pair{small_size, small}, {large_size, large}}) {
      if (cost.input_bytes <= kMegabyte) continue;
      const std::string input = fmt::format("{}, {} blocks, {} values", name, size.blocks, size.live_values);
      footprints.heap.samples.push_back({input, cost.heap, cost.bytes, kMegabyte});
      footprints.output.samples.push_back(
          {input, cost.bytes - cost.input_bytes, cost.input_bytes, kMegabyte});
    }
  }
  report.Print(time);
  report.Print(heap);
}

}  // namespace

void MeasureGrowth(const Settings& settings, const Report& report) {
  Footprints footprints;
  CompareSizes(settings, report, "100,000 / 10,000 blocks", {10'000, 0}, {100'000, 0}, footprints);
  CompareSizes(settings, report, "2,000 / 200 blocks, 300 values", {200, 300}, {2'000, 300}, footprints);
  CompareSizes(settings, report, "500 / 50 values, 1,000 blocks", {1'000, 50}, {1'000, 500}, footprints);
  report.Print(footprints.heap);
  report.Print(footprints.output);
}

}  // namespace spvs::tools::bench
