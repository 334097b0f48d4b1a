// Judges the instructions that a rewrite runs a second time, in place of carrying their results.
#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>
#include <utility>

#include "check/verify/rewrite.h"
#include "spirv/effects.h"

namespace spvs::check {

class RepeatJudge {
 public:
  explicit RepeatJudge(const Rewrite& rewrite)
      : rewrite_(rewrite), effects_before_(rewrite.before.module()), effects_after_(rewrite.after.module()) {}

  // Whether an added instruction is of a kind that may be a repeat, and has no effect.
  bool IsHarmless(Instruction added);

  // Whether an instruction of the input, given the same operands, is sure to have its latest result again at
  // the word `offset` of the output's `block`.
  bool GivesSameResult(Instruction original, uint32_t block, uint32_t offset);

 private:
  bool IsPathFreeOfWrites(uint32_t home, uint32_t block);
  uint32_t LastWriteBefore(uint32_t block);
  uint32_t FirstWriteAfter(uint32_t block);

  const Rewrite& rewrite_;
  spirv::Effects effects_before_;
  spirv::Effects effects_after_;
  // These hold the answers of the three private functions.
  std::map<std::pair<uint32_t, uint32_t>, bool> free_paths_;
  std::unordered_map<uint32_t, uint32_t> last_writes_;
  std::unordered_map<uint32_t, uint32_t> first_writes_;
};

}  // namespace spvs::check
