#include "driver-fuzz/driver.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <thread>
#include <utility>

#include "driver-fuzz/json.h"
#include "io/files.h"
#include "probe/form.h"

namespace spvs::tools::fuzz {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Dispatch, buffer_bytes, workgroups, repeat)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, module, entry_point, stage, workgroup_size, full_subgroups, inputs,
                                   dispatch)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Reply, error, device_lost, results, compile_ms, statistics, listings,
                                   run_ms, not_run)

namespace {

// A worker that has grown by this much is replaced: its peak would hide the next job's, and leaks would add
// up to the cap.
constexpr double kMaxGrowthMb = 48;

constexpr std::chrono::seconds kRetryPause{1};
constexpr unsigned kOrphanSeconds = 10;

// No reply looks like this.
constexpr std::string_view kRunAnnouncement = "run";

// Mesa's shims stand in for a kernel driver. Work that is submitted to one is dropped, or never ends.
bool IsShimLoaded() {
  const char* const preloaded = std::getenv("LD_PRELOAD");
  return preloaded && std::string_view(preloaded).contains("drm_shim");
}

std::string Encode(const Json& message) { return std::string(AsChars(Json::to_cbor(message))); }

}  // namespace

Driver::Driver(DriverOptions options, const Deadline& deadline)
    : options_(std::move(options)), deadline_(deadline) {
  // Only the loader knows why it passed a driver over, and it reads this before a worker's own code runs.
  setenv("VK_LOADER_DEBUG", "error,warn", 0);
  try {
    info_ = StartWorker();
    info_.compile_only |= options_.purpose == Purpose::kCompileOnly || (info_.hardware && IsShimLoaded());
    if (options_.purpose == Purpose::kRunShaders && !info_.compile_only) PrepareToRunShaders();
  } catch (...) {
    Refresh();
    throw;
  }
}

void Driver::PrepareToRunShaders() {
  if (info_.hardware) {
    // Only a worker that starts after the lock is taken inherits it.
    Refresh();
    lock_.emplace(info_);
    StartWorker();
  }
  info_.compile_only = !RunControl(probe::Stage::kCompute);
  if (info_.compile_only) {
    Refresh();
    lock_.reset();
  }
}

gpu::DeviceInfo Driver::StartWorker() {
  if (stuck_)
    throw Failure("the driver's last process is stuck and cannot be killed, so no other is started");
  std::vector<std::string> command = options_.worker;
  if (options_.interpret) command.emplace_back("--interpret");
  worker_ = std::make_unique<Child>(command, options_.caps, deadline_);
  const std::optional<std::string> answer = worker_->Exchange(Encode(options_.device), OnStop::kFinish);
  const Json opened =
      answer ? Json::from_cbor(*answer)
             : Json{{"error", fmt::format("the driver did not start ({})", worker_->Wait().Name())}};
  if (opened.contains("error")) {
    // The reason is often only in what the loader or the driver printed.
    std::string message = fmt::format("{}\n{}", opened.at("error").get<std::string>(), worker_->output());
    message.erase(message.find_last_not_of('\n') + 1);
    Refresh();
    throw Failure("{}", message);
  }
  peak_at_start_ = worker_->PeakMegabytes();
  return opened;
}

void Driver::Refresh() {
  if (worker_) stuck_ = !std::exchange(worker_, nullptr)->Close();
}

// After a hang or a lost device, the GPU may be unusable for a while or for good. Every shader would then
// seem to fail, and shrinking would trade the one that did the harm for an innocent one.
void Driver::ReplaceWorker() {
  for (const double start = deadline_.Elapsed(); !worker_;) {
    try {
      StartWorker();
      if (stage_in_doubt_ && !RunControl(*stage_in_doubt_)) throw Failure("the device now computes nothing");
    } catch (const Failure&) {
      Refresh();
      if (stuck_ || halted() || deadline_.Elapsed() - start > options_.caps.seconds) throw;
      std::this_thread::sleep_for(kRetryPause);
      deadline_.Poll();
    }
  }
  stage_in_doubt_.reset();
}

bool Driver::RunControl(probe::Stage stage) {
  const probe::Probe one_block{.graph = probe::Graph(1), .stage = stage};
  const std::vector<uint32_t> inputs = probe::CountingInputs(probe::kWorkgroupSize);
  const Outcome outcome = Send({.module = probe::BuildShader(one_block),
                                .stage = stage,
                                .workgroup_size = one_block.workgroup_size(),
                                .inputs = inputs});
  if (outcome.Failed()) {
    throw Failure("even a {} shader of one block {}: {}", NameOf(stage),
                  stage_in_doubt_ ? "now fails" : "fails (--compile-only would run none)",
                  outcome.Complaint());
  }
  const std::vector<uint32_t>& results = outcome.reply.results;
  if (results == inputs || results == std::vector<uint32_t>(results.size())) return false;
  if (results != probe::Expected(one_block, inputs)) {
    throw Failure("even a {} shader of one block gives wrong results", NameOf(stage));
  }
  return true;
}

Outcome Driver::Run(Job job) {
  if (halted()) throw Failure("the device hung or was lost, so nothing more is sent to it");
  deadline_.Poll();
  if (info_.compile_only) job.inputs.clear();
  if (!worker_) ReplaceWorker();
  Outcome outcome = Send(job);
  if (outcome.Failed() && job.Runs()) stage_in_doubt_ = job.stage;
  if (worker_ && worker_->PeakMegabytes() - peak_at_start_ > kMaxGrowthMb) Refresh();
  return outcome;
}

Outcome Driver::Send(const Job& job) {
  // If the job is cut short by Stopped, the worker dies with this call.
  std::unique_ptr<Child> worker = std::move(worker_);
  const double peak_before = worker->PeakMegabytes();
  std::optional<std::string> answer =
      worker->Exchange(Encode(job), job.Runs() ? OnStop::kFinish : OnStop::kKill);
  const bool began_to_run = answer == kRunAnnouncement;
  if (began_to_run) answer = worker->NextAnswer();
  worker_ = std::move(worker);

  Outcome outcome{.output = worker_->output()};
  if (answer) {
    Json::from_cbor(*answer).get_to(outcome.reply);
    outcome.memory_mb = worker_->PeakMegabytes() - peak_before;
  } else {
    outcome.ending = worker_->Wait();
  }
  if (!outcome.Failed()) return outcome;
  // A hang counts wherever it was, since the worker may have been waiting for the device.
  const bool hung = outcome.ending && outcome.ending->kind == Ending::Kind::kHung;
  outcome.harmful = lock_ && (began_to_run || hung || outcome.reply.device_lost);
  harmed_ |= outcome.harmful;
  Refresh();
  return outcome;
}

void AnnounceRun() { SendToParent(kRunAnnouncement); }

void Serve(const Backend& backend) {
  fcntl(Child::kChannel, F_SETFD, FD_CLOEXEC);  // A program that the driver starts must not pass for us.
  // If the parent is killed, the job in hand may still end. Nobody else would stop one that hangs.
  std::signal(SIGHUP, [](int) { alarm(kOrphanSeconds); });
  prctl(PR_SET_PDEATHSIG, SIGHUP);
  bool opened = false;
  while (const std::optional<std::string> bytes = ReceiveFromParent()) {
    const Json request = Json::from_cbor(*bytes);
    Json answer;
    try {
      answer = opened ? Json(backend.run(request)) : Json(backend.open(request));
      opened = true;
    } catch (const gpu::VulkanError& error) {
      answer = Reply{.error = error.what(), .device_lost = error.result() == VK_ERROR_DEVICE_LOST};
    } catch (const std::exception& error) {
      answer = Reply{.error = error.what()};
    }
    SendToParent(Encode(answer));
  }
}

}  // namespace spvs::tools::fuzz
