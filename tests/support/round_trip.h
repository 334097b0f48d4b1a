// Structurizing with every check that we have.
#pragma once

#include <string>

#include "api/tuning.h"
#include "support/module_edits.h"

namespace spvs::test {

enum class Validator : uint8_t { kSpirvTools, kNone };

// Throws unless the output passes the checker, the verifier and `validator`, and is left alone by a second
// run.
Words CheckedStructurize(const Words& input, Validator validator = Validator::kSpirvTools,
                         const Tuning& tuning = {});

// kNone if SPIRV-Tools refuses even `original`, as it does where it is much older or newer than the compiler.
Validator ValidatorFor(const Words& original);

// The message of a Status or Result; empty on success.
template <typename Outcome>
std::string Complaint(const Outcome& outcome) {
  return outcome ? "" : outcome.error().message;
}

}  // namespace spvs::test
