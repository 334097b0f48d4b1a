#include "fuzz/driver.h"

#include <sys/prctl.h>

#include <csignal>

#include "common/files.h"
#include "fuzz/json.h"

namespace spvs::tools::fuzz {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, module, entry_point, stage, workgroup_size, inputs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Reply, error, results, compile_ms, statistics)

namespace {

// A worker that has grown by this much is replaced: its peak would hide the next job's, and leaks would add
// up to the cap.
constexpr double kMaxGrowthMb = 48;

std::string Encode(const Json& message) { return std::string(AsChars(Json::to_cbor(message))); }

}  // namespace

Driver::Driver(DriverOptions options, const Deadline& deadline)
    : options_(std::move(options)), deadline_(deadline) {
  StartWorker();
}

void Driver::StartWorker() {
  worker_ = std::make_unique<Child>(options_.worker, options_.caps, deadline_);
  const std::optional<std::string> answer = worker_->Exchange(Encode(options_.device));
  if (!answer) throw Failure("the driver did not start ({})\n{}", worker_->Wait().Name(), worker_->output());
  const Json opened = Json::from_cbor(*answer);
  if (opened.contains("error")) throw Failure("{}", opened.at("error").get<std::string>());
  opened.get_to(info_);
  peak_at_start_ = worker_->PeakMegabytes();
}

Outcome Driver::Run(const Job& job) {
  if (!worker_) StartWorker();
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
  const double peak = worker->PeakMegabytes();
  outcome.memory_mb = peak - peak_before;
  if (outcome.reply.error.empty() && peak - peak_at_start_ < kMaxGrowthMb) worker_ = std::move(worker);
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
