// Decides which of the input's merge hints are right. It looks at the input alone, and runs once. Every later
// pass is bound by its verdicts, whatever else the function needs. docs/algorithm.md has the definition.
#pragma once

#include "base/ancestor_tree.h"
#include "plan/flow_graph.h"
#include "plan/pins.h"

namespace spvs {

// What the right hints say of one block. A merge or continue target may be an unreachable block.
struct Hint {
  enum class Kind : uint8_t { kNothing, kSelection, kLoop };

  Kind kind = Kind::kNothing;  // The construct that this block heads.
  bool is_merge = false;
  bool is_continue_target = false;
  bool is_arm = false;  // It starts an arm or a case of a right selection.
  BlockId merge;
  // For a right loop, the declared one if it can be one. For the header of a loop that has no right hint, the
  // block that the right selections in it seem to `continue` to.
  BlockId continue_target;
  BlockId falls_into;  // For a case, the case that it falls through to.
  BlockId construct;   // The header of the innermost right construct that holds it, not counting its own.
  BlockId loop;        // The same for right loops alone.

  bool heads_loop() const { return kind == Kind::kLoop; }
  bool heads_selection() const { return kind == Kind::kSelection; }
};

class Hints {
 public:
  Hints() = default;
  Hints(Table<BlockId, Hint> hints, AncestorTree<BlockId> dominators, std::span<const Pin> pins)
      : hints_(hints), dominators_(dominators), pins_(pins) {}

  // Whether the input has no hints at all.
  bool empty() const { return hints_.empty(); }
  const Hint& operator[](BlockId block) const { return empty() ? kNoHint : hints_[block]; }
  // These count an edge from each right header to its merge and continue target, as SPIR-V's rules do.
  const AncestorTree<BlockId>& dominators() const {
    SPVS_ASSERT(!empty());
    return dominators_;
  }
  // What the hints imply for loops that have no right hint of their own.
  std::span<const Pin> pins() const { return pins_; }

 private:
  static constexpr Hint kNoHint{};

  Table<BlockId, Hint> hints_;
  AncestorTree<BlockId> dominators_;
  std::span<const Pin> pins_;
};

// The last resort for a nest that would pass `max_depth` with all of its hints. Selections that lie too deep
// to leave room for guards are dropped, which changes no lanes. Loops are dropped too only if the input's own
// nest is past `max_depth`, since then it is not legal as declared.
struct DepthLimit {
  uint32_t max_depth = kNone;
};

Hints JudgeHints(const FlowGraph& graph, DepthLimit limit, Arena& arena);

}  // namespace spvs
