#include "driver-fuzz/device_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstring>

#include "driver-fuzz/child.h"
#include "io/files.h"

namespace spvs::tools::fuzz {

// TMPDIR is not used, because it differs between users and between sessions.
std::filesystem::path DeviceLock::PathFor(const gpu::DeviceInfo& device) {
  return fmt::format("/tmp/spv-structurize-fuzz-{}.lock", device.uuid);
}

DeviceLock::DeviceLock(const gpu::DeviceInfo& device) {
  const std::filesystem::path path = PathFor(device);
  constexpr int kFlags = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
  constexpr mode_t kReadableByAll = 0444;
  Descriptor opened;
  opened.Reset(open(path.c_str(), kFlags | O_CREAT | O_EXCL, kReadableByAll));
  if (opened.get() >= 0) {
    fchmod(opened.get(), kReadableByAll);  // Whatever the umask says.
  } else if (errno == EEXIST) {
    opened.Reset(open(path.c_str(), kFlags));  // In /tmp, Linux may refuse O_CREAT on another user's file.
  }
  if (opened.get() < 0) throw FileFailure(path, std::strerror(errno));

  // This copy stays open in children, clear of the descriptors that they are given.
  file_.Reset(fcntl(opened.get(), F_DUPFD, Child::kChannel + 1));
  if (flock(file_.get(), LOCK_EX | LOCK_NB) == 0) return;
  if (errno != EWOULDBLOCK) throw FileFailure(path, std::strerror(errno));
  throw Failure("{} is in use by another run, or by a stuck process of an earlier one, which holds {}",
                device.name, path.string());
}

}  // namespace spvs::tools::fuzz
