#pragma once

#include <filesystem>

#include "driver-fuzz/descriptor.h"
#include "gpu/device.h"

namespace spvs::tools::fuzz {

// Keeps other runs of this program, by any user, off a device. Children inherit the lock, so a worker that is
// stuck holds it even after we have gone.
class DeviceLock {
 public:
  // Throws Failure if the lock is held.
  explicit DeviceLock(const gpu::DeviceInfo& device);

  static std::filesystem::path PathFor(const gpu::DeviceInfo& device);

 private:
  Descriptor file_;
};

}  // namespace spvs::tools::fuzz
