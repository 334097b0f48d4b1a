#include "bench/timing.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <limits>

namespace spvs::tools::bench {
namespace {

// Short, since a run times thousands of inputs. Other work on the machine only ever adds time, so the best
// of several short repetitions is steadier than the mean of a long one.
constexpr double kSecondsPerRepetition = 0.002;
constexpr int kRepetitions = 5;

class BestTime : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type == Run::RT_Iteration) best_ = std::min(best_, run.GetAdjustedCPUTime());
    }
  }

  double best() const { return best_; }

 private:
  double best_ = std::numeric_limits<double>::infinity();
};

}  // namespace

double CpuMicroseconds(const std::function<void()>& work, const std::function<void()>& prepare) {
  const auto loop = [&](benchmark::State& state) {
    while (state.KeepRunning()) {
      if (prepare) {
        state.PauseTiming();
        prepare();
        state.ResumeTiming();
      }
      work();
    }
  };
  benchmark::RegisterBenchmark("work", loop)
      ->Unit(benchmark::kMicrosecond)
      ->MinTime(kSecondsPerRepetition)
      ->Repetitions(kRepetitions);
  BestTime reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::ClearRegisteredBenchmarks();
  return reporter.best();
}

}  // namespace spvs::tools::bench
