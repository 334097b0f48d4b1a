// Decides whether an output may be written, and whose fault it is if SPIRV-Tools complains.
//
// Our checker and verifier must both pass. A complaint is then laid on the input, or on the validator's age,
// only when the validator makes the same complaint of the input, or when it is about the graph of a function
// that we left alone. Any other complaint is a fault of ours.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "cli/options.h"
#include "spirv/module.h"

namespace spvs::cli {

struct Verdict {
  bool input_at_fault = false;
  std::string message;  // The input's fault, or what stood in for SPIRV-Tools; empty if all went as usual.
};

// Throws Failure if the output must not be written.
Verdict JudgeRewrite(const spirv::Module& input, std::span<const uint32_t> output, spv_target_env env,
                     const Options& options);

// The same for a module that is ours from end to end, so that no complaint is excused. `unstructured` is its
// form with bare jumps, and is needed only if options.verifies().
Verdict JudgeTranslation(std::span<const uint32_t> unstructured, std::span<const uint32_t> output,
                         spv_target_env env, const Options& options);

}  // namespace spvs::cli
