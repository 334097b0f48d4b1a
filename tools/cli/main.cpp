#include <csignal>
#include <exception>

#include "cli/options.h"
#include "cli/reporter.h"
#include "cli/run.h"

int main(int argc, char** argv) try {
#ifndef _WIN32
  // A closed pipe or a file-size limit should fail the write, not end the program halfway through a batch.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  const std::optional<spvs::cli::Options> options = spvs::cli::ParseOptions(argc, argv);
  return options ? spvs::cli::Run(*options) : spvs::cli::kSuccess;
} catch (const std::exception& error) {
  spvs::cli::PrintMessage("error", error.what());
  return spvs::cli::kFailure;
}
