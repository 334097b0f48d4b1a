#include "driver-fuzz/child.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>

#include "driver-fuzz/usage.h"
#include "io/failure.h"

namespace spvs::tools::fuzz {
namespace {

constexpr int kTickMs = 10;
constexpr double kTick = kTickMs / 1000.0;
constexpr size_t kOutputKept = size_t{1} << 20;

std::string Frame(std::string_view message) {
  const auto size = static_cast<uint32_t>(message.size());
  return std::string(reinterpret_cast<const char*>(&size), sizeof size).append(message);
}

std::optional<std::string> TakeFrame(std::string& bytes) {
  uint32_t size = 0;
  if (bytes.size() < sizeof size) return std::nullopt;
  std::memcpy(&size, bytes.data(), sizeof size);
  if (bytes.size() - sizeof size < size) return std::nullopt;
  std::string message = bytes.substr(sizeof size, size);
  bytes.erase(0, sizeof size + size);
  return message;
}

// Returns as recv does.
ssize_t Receive(int socket, std::string& bytes, int flags) {
  char buffer[1 << 16];
  const ssize_t count = recv(socket, buffer, sizeof buffer, flags);
  if (count > 0) bytes.append(buffer, count);
  return count;
}

// Takes what has come, without waiting. A peer that ends with our message unread resets the connection.
bool HasHungUp(int socket, std::string& bytes) {
  const ssize_t count = Receive(socket, bytes, MSG_DONTWAIT);
  return count == 0 || (count < 0 && errno == ECONNRESET);
}

// In a process group of its own, the child is spared the user's Ctrl-C and can be killed with its offspring.
pid_t Spawn(std::vector<std::string> command, int channel, int printed) {
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, printed, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, printed, STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&files, channel, Child::kChannel);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  sigset_t all_signals;
  sigfillset(&all_signals);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &all_signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  pid_t process = 0;
  const int error = posix_spawnp(&process, arguments[0], &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw Failure("cannot run {}: {}", command[0], std::strerror(error));
  return process;
}

}  // namespace

std::string Ending::Name() const {
  if (kind == Kind::kHung) return "hang";
  if (kind == Kind::kOutOfMemory) return "out-of-memory";
  if (kind == Kind::kExited) return fmt::format("exit-{}", code);
  const char* const name = sigabbrev_np(code);
  return name ? fmt::format("SIG{}", name) : fmt::format("signal-{}", code);
}

Child::Child(const std::vector<std::string>& command, const Caps& caps, const Deadline& deadline)
    : caps_(caps), deadline_(deadline) {
  int channel[2];
  int printed[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) != 0 || pipe2(printed, O_CLOEXEC) != 0) {
    throw Failure("cannot connect to a child process: {}", std::strerror(errno));
  }
  Descriptor their_channel;
  Descriptor their_printed;
  channel_.Reset(channel[0]);
  printed_.Reset(printed[0]);
  their_channel.Reset(channel[1]);
  their_printed.Reset(printed[1]);
  fcntl(printed_.get(), F_SETFL, O_NONBLOCK);
  process_ = Spawn(command, their_channel.get(), their_printed.get());

  // Thousands of crashes must not fill the disk, and if memory runs out between two ticks, the child goes.
  const rlimit no_core{};
  prlimit(process_, RLIMIT_CORE, &no_core, nullptr);
  std::ofstream(fmt::format("/proc/{}/oom_score_adj", process_)) << 1000;
}

Child::~Child() {
  if (!ending_) Reap(std::nullopt);
}

std::optional<std::string> Child::Exchange(std::string_view message, OnStop on_stop) {
  StartClock(on_stop);
  unsent_ = Frame(message);
  return NextAnswer();
}

std::optional<std::string> Child::NextAnswer() {
  for (;; Step()) {
    std::optional<std::string> answer = TakeFrame(received_);
    if (answer || ending_) return answer;
  }
}

Ending Child::Wait(OnStop on_stop) {
  if (!ending_) StartClock(on_stop);
  while (!ending_) Step();
  return *ending_;
}

bool Child::Close() {
  shutdown(channel_.get(), SHUT_WR);
  Wait(OnStop::kFinish);
  return reaped_ && WaitUntil([&] { return channel_.get() < 0 || HasHungUp(channel_.get(), received_); });
}

double Child::PeakMegabytes() const { return MeasureUsage(process_).peak_mb; }

void Child::StartClock(OnStop on_stop) {
  on_stop_ = on_stop;
  output_.clear();
  cpu_at_start_ = MeasureUsage(process_).cpu_seconds;
  asleep_ = 0;
  last_check_ = deadline_.Elapsed();
}

void Child::Step() {
  if (on_stop_ == OnStop::kKill) deadline_.Poll();
  pollfd ends[] = {{channel_.get(), static_cast<short>(POLLIN | (unsent_.empty() ? 0 : POLLOUT))},
                   {printed_.get(), POLLIN}};
  // A child that has closed both is about to end, which would otherwise be noticed a whole tick later.
  poll(ends, std::size(ends), channel_.get() < 0 && printed_.get() < 0 ? 1 : kTickMs);

  // Look for an end before reading, so that a child's last words are not lost.
  siginfo_t state{};
  waitid(P_PID, process_, &state, WEXITED | WNOHANG | WNOWAIT);

  const ssize_t sent = send(channel_.get(), unsent_.data(), unsent_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  unsent_.erase(0, std::max<ssize_t>(sent, 0));
  if (HasHungUp(channel_.get(), received_)) channel_.Reset();
  char buffer[1 << 16];  // As much as a pipe holds.
  const ssize_t printed = read(printed_.get(), buffer, sizeof buffer);
  if (printed == 0) printed_.Reset();
  output_.append(buffer, std::max<ssize_t>(printed, 0));
  if (output_.size() > 2 * kOutputKept) output_.erase(0, output_.size() - kOutputKept);

  if (state.si_pid != 0) return Reap(std::nullopt);
  if (deadline_.Elapsed() - last_check_ >= kTick) EnforceCaps();
}

// Memory is watched and not limited, because drivers reserve far more address space than they use.
void Child::EnforceCaps() {
  const Usage usage = MeasureUsage(process_);
  const double now = deadline_.Elapsed();
  // A long gap between two looks means that we were not running, and says nothing of the child.
  if (!usage.busy) asleep_ += std::min(now - last_check_, 3 * kTick);
  last_check_ = now;
  if (usage.resident_mb > caps_.megabytes) return Reap(Ending::Kind::kOutOfMemory);
  if (usage.cpu_seconds - cpu_at_start_ + asleep_ > caps_.seconds) Reap(Ending::Kind::kHung);
}

// A process that is stuck in the kernel's half of a driver may never die, and must not hold us. One that only
// waits for a core gets longer.
bool Child::WaitUntil(const std::function<bool()>& done) const {
  constexpr int kPatienceMs = 1000;
  constexpr int kPatienceWhileBusyMs = 30'000;
  for (int ms = 0; !done(); ++ms) {
    if (ms > kPatienceMs && (reaped_ || ms > kPatienceWhileBusyMs || !MeasureUsage(process_).busy))
      return done();
    poll(nullptr, 0, 1);
  }
  return true;
}

void Child::Reap(std::optional<Ending::Kind> reason) {
  kill(-process_, SIGKILL);
  int status = 0;
  reaped_ = WaitUntil([&] { return waitpid(process_, &status, WNOHANG) != 0; });
  if (reason) {
    ending_ = {*reason};
  } else if (WIFSIGNALED(status)) {
    ending_ = {Ending::Kind::kSignalled, WTERMSIG(status)};
  } else {
    ending_ = {Ending::Kind::kExited, WEXITSTATUS(status)};
  }
}

std::optional<std::string> ReceiveFromParent() {
  for (std::string bytes; Receive(Child::kChannel, bytes, 0) > 0;) {
    if (std::optional<std::string> message = TakeFrame(bytes)) return message;
  }
  return std::nullopt;
}

void SendToParent(std::string_view message) {
  const std::string frame = Frame(message);
  for (std::string_view left = frame; !left.empty();) {
    const ssize_t sent = send(Child::kChannel, left.data(), left.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno == EPIPE) return;  // The parent has gone, as the next ReceiveFromParent will say.
    if (sent < 0) throw Failure("cannot answer the parent process: {}", std::strerror(errno));
    left.remove_prefix(sent);
  }
}

}  // namespace spvs::tools::fuzz
