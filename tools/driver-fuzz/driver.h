// A Vulkan driver at arm's length: it runs in a worker process, which is replaced whenever it dies.
#pragma once

#include <functional>
#include <memory>

#include "driver-fuzz/child.h"
#include "gpu/pipeline.h"
#include "probe/probe.h"

namespace spvs::tools::fuzz {

// A probe to run, or with no inputs any module to compile.
struct Job {
  std::vector<uint32_t> module;
  std::string entry_point;  // Empty picks the first.
  probe::Stage stage = probe::Stage::kCompute;
  uint32_t workgroup_size = 0;
  std::vector<uint32_t> inputs;
};

struct Reply {
  std::string error;
  std::vector<uint32_t> results;  // Empty if the device only compiles.
  double compile_ms = 0;          // CPU time.
  std::vector<gpu::Statistic> statistics;
};

struct Outcome {
  std::optional<Ending> ending;  // If the worker died, and so gave no reply.
  std::string output;
  Reply reply;
  double memory_mb = 0;  // How far the worker's peak rose.

  bool Failed() const { return ending || !reply.error.empty(); }
  std::string Complaint() const { return ending ? "the driver ended with " + ending->Name() : reply.error; }
};

struct DriverOptions {
  gpu::DeviceOptions device;
  Caps caps;
  std::vector<std::string> worker{"/proc/self/exe", "worker"};
};

class Driver {
 public:
  // Throws Failure if the device cannot be opened. Every call may throw Stopped.
  Driver(DriverOptions options, const Deadline& deadline);

  const gpu::DeviceInfo& info() const { return info_; }
  const DriverOptions& options() const { return options_; }

  // Throws Failure if the device does not recover from the last job within the time cap.
  Outcome Run(const Job& job);
  // Gives the next job a new worker, on which no earlier job has left a mark.
  void Refresh() { worker_.reset(); }

 private:
  void StartWorker();
  void ReplaceWorker();
  void RunControl(probe::Stage stage);
  Outcome Send(const Job& job);

  DriverOptions options_;
  const Deadline& deadline_;
  gpu::DeviceInfo info_;
  std::unique_ptr<Child> worker_;
  double peak_at_start_ = 0;
  std::optional<probe::Stage> stage_in_doubt_;  // Of the last probe, if it failed.
};

// What a worker process is made of. Either function reports an error by throwing.
struct Backend {
  std::function<gpu::DeviceInfo(const gpu::DeviceOptions&)> open;
  std::function<Reply(const Job&)> run;
};

// The worker's main loop. Returns when the parent has gone.
void Serve(const Backend& backend);

}  // namespace spvs::tools::fuzz
