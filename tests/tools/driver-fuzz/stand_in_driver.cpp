// A worker for the fuzzer with no Vulkan behind it. It interprets probes, and misbehaves as its argument says
// on any module that has a switch of three cases or more. A second argument names a file that stands for a
// wrecked GPU: misbehaving makes it, and while it is there every job fails.
#include <unistd.h>

#include <csignal>
#include <deque>
#include <iostream>

#include "driver-fuzz/driver.h"
#include "io/files.h"
#include "probe/interpreter.h"
#include "spirv/module.h"

namespace spvs::tools::fuzz {
namespace {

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

void Misbehave(std::string_view how, Reply& reply) {
  static int times = 0;
  ++times;
  if (how == "wrong") reply.results.back() ^= 1;
  if (how == "wrong-later" && times == 2) reply.results.back() ^= 1;
  if (how == "slow") reply.compile_ms = 1000;
  if (how == "slow-later" && times > 1) reply.compile_ms = 1000;
  if (how == "greedy") Eat(100);
  if (how == "error") throw Failure("device lost");
  if (how == "crash") {
    std::cerr << "last words\n";
    std::raise(SIGABRT);
  }
  if (how == "glutton") Eat(1000);
  while (how == "hang" || how == "glutton") pause();
}

Reply Run(const Job& job, std::string_view how, const std::filesystem::path& wreck) {
  if (std::filesystem::exists(wreck)) throw Failure("device lost");
  Reply reply{.compile_ms = 1, .statistics = {{"Words", static_cast<double>(job.module.size())}}};
  if (!job.inputs.empty()) reply.results = probe::Interpret(job.module, job.inputs);
  if (!HasWideSwitch(job.module)) return reply;
  if (!wreck.empty()) WriteFile(wreck, "");
  Misbehave(how, reply);
  return reply;
}

Backend StandIn(std::string_view how, const char* wreck) {
  return {
      .open = [](const gpu::DeviceOptions&) { return gpu::DeviceInfo{.name = "Stand-in", .graphics = true}; },
      .run = [=](const Job& job) { return Run(job, how, wreck); }};
}

}  // namespace
}  // namespace spvs::tools::fuzz

int main(int argc, char** argv) {
  spvs::tools::fuzz::Serve(spvs::tools::fuzz::StandIn(argc > 1 ? argv[1] : "", argc > 2 ? argv[2] : ""));
}
