#include <exception>
#include <new>

#include "cli/options.h"
#include "cli/process.h"
#include "cli/reporter.h"
#include "cli/run.h"

int main(int argc, char** argv) try {
  spvs::cli::PrepareProcess();
  const std::optional<spvs::cli::Options> options = spvs::cli::ParseOptions(argc, argv);
  return options ? spvs::cli::Run(*options) : spvs::cli::kSuccess;
} catch (const std::bad_alloc&) {
  spvs::cli::PrintMessage("error", "out of memory");
  return spvs::cli::kFailure;
} catch (const std::exception& error) {
  spvs::cli::PrintMessage("error", error.what());
  return spvs::cli::kFailure;
}
