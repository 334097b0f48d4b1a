#include "driver-fuzz/driver.h"

#include <sys/prctl.h>

#include <csignal>
#include <thread>

#include "driver-fuzz/json.h"
#include "io/files.h"
#include "probe/form.h"

namespace spvs::tools::fuzz {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, module, entry_point, stage, workgroup_size, inputs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Reply, error, results, compile_ms, statistics)

namespace {

// A worker that has grown by this much is replaced: its peak would hide the next job's, and leaks would add
// up to the cap.
constexpr double kMaxGrowthMb = 48;

constexpr std::chrono::seconds kRetryPause{1};

std::string Encode(const Json& message) { return std::string(AsChars(Json::to_cbor(message))); }

}  // namespace

Driver::Driver(DriverOptions options, const Deadline& deadline)
    : options_(std::move(options)), deadline_(deadline) {
  StartWorker();
}

void Driver::StartWorker() {
  auto worker = std::make_unique<Child>(options_.worker, options_.caps, deadline_);
  const std::optional<std::string> answer = worker->Exchange(Encode(options_.device));
  if (!answer) throw Failure("the driver did not start ({})\n{}", worker->Wait().Name(), worker->output());
  const Json opened = Json::from_cbor(*answer);
  if (opened.contains("error")) throw Failure("{}", opened.at("error").get<std::string>());
  opened.get_to(info_);
  peak_at_start_ = worker->PeakMegabytes();
  worker_ = std::move(worker);
}

// After a hang or a lost device, the GPU may be unusable for a while or for good. Every shader would then
// seem to fail, and shrinking would trade the one that did the harm for an innocent one.
void Driver::ReplaceWorker() {
  for (const double start = deadline_.Elapsed(); !worker_;) {
    try {
      StartWorker();
      if (stage_in_doubt_) RunControl(*stage_in_doubt_);
    } catch (const Failure&) {
      if (deadline_.Elapsed() - start > options_.caps.seconds) throw;
      std::this_thread::sleep_for(kRetryPause);
    }
  }
  stage_in_doubt_.reset();
}

void Driver::RunControl(probe::Stage stage) {
  const probe::Probe one_block{.graph = probe::Graph(1), .stage = stage};
  const Outcome outcome = Send({.module = probe::BuildShader(one_block),
                                .stage = stage,
                                .workgroup_size = one_block.workgroup_size(),
                                .inputs = probe::CountingInputs(probe::kWorkgroupSize)});
  if (outcome.Failed()) {
    throw Failure("even a {} shader of one block now fails: {}", NameOf(stage), outcome.Complaint());
  }
}

Outcome Driver::Run(const Job& job) {
  if (!worker_) ReplaceWorker();
  Outcome outcome = Send(job);
  if (outcome.Failed() && !job.inputs.empty()) stage_in_doubt_ = job.stage;
  if (worker_ && worker_->PeakMegabytes() - peak_at_start_ > kMaxGrowthMb) Refresh();
  return outcome;
}

Outcome Driver::Send(const Job& job) {
  // Unless all goes well, the worker dies with this call.
  std::unique_ptr<Child> worker = std::move(worker_);
  const double peak_before = worker->PeakMegabytes();
  const std::optional<std::string> answer = worker->Exchange(Encode(job));
  Outcome outcome{.output = worker->output()};
  if (!answer) {
    outcome.ending = worker->Wait();
    return outcome;
  }
  Json::from_cbor(*answer).get_to(outcome.reply);
  outcome.memory_mb = worker->PeakMegabytes() - peak_before;
  if (!outcome.Failed()) worker_ = std::move(worker);
  return outcome;
}

void Serve(const Backend& backend) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // Nobody else would stop a hung worker.
  bool opened = false;
  while (const std::optional<std::string> bytes = ReceiveFromParent()) {
    const Json request = Json::from_cbor(*bytes);
    Json answer;
    try {
      answer = opened ? Json(backend.run(request)) : Json(backend.open(request));
      opened = true;
    } catch (const std::exception& error) {
      answer = Reply{.error = error.what()};
    }
    SendToParent(Encode(answer));
  }
}

}  // namespace spvs::tools::fuzz
