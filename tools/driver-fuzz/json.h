// The JSON form of what is sent to workers or kept with findings.
#pragma once

#include <nlohmann/json.hpp>

#include "driver-fuzz/driver.h"

namespace spvs::tools::gpu {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Extension, name, features, core_since)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceOptions, device, driver_manifest, extensions, robust_buffers,
                                   listings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceInfo, name, driver, driver_version, api_version, vendor_id,
                                   device_id, uuid, hardware, is_lavapipe, compile_only, graphics, statistics,
                                   maximal_reconvergence, ballot_lanes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Statistic, name, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Listing, name, text)

}  // namespace spvs::tools::gpu

namespace spvs::tools::fuzz {

using Json = nlohmann::json;

// Drivers and file names need not keep to UTF-8.
inline std::string Print(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace spvs::tools::fuzz
