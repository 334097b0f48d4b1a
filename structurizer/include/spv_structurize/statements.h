// A bare control-flow graph in, a list of statements out: for compilers that write text or keep a tree.
//
// The list holds each reachable block once. It has no jump, continue construct or fall-through, and no break
// leaves two constructs, so GLSL, MSL and WGSL can each say it line for line. It may use one unsigned integer
// variable, the selector, which it always sets before it tests it.
//
//     0: goto 1 or 2          block 0; if (0 takes its first) { selector = 0 } else { selector = 1 }
//     1: goto 2               loop {
//     2: goto 1 or 3    =>      if (selector == 0) { block 1 }
//     3: return                 block 2; if (2 takes its second) { break }
//                               selector = 0
//                             }
//                             block 3
//
// A block may come to lie outside the braces of one that dominates it. So declare the values that blocks
// share at the top of the function.
#pragma once

#include <cstdint>
#include <memory>

#include "spv_structurize/plan.h"

namespace spvs {

// A kIf or kSwitch asks which successor `block` takes. That block is always the one that ran last.
enum class StatementKind : uint8_t {
  kBlock,        // Runs `block` up to its branch. If it has no successors, it leaves the function.
  kIf,           // Opens a branch that runs if `block`, which has two successors, takes number `successor`.
  kIfSelector,   // Opens a branch that runs if low <= selector <= high.
  kElse,         // Ends the branch of a kIf or kIfSelector, and opens the other.
  kSwitch,       // Opens a list of cases, which together name each successor of `block` once.
  kCase,         // Opens a case. Its last statement is a kBreak, a kContinue or a block that leaves.
  kLoop,         // Opens a body that repeats until something leaves it.
  kEnd,          // Closes the innermost open branch, switch, case or loop.
  kBreak,        // Leaves the innermost loop or switch.
  kContinue,     // Starts the next iteration of the innermost loop.
  kSetSelector,  // Stores `selector`.
};

struct Statement {
  StatementKind kind = StatementKind::kBlock;
  uint32_t block = kNone;      // For kBlock, kIf, kSwitch and kCase.
  uint32_t successor = kNone;  // For kIf, 0 or 1.
  // For kCase, a range of StatementList::labels. The case runs if `block` takes one of those successors.
  uint32_t first_label = 0;
  uint32_t label_count = 0;
  uint32_t selector = kNone;  // For kSetSelector.
  // For kIfSelector. Often `low` is 0 or `high` is kNone, and then one comparison is enough.
  uint32_t low = 0;
  uint32_t high = 0;
};

struct StatementList {
  View<Statement> statements;  // Control never runs past the last.
  View<uint32_t> labels;       // Each is an index among one block's successors.
  bool uses_selector = false;
};

// Keeps its memory between graphs. Use one for each thread.
class SPVS_API StatementPlanner {
 public:
  StatementPlanner();
  StatementPlanner(StatementPlanner&&) noexcept;
  StatementPlanner& operator=(StatementPlanner&&) noexcept;
  ~StatementPlanner();

  // Fails as Planner::Run does. It ignores the blocks' costs, and takes any block with more than two
  // successors for a switch. The list's views last until the next Run.
  Result<StatementList> Run(const Graph& graph);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace spvs
