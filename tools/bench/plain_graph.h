// A probe's graph in the form that the planner's two interfaces take.
#pragma once

#include <cstdint>
#include <vector>

#include "probe/graph.h"
#include "spv_structurize/c_api.h"
#include "spv_structurize/plan.h"

namespace spvs::tools::bench {

class PlainGraph {
 public:
  explicit PlainGraph(const probe::Graph& graph) {
    for (const std::vector<uint32_t>& targets : graph) {
      const uint32_t first = successors_.size(), count = targets.size();
      blocks_.push_back({first, count});
      c_blocks_.push_back({first, count, SPVS_NONE, SPVS_NONE});
      successors_.append_range(targets);
    }
  }

  Graph view() const { return {blocks_, successors_}; }
  spvs_graph c_view() const {
    return {c_blocks_.data(), c_blocks_.size(), successors_.data(), successors_.size()};
  }

 private:
  std::vector<GraphBlock> blocks_;
  std::vector<spvs_graph_block> c_blocks_;
  std::vector<uint32_t> successors_;
};

}  // namespace spvs::tools::bench
