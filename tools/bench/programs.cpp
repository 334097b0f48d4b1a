#include "bench/programs.h"

#include <sys/resource.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>

#include "io/files.h"
#include "io/load_module.h"
#include "io/temporary_folder.h"
#include "io/text.h"

namespace spvs::tools::bench {
namespace {

namespace fs = std::filesystem;

// A structurizer that is lost in a graph may grow it without end.
constexpr const char* kPeerLimits = "ulimit -c 0; ulimit -t 2; ulimit -v 4000000";

double ChildrenCpuMicroseconds() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>((usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1'000'000 +
                             usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

}  // namespace

CommandResult RunShell(const std::string& command) {
  const double cpu_before = ChildrenCpuMicroseconds();
  const auto start = std::chrono::steady_clock::now();
  FILE* const pipe = popen(command.c_str(), "r");
  if (pipe == nullptr) throw Failure("cannot run {}", command);
  CommandResult result;
  for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) result.output += static_cast<char>(letter);
  result.succeeded = pclose(pipe) == 0;
  result.wall_us =
      std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
  result.cpu_us = ChildrenCpuMicroseconds() - cpu_before;
  return result;
}

std::optional<PeerResult> RunPeer(const std::string& command, const std::string& input_name,
                                  const Words& input) {
  const TemporaryFolder folder;
  WriteFile(folder.path() / input_name, input);
  const fs::path output = folder.path() / "output";
  const CommandResult run =
      RunShell(fmt::format("exec 2>/dev/null; {}; {} {} {}", kPeerLimits, command,
                           ShellWord((folder.path() / input_name).string()), ShellWord(output.string())));
  if (!run.succeeded) return std::nullopt;
  const double seconds = std::strtod(run.output.c_str(), nullptr);
  if (!(seconds > 0)) throw Failure("the peer {} printed no time for {}", command, input_name);
  return PeerResult{seconds * 1e6, LoadModule(output)};
}

}  // namespace spvs::tools::bench
