// The program's dealings with descriptors and signals, which differ between POSIX and Windows.
#pragma once

#include <functional>

namespace spvs::cli {

// Must come before any file is opened or thread is started.
void PrepareProcess();

bool StandardErrorIsTerminal();

// While this lives, Ctrl-C or a request to terminate runs `last_words` on a thread of its own, and then ends
// the program as the signal would have. A second Ctrl-C ends it at once. There may be only one at a time.
class OnInterrupt {
 public:
  explicit OnInterrupt(std::function<void()> last_words);
  OnInterrupt(const OnInterrupt&) = delete;
  OnInterrupt& operator=(const OnInterrupt&) = delete;
  ~OnInterrupt();
};

}  // namespace spvs::cli
