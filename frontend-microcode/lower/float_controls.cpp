#include "lower/float_controls.h"

namespace spvs::xenos {

void DeclareFloatControls(Context& context) {
  Module& module = context.module;
  if (!context.key.legacy_arithmetic) return;
  const auto control = [&](bool is_available, spv::Capability capability, spv::ExecutionMode mode) {
    if (!is_available) return;
    module.Capability(capability);
    module.ExtensionBefore(0x10400, "SPV_KHR_float_controls");
    module.ExecutionMode(mode, 32);
  };
  const Features& features = context.key.features;
  control(features.signed_zero_inf_nan_preserve, spv::Capability::SignedZeroInfNanPreserve,
          spv::ExecutionMode::SignedZeroInfNanPreserve);
  control(features.denorm_flush_to_zero, spv::Capability::DenormFlushToZero,
          spv::ExecutionMode::DenormFlushToZero);
  const bool device_truncates = context.key.round_toward_zero && features.rounding_mode_rtz;
  control(device_truncates, spv::Capability::RoundingModeRTZ, spv::ExecutionMode::RoundingModeRTZ);
  control(features.rounding_mode_rte && !device_truncates, spv::Capability::RoundingModeRTE,
          spv::ExecutionMode::RoundingModeRTE);
}

}  // namespace spvs::xenos
