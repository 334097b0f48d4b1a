// Finds the results for which -0 would do as well as +0, and the reverse. A legacy product, a comparison and
// a texture fetch cannot tell the two apart, a reciprocal and an export can, and a sum passes the question
// on.
//
// It is one backward sweep over the steps that liveness kept. Every sign counts at the head of a loop.
#pragma once

#include <vector>

#include "analyze/graph.h"
#include "analyze/registers.h"
#include "decode/program.h"

namespace spvs::xenos {

// Keeps its memory between shaders.
class ZeroSigns {
 public:
  // Clears the members of each step's demand that ask for a sign which nothing sees.
  void Find(const Program& program, bool coordinates_are_seen, Graph& graph);

 private:
  std::vector<LaneSet> seen_in_;  // The lanes whose signs count at the start of each block.
};

}  // namespace spvs::xenos
