// A Vulkan driver at arm's length: it runs in a worker process, which is replaced whenever it dies.
#pragma once

#include <array>
#include <functional>
#include <memory>

#include "driver-fuzz/child.h"
#include "driver-fuzz/device_lock.h"
#include "gpu/pipeline.h"
#include "probe/probe.h"

namespace spvs::tools::fuzz {

// How to time a compute shader.
struct Dispatch {
  uint32_t buffer_bytes = 0;
  std::array<uint32_t, 3> workgroups{1, 1, 1};
  uint32_t repeat = 1;
};

// With inputs, a probe to run. With a size of buffers, any compute module to time. Otherwise any module to
// compile.
struct Job {
  std::vector<uint32_t> module;
  std::string entry_point;  // Empty picks the first.
  probe::Stage stage = probe::Stage::kCompute;
  uint32_t workgroup_size = 0;
  bool full_subgroups = false;  // Without them, a driver may spread a workgroup over several subgroups.
  std::vector<uint32_t> inputs;
  Dispatch dispatch;

  bool Runs() const { return !inputs.empty() || dispatch.buffer_bytes != 0; }
};

struct Reply {
  std::string error;
  bool device_lost = false;
  std::vector<uint32_t> results;  // Empty if the device only compiles.
  double compile_ms = 0;          // CPU time.
  std::vector<gpu::Statistic> statistics;
  std::vector<gpu::Listing> listings;
  double run_ms = 0;    // By the device's clock.
  std::string not_run;  // Why the interpreter could not run it.
};

struct Outcome {
  std::optional<Ending> ending;  // If the worker died, and so gave no reply.
  std::string output;
  Reply reply;
  double memory_mb = 0;  // How far the worker's peak rose.
  bool harmful = false;  // A hardware device hung, was lost, or was left in the middle of a shader.

  bool Failed() const { return ending || !reply.error.empty(); }
  std::string Complaint() const { return ending ? "the driver ended with " + ending->Name() : reply.error; }
};

enum class Purpose : uint8_t {
  kRunShaders,
  kCompileOnly,  // The device is treated as one that can run nothing.
  kMeasure,      // No job will run a shader, so the device needs neither a lock nor a check.
};

struct DriverOptions {
  gpu::DeviceOptions device;
  Caps caps;
  std::vector<std::string> worker{"/proc/self/exe", "worker"};
  Purpose purpose = Purpose::kRunShaders;
  bool interpret = false;  // Our interpreter takes the place of a driver.
  bool go_on_after_harm = false;
  std::string through;  // The command of a tool that each module passes first; see through.h.
};

class Driver {
 public:
  // Throws Failure if the device cannot be opened, is in use, or gets a shader of one block wrong.
  Driver(DriverOptions options, const Deadline& deadline);
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;
  // Has the worker destroy its device.
  ~Driver() { Refresh(); }

  const gpu::DeviceInfo& info() const { return info_; }
  const DriverOptions& options() const { return options_; }
  const Deadline& deadline() const { return deadline_; }
  // Whether any job has been harmful.
  bool harmed() const { return harmed_; }
  bool halted() const { return harmed_ && !options_.go_on_after_harm; }

  // Throws Stopped before the job starts, and during it only if it runs no shader. Throws Failure if the
  // driver is halted, if the last worker is stuck, or if the device does not recover from the last job within
  // the time cap.
  Outcome Run(Job job);
  // Gives the next job a new worker, on which no earlier job has left a mark.
  void Refresh();

 private:
  gpu::DeviceInfo StartWorker();
  void ReplaceWorker();
  void PrepareToRunShaders();
  // Returns whether the device computed anything.
  bool RunControl(probe::Stage stage);
  Outcome Send(const Job& job);

  DriverOptions options_;
  const Deadline& deadline_;
  gpu::DeviceInfo info_;
  std::optional<DeviceLock> lock_;
  std::unique_ptr<Child> worker_;
  bool stuck_ = false;
  bool harmed_ = false;
  double peak_at_start_ = 0;
  std::optional<probe::Stage> stage_in_doubt_;  // Of the last probe, if it failed.
};

// What a worker process is made of. Either function reports an error by throwing.
struct Backend {
  std::function<gpu::DeviceInfo(const gpu::DeviceOptions&)> open;
  std::function<Reply(const Job&)> run;
};

// A backend calls this before it hands a job's shader to the device. From then on, a failure is harmful.
void AnnounceRun();

// The worker's main loop. Returns when the parent has gone.
void Serve(const Backend& backend);

}  // namespace spvs::tools::fuzz
