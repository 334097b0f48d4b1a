#pragma once

#include <cstdlib>

#include "gpu/device.h"

namespace spvs::test {

inline constexpr const char* kNoTrustedDevice =
    "SPVS_TEST_ICD does not name the manifest of a driver to trust";

// A test program may change these before its first test.
inline tools::gpu::DeviceOptions& TrustedDeviceOptions() {
  static tools::gpu::DeviceOptions options;
  return options;
}

// The device whose results tests believe, or null.
inline const tools::gpu::Device* TrustedDevice() {
  const char* manifest = std::getenv("SPVS_TEST_ICD");
  if (!manifest || !*manifest) return nullptr;
  TrustedDeviceOptions().driver_manifest = manifest;
  // Never destroyed: drivers' own exit handlers may already have run by then.
  static const auto* const device = new tools::gpu::Device(TrustedDeviceOptions());
  return device;
}

}  // namespace spvs::test
