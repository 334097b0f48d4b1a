// A worker for the fuzzer with no Vulkan behind it. It interprets probes, and misbehaves as its first
// argument says on any module that has a switch of three cases or more. Further arguments are settings:
//
//   hardware=UUID   It claims to be a GPU.
//   log=FILE        It adds a line when it opens or destroys its device, begins or ends a run, or misbehaves.
//   wreck=FILE      Misbehaving makes this file, and while it is there every job fails.
//   computes=WHAT   Every shader gives "nothing" or "rubbish".
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <deque>
#include <fstream>
#include <iostream>
#include <map>
#include <thread>

#include "driver-fuzz/driver.h"
#include "io/files.h"
#include "probe/interpreter.h"
#include "spirv/module.h"

namespace spvs::tools::fuzz {
namespace {

using namespace std::chrono_literals;

bool HasWideSwitch(const std::vector<uint32_t>& words) {
  spirv::Module module;
  Unwrap(module.Read(words));
  for (const spirv::Block& block : module.blocks()) {
    if (block.target_count > 3) return true;
  }
  return false;
}

void Eat(size_t megabytes) {
  static std::deque<std::string> stomach;
  for (size_t i = 0; i < megabytes; ++i) stomach.emplace_back(size_t{1} << 20, 'x');
}

[[noreturn]] void Crash() {
  std::cerr << "last words\n";
  std::abort();
}

class StandIn {
 public:
  explicit StandIn(const std::vector<std::string>& arguments) : how_(arguments.empty() ? "" : arguments[0]) {
    for (const std::string& argument : arguments) {
      const size_t equals = argument.find('=');
      if (equals != std::string::npos) settings_[argument.substr(0, equals)] = argument.substr(equals + 1);
    }
  }
  StandIn(const StandIn&) = delete;
  StandIn& operator=(const StandIn&) = delete;
  ~StandIn() { Log("destroy"); }

  gpu::DeviceInfo Open(const gpu::DeviceOptions& options) {
    listings_ = options.listings;
    Log("open");
    const std::string& uuid = settings_["hardware"];
    return {.name = "Stand-in", .uuid = uuid, .hardware = !uuid.empty(), .graphics = true};
  }

  Reply Run(const Job& job) {
    if (std::filesystem::exists(settings_["wreck"])) throw Failure("device lost");
    const bool provoked = HasWideSwitch(job.module);
    if (provoked && how_ == "crash") Crash();  // In the compiler, that is.
    Reply reply{.compile_ms = 1, .statistics = {{"Words", static_cast<double>(job.module.size())}}};
    if (listings_) reply.listings = {{"../Final code", "nop\n"}};
    if (job.Runs()) {
      AnnounceRun();
      Log("begin");
    }
    if (!job.inputs.empty()) reply.results = Compute(job);
    if (provoked) Misbehave(job, reply);
    if (job.Runs()) Log("end");
    return reply;
  }

 private:
  void Log(std::string_view event) { std::ofstream(settings_["log"], std::ios::app) << event << '\n'; }

  std::vector<uint32_t> Compute(const Job& job) {
    if (settings_["computes"] == "nothing") return job.inputs;
    if (settings_["computes"] == "rubbish") return std::vector<uint32_t>(job.inputs.size(), 7);
    return probe::Interpret(job.module, job.inputs);
  }

  void Misbehave(const Job& job, Reply& reply) {
    ++times_;
    Log("misbehave");
    if (!settings_["wreck"].empty()) WriteFile(settings_["wreck"], "");
    if (how_ == "wrong" || (how_ == "wrong-later" && times_ == 2) || how_ == "wrong-then-error") {
      reply.results.back() ^= 1;
    }
    if (how_ == "slow" || (how_ == "slow-later" && times_ > 1)) reply.compile_ms = 1000;
    if (how_ == "long") std::this_thread::sleep_for(700ms);
    if (how_ == "greedy") Eat(100);
    if (how_ == "error" || (how_ == "wrong-then-error" && times_ == 2)) throw Failure("device lost");
    if (how_ == "crash-in-run" && job.Runs()) Crash();
    if (how_ == "glutton") Eat(1000);
    if (how_ == "stuck") OutliveTheKill();
    while (how_ == "hang" || how_ == "glutton" || how_ == "stuck") pause();
  }

  // No process can make itself unkillable, so a copy outside the process group plays that part, for as long
  // as the log is there.
  void OutliveTheKill() {
    if (fork() != 0) return;
    setsid();
    for (int i = 0; i < 3000 && std::filesystem::exists(settings_["log"]); ++i)
      std::this_thread::sleep_for(20ms);
    _exit(0);
  }

  std::string how_;
  std::map<std::string, std::string> settings_;
  bool listings_ = false;
  int times_ = 0;
};

}  // namespace
}  // namespace spvs::tools::fuzz

int main(int argc, char** argv) {
  spvs::tools::fuzz::StandIn stand_in({argv + 1, argv + argc});
  spvs::tools::fuzz::Serve({.open = [&](const auto& options) { return stand_in.Open(options); },
                            .run = [&](const auto& job) { return stand_in.Run(job); }});
}
