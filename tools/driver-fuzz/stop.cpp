#include "driver-fuzz/stop.h"

#include <csignal>

namespace spvs::tools::fuzz {
namespace {

std::atomic<bool> interrupted = false;

}  // namespace

void CatchInterrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, [](int) { interrupted = true; });
}

void Deadline::Poll() const {
  if (interrupted || expired_ || (limit_ && Elapsed() >= *limit_)) throw Stopped{};
}

}  // namespace spvs::tools::fuzz
