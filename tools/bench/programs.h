// Running other programs: peers, and this project's own.
#pragma once

#include <optional>
#include <string>

#include "bench/inputs.h"

namespace spvs::tools::bench {

struct CommandResult {
  bool succeeded = false;
  std::string output;  // Standard output.
  double cpu_us = 0;
  double wall_us = 0;
};

CommandResult RunShell(const std::string& command);

struct PeerResult {
  double microseconds = 0;
  Words words;
};

// A peer is a shell command that takes two more arguments, INPUT and OUTPUT. It writes SPIR-V to OUTPUT and
// prints the CPU seconds that one warm run of its work takes. Nothing if it fails, crashes or hangs.
std::optional<PeerResult> RunPeer(const std::string& command, const std::string& input_name,
                                  const Words& input);

}  // namespace spvs::tools::bench
