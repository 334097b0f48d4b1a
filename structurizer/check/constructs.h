// The rules of structured control flow (SPIR-V 2.11), and the nest of constructs that they imply.
#pragma once

#include <cstdint>
#include <vector>

#include "check/cfg.h"

namespace spvs::check {

struct Construct {
  enum class Kind : uint8_t { kFunction, kSelection, kSwitch, kCase, kLoop, kContinue };

  Kind kind = Kind::kFunction;
  uint32_t header = kNone;  // For a case or a continue construct, the header of its switch or loop.
  uint32_t entry = 0;       // The first block.
  uint32_t parent = kNone;
  uint32_t depth = 0;  // Cases and continue constructs are as deep as their switch or loop.

  // The ways out.
  uint32_t innermost_loop = kNone;    // A kLoop or kContinue construct.
  uint32_t breakable_switch = kNone;  // The header of the innermost switch, unless a loop lies between.
  bool in_continue = false;
};

struct Nest {
  std::vector<Construct> constructs;  // The function first; each parent before its children.
  // For each block, the innermost construct. A header lies in its own; a dead block in kNone.
  std::vector<uint32_t> construct_of;
};

// Fails unless the function is structured with every join declared.
Result<Nest> FindConstructs(const Cfg& cfg);

}  // namespace spvs::check
