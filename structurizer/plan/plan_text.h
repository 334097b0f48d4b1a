// The results of the planner's passes as text, for Dump. A block is written as its number, and a loop as L
// and its number.
#pragma once

#include <string>

#include "plan/sweep.h"

namespace spvs {

std::string ToString(const FlowGraph& graph, const Hints& hints);
std::string ToString(const LoopNest& nest);
std::string ToString(const RegionGraph& regions, const RegionTree& tree);
std::string ToString(const Outline& outline);
std::string ToString(const Plan& plan);

}  // namespace spvs
