// Finds the lanes whose values matter. A lane that only feeds dead lanes is itself dead.
//
// It is a backward dataflow analysis. One sweep settles a graph with no loop, and later sweeps revisit only
// blocks whose successors changed. The number of sweeps is capped, so the cost is linear.
#pragma once

#include <cstdint>
#include <vector>

#include "analyze/graph.h"
#include "analyze/registers.h"
#include "analyze/survey.h"
#include "decode/program.h"

namespace spvs::xenos {

// What the steps of a graph mean.
struct Machine {
  const Program& program;
  uint32_t indexable_registers;  // 0 if the program never indexes them.
  const Survey& survey;
};

enum BlockMark : uint8_t { kMayDiverge = 1, kFeedsDerivative = 2 };

class Liveness {
 public:
  // What the exports, kills, stores and branches need. Fills in each step's demand.
  void FindForResults(const Machine& machine, const LaneSet& at_exit, Graph& graph);
  // What the derivatives in blocks marked kMayDiverge need. Marks each block that takes or feeds one.
  void FindForDerivatives(const Machine& machine, const Graph& graph, std::vector<uint8_t>& marks);

  const LaneSet& In(uint32_t block) const { return live_in_[block]; }
  LaneMask Out(const Block& block, uint32_t reg) const {
    return block.next == kNoBlock ? 0 : live_in_[block.taken][reg] | live_in_[block.next][reg];
  }

 private:
  struct Progress {
    uint32_t visited_at = 0;
    uint32_t changed_at = 0;
    bool is_loop_header = false;
  };

  bool IsStale(const Graph& graph, uint32_t index) const;
  void GiveUp(uint32_t clock);
  template <typename Transfer>
  void Solve(const Graph& graph, const Transfer& transfer);

  std::vector<LaneSet> live_in_;
  std::vector<Progress> progress_;
};

bool TakesDerivatives(const Program& program, const Step& step);

}  // namespace spvs::xenos
