#include "text/layout.h"

#include <algorithm>
#include <map>

namespace spvs::xenos::assembly {
namespace {

bool StatedSlotsFit(const std::vector<Exec>& execs, size_t flow_slots) {
  std::map<size_t, Slot> contents;
  // The control flow ends at the lowest slot that an exec names, and an empty exec can name any.
  bool ends_flow = false;
  for (const auto& [flow_index, instructions] : execs) {
    const size_t first = instructions.empty() ? flow_slots : instructions.front().stated_slot.value_or(0);
    if (first < flow_slots || first >= kAddressableSlots) return false;
    ends_flow |= first == flow_slots;
    for (size_t i = 0; i < instructions.size(); ++i) {
      const auto& [words, stated_slot] = instructions[i];
      if (stated_slot != first + i || contents.emplace(first + i, words).first->second != words) return false;
    }
  }
  // A few lines must not ask for thousands of empty slots, or a log of them would exhaust memory.
  constexpr size_t kSpareSlots = 64;
  return ends_flow &&
         (contents.empty() || contents.rbegin()->first < flow_slots + 2 * contents.size() + kSpareSlots);
}

}  // namespace

std::vector<uint32_t> LayOut(std::vector<uint64_t> flow, const std::vector<Exec>& execs) {
  const size_t flow_slots = flow.size() / 2;
  const bool as_stated = StatedSlotsFit(execs, flow_slots);
  std::vector<uint32_t> words(3 * flow_slots);
  for (const auto& [flow_index, instructions] : execs) {
    size_t slot = words.size() / 3;
    if (as_stated) slot = instructions.empty() ? flow_slots : instructions.front().stated_slot.value_or(0);
    flow[flow_index] |= slot;
    words.resize(std::max(words.size(), 3 * (slot + instructions.size())));
    for (const EncodedInstruction& instruction : instructions) {
      std::ranges::copy(instruction.words, &words[3 * slot++]);
    }
  }
  for (size_t slot = 0; slot < flow_slots; ++slot) {
    const uint64_t low = flow[2 * slot];
    const uint64_t high = flow[2 * slot + 1];
    words[3 * slot] = static_cast<uint32_t>(low);
    words[3 * slot + 1] = static_cast<uint32_t>(low >> 32 | high << 16);
    words[3 * slot + 2] = static_cast<uint32_t>(high >> 16);
  }
  return words;
}

}  // namespace spvs::xenos::assembly
