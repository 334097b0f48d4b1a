// The control-flow graph of a program, with calls expanded, stacks resolved and predicates made branches.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "decode/program.h"

namespace spvs::xenos {

inline constexpr uint32_t kNoBlock = UINT32_MAX;

// What liveness found to be needed of a step.
struct Demand {
  LaneMask vector_lanes = 0;  // Of a fetch's destination too.
  LaneMask scalar_lanes = 0;
  bool vector_effect = false;  // Also the state that a step other than an ALU instruction sets.
  bool scalar_effect = false;
  bool scalar_result = false;  // For its lanes, or as the previous scalar.
  // Whether a zero must have the right sign: in the lanes of each half, and in the scalar before saturation.
  bool vector_sign = true;
  bool scalar_sign = true;
  bool previous_sign = true;

  bool Any() const { return vector_lanes != 0 || vector_effect || scalar_effect || scalar_result; }
};

struct Step {
  enum Kind : uint8_t {
    kInstruction,   // `index` is in Program::instructions.
    kEnterLoop,     // `index` is in Program::flow.
    kAdvanceLoop,   // Likewise.
    kPushReturn,    // `index` identifies the call site.
    kExportMemory,  // Carries out the pending memory export.
  };
  Kind kind = kInstruction;
  uint8_t depth = 0;  // How many loops are open; for kPushReturn, how many calls, counting this one.
  Demand demand;
  uint32_t index = 0;
};

struct Test {
  enum Kind : uint8_t {
    kNone,
    kPredicate,
    kBoolConstant,  // `index` is the constant.
    kLoopIsEmpty,   // `index` is the loop constant.
    kTripsAreLeft,  // In the loop at `depth`.
    kReturnsTo,     // The call at `depth` came from site `index`.
  };
  Kind kind = kNone;
  bool value = true;  // The outcome on which the branch is taken.
  uint8_t depth = 0;
  uint32_t index = 0;

  bool MayDiverge() const { return kind == kPredicate || kind == kReturnsTo; }
};

struct Block {
  uint32_t first_step = 0;
  uint32_t step_count = 0;
  Test test;
  uint32_t taken = kNoBlock;  // Equal to `next` if there is no test.
  uint32_t next = kNoBlock;   // kNoBlock only in the exit.
};

// Blocks are in reverse postorder. The first is the entry, which nothing branches to, and the last is the
// only exit. They are one block if the program never branches.
struct Graph {
  std::vector<Block> blocks;
  std::vector<Step> steps;

  uint32_t exit() const { return static_cast<uint32_t>(blocks.size() - 1); }
  std::span<Step> StepsOf(const Block& block) { return {steps.data() + block.first_step, block.step_count}; }
  std::span<const Step> StepsOf(const Block& block) const {
    return {steps.data() + block.first_step, block.step_count};
  }
};

}  // namespace spvs::xenos
