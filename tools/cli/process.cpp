#include "cli/process.h"

#include <csignal>
#include <cstdio>
#include <mutex>
#include <system_error>
#include <thread>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace spvs::cli {
namespace {

struct Interruption {
  std::mutex mutex;
  std::function<void()> last_words;
};

// It is never destroyed, because a signal may come while the program exits.
Interruption& TheInterruption() {
  static Interruption* const interruption = new Interruption;
  return *interruption;
}

void EndBy(int signal) {
  // The lock stays, so that the main thread cannot exit meanwhile as if all had gone well.
  TheInterruption().mutex.lock();
  if (TheInterruption().last_words) TheInterruption().last_words();
  std::raise(signal);
}

#ifndef _WIN32

// A closed descriptor would go to the next file that is opened, which would then receive our messages. Each
// gets /dev/null, opened the wrong way round, so that using it fails just as before.
void OccupyStandardDescriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) != -1) continue;
    if (open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY) == -1) {
      throw std::system_error(errno, std::generic_category(), "a standard stream is closed, and /dev/null");
    }
  }
}

void AwaitSignal(sigset_t signals) {
  constexpr unsigned kPatienceInSeconds = 5;  // The last words may wait for a pipe that nobody reads.
  int signal = 0;
  sigwait(&signals, &signal);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  alarm(kPatienceInSeconds);
  EndBy(signal);
}

void WatchForSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // One that the caller has us ignore, as nohup does, stays ignored.
    struct sigaction inherited{};
    sigaction(signal, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaddset(&signals, signal);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  try {
    std::thread(AwaitSignal, signals).detach();
  } catch (const std::system_error&) {
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);  // The work can be done without a thread to spare.
  }
}

#endif

}  // namespace

void PrepareProcess() {
#ifdef _WIN32
  std::signal(SIGINT, EndBy);  // Windows runs the handler on a new thread, and restores the default first.
#else
  OccupyStandardDescriptors();
  // A closed pipe or a file-size limit should fail the write, not end the program halfway through a batch.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  WatchForSignals();
#endif
}

bool StandardErrorIsTerminal() { return isatty(fileno(stderr)) != 0; }

OnInterrupt::OnInterrupt(std::function<void()> last_words) {
  const std::lock_guard lock(TheInterruption().mutex);
  TheInterruption().last_words = std::move(last_words);
}

OnInterrupt::~OnInterrupt() {
  const std::lock_guard lock(TheInterruption().mutex);
  TheInterruption().last_words = nullptr;
}

}  // namespace spvs::cli
