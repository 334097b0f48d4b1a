// A process that may crash, hang or eat memory without harm to ours.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

  // Sends a message and waits for the answer. Nothing if the child ended instead. Throws Stopped.
  std::optional<std::string> Exchange(std::string_view message);
  // Throws Stopped.
  Ending Wait();

  // The end of what it printed during the last call.
  const std::string& output() const { return output_; }
  double PeakMegabytes() const;

 private:
  class Descriptor {
   public:
    Descriptor() = default;
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { Reset(); }
    void Reset(int number = -1);
    int get() const { return number_; }

   private:
    int number_ = -1;
  };

  void StartClock();
  // Moves whatever bytes can move, for one tick at most, and enforces the caps.
  void Step();
  void EnforceCaps();
  void Reap(std::optional<Ending::Kind> reason);

  Caps caps_;
  const Deadline& deadline_;
  pid_t process_ = 0;
  Descriptor channel_;
  Descriptor printed_;
  std::string unsent_;
  std::string received_;
  std::string output_;
  std::optional<Ending> ending_;
  double cpu_at_start_ = 0;
  double asleep_ = 0;
  double last_check_ = 0;
};

// The child's side of Exchange. Nothing means that the parent has gone.
std::optional<std::string> ReceiveFromParent();
void SendToParent(std::string_view message);

}  // namespace spvs::tools::fuzz
