#include "probe/graph.h"

#include <algorithm>
#include <utility>

namespace spvs::tools::probe {

Graph Predecessors(const Graph& graph) {
  Graph predecessors(graph.size());
  for (uint32_t block = 0; block < graph.size(); ++block) {
    for (const uint32_t successor : graph[block]) {
      auto& list = predecessors[successor];
      if (list.empty() || list.back() != block) list.push_back(block);
    }
  }
  return predecessors;
}

std::vector<uint32_t> ReversePostorder(const Graph& graph) {
  struct Visit {
    uint32_t block;
    size_t successors_left;
  };
  std::vector<uint32_t> order;
  std::vector<bool> seen(graph.size());
  std::vector<Visit> stack{{0, graph[0].size()}};
  seen[0] = true;
  while (!stack.empty()) {
    Visit& top = stack.back();
    if (top.successors_left == 0) {
      order.push_back(top.block);
      stack.pop_back();
    } else if (const uint32_t next = graph[top.block][--top.successors_left]; !seen[next]) {
      seen[next] = true;
      stack.push_back({next, graph[next].size()});
    }
  }
  std::ranges::reverse(order);
  return order;
}

std::vector<uint32_t> DistancesToReturn(const Graph& graph) {
  std::vector<uint32_t> distances(graph.size(), kNeverReturns);
  std::vector<uint32_t> queue;
  for (uint32_t block = 0; block < graph.size(); ++block) {
    if (!graph[block].empty()) continue;
    distances[block] = 0;
    queue.push_back(block);
  }
  const Graph predecessors = Predecessors(graph);
  for (size_t next = 0; next < queue.size(); ++next) {
    for (const uint32_t predecessor : predecessors[queue[next]]) {
      if (distances[predecessor] != kNeverReturns) continue;
      distances[predecessor] = distances[queue[next]] + 1;
      queue.push_back(predecessor);
    }
  }
  return distances;
}

Graph Tidy(Graph graph) {
  std::vector<uint32_t> last_source(graph.size(), UINT32_MAX);
  for (uint32_t block = 0; block < graph.size(); ++block) {
    std::erase_if(graph[block], [&](uint32_t to) { return std::exchange(last_source[to], block) == block; });
  }
  const std::vector<uint32_t> order = ReversePostorder(graph);
  std::vector<uint32_t> numbers(graph.size());
  for (uint32_t i = 0; i < order.size(); ++i) numbers[order[i]] = i;
  Graph tidy;
  for (const uint32_t block : order) {
    for (uint32_t& to : tidy.emplace_back(std::move(graph[block]))) to = numbers[to];
  }
  return tidy;
}

}  // namespace spvs::tools::probe
