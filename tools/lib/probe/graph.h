// Bare control-flow graphs, and their text form.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace spvs::tools::probe {

// The successors of each block. Block 0 is the entry. No successor is a return, two are a conditional branch
// and more are a switch.
using Graph = std::vector<std::vector<uint32_t>>;

// Each predecessor once, in ascending order.
Graph Predecessors(const Graph& graph);

// The reachable blocks. Where there is a choice, an earlier successor comes first.
std::vector<uint32_t> ReversePostorder(const Graph& graph);

inline constexpr uint32_t kNeverReturns = UINT32_MAX;

// For each block, the fewest edges to a return, or kNeverReturns.
std::vector<uint32_t> DistancesToReturn(const Graph& graph);

// Drops unreachable blocks and repeated successors, and numbers the rest in reverse postorder.
Graph Tidy(Graph graph);

// The .cfg format has a line "block: successors" for each block, in order; # starts a comment.
// Throws Failure, naming the line.
Graph ParseGraph(std::string_view text);
Graph ReadGraph(const std::filesystem::path& path);
std::string FormatGraph(const Graph& graph);

}  // namespace spvs::tools::probe
