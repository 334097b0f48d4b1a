#include "driver-fuzz/stop.h"

#include <csignal>

namespace spvs::tools::fuzz {
namespace {

volatile std::sig_atomic_t interrupted = 0;

}  // namespace

void CatchInterrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, [](int) { interrupted = 1; });
}

void Deadline::Poll() const {
  if (interrupted || (limit_ && Elapsed() >= *limit_)) throw Stopped{};
}

}  // namespace spvs::tools::fuzz
