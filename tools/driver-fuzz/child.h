// A process that may crash, hang or eat memory without harm to ours.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "driver-fuzz/descriptor.h"
#include "driver-fuzz/stop.h"

namespace spvs::tools::fuzz {

struct Caps {
  // For one exchange. Time counts while the child computes or sleeps, but not while it waits for a core, so a
  // loaded machine makes nothing look hung.
  double seconds = 10;
  uint32_t megabytes = 2048;
};

struct Ending {
  enum class Kind : uint8_t { kExited, kSignalled, kHung, kOutOfMemory };

  Kind kind = Kind::kExited;
  int code = 0;  // The exit status or the signal.

  bool operator==(const Ending&) const = default;
  // Such as "SIGSEGV" or "exit-3".
  std::string Name() const;
};

// What becomes of a child that is at work when the deadline passes or the user interrupts.
enum class OnStop : uint8_t {
  kKill,    // The call throws Stopped.
  kFinish,  // It may be using a GPU, so only its caps end it.
};

class Child {
 public:
  // The descriptor on which a child finds its end of the channel. Each message is its size and its bytes.
  static constexpr int kChannel = 3;

  // Throws Failure if the program cannot be started.
  Child(const std::vector<std::string>& command, const Caps& caps, const Deadline& deadline);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  // Kills it, and all that it has started.
  ~Child();

  // Sends a message and waits for the answer. Nothing if the child ended instead.
  std::optional<std::string> Exchange(std::string_view message, OnStop on_stop = OnStop::kKill);
  // Waits for a further answer to the same message, in what is left of its time.
  std::optional<std::string> NextAnswer();
  Ending Wait(OnStop on_stop = OnStop::kKill);
  // Hangs up, and lets it end by itself within its caps. False if it is stuck: even after being killed, it or
  // a process that it shared the channel with is still there.
  bool Close();

  // The end of what it printed during the last call.
  const std::string& output() const { return output_; }
  double PeakMegabytes() const;

 private:
  void StartClock(OnStop on_stop);
  // Moves whatever bytes can move, for one tick at most, and enforces the caps.
  void Step();
  void EnforceCaps();
  void Reap(std::optional<Ending::Kind> reason);
  bool WaitUntil(const std::function<bool()>& done) const;

  Caps caps_;
  const Deadline& deadline_;
  pid_t process_ = 0;
  Descriptor channel_;
  Descriptor printed_;
  std::string unsent_;
  std::string received_;
  std::string output_;
  std::optional<Ending> ending_;
  bool reaped_ = false;
  OnStop on_stop_ = OnStop::kKill;
  double cpu_at_start_ = 0;
  double asleep_ = 0;
  double last_check_ = 0;
};

// The child's side of Exchange. Nothing means that the parent has gone.
std::optional<std::string> ReceiveFromParent();
void SendToParent(std::string_view message);

}  // namespace spvs::tools::fuzz
