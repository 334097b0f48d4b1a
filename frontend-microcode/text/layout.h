// Places assembled control flow and instructions in slots.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "text/encode.h"

namespace spvs::xenos::assembly {

struct EncodedInstruction {
  Slot words{};
  std::optional<uint32_t> stated_slot;
};

struct Exec {
  size_t flow_index = 0;
  std::vector<EncodedInstruction> instructions;
};

// `flow` has an even length, and its execs lack their addresses. Instructions get the slots that the listing
// states if those make a whole program, and otherwise, as after an edit by hand, they follow each other.
std::vector<uint32_t> LayOut(std::vector<uint64_t> flow, const std::vector<Exec>& execs);

// An exec's address has 12 bits.
inline constexpr size_t kAddressableSlots = 1 << 12;

}  // namespace spvs::xenos::assembly
