// The encoders of ALU and fetch statements. They take no field position from the decoder, so each checks the
// other. Faults are left in the statements.
#pragma once

#include <array>
#include <cstdint>

#include "text/statement.h"

namespace spvs::xenos::assembly {

using Slot = std::array<uint32_t, 3>;

bool IsFetch(const Statement& statement);
Slot EncodeFetch(Statement& statement);

enum class Rules : uint8_t {
  kStrict,
  // For generated tests. Surplus sources fill unused fields, and constants that ask for different flags all
  // get the union of them.
  kLax,
};

// `paired` is the statement that starts with `+`, or null.
Slot EncodeAlu(Statement& statement, Statement* paired, Rules rules);

}  // namespace spvs::xenos::assembly
