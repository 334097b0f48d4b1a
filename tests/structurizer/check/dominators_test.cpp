#include <gtest/gtest.h>

#include "check/digraph.h"
#include "support/random_shader.h"

namespace spvs::check {
namespace {

// The definition: no path from node 0 to `node` avoids `dominator`.
bool DominatesByDefinition(uint32_t size, std::vector<Edge> edges, uint32_t dominator, uint32_t node) {
  if (!DepthFirstSearch(Digraph(size, edges)).Reached(node)) return false;
  std::erase_if(edges, [&](Edge edge) { return edge.from == dominator; });
  return dominator == node || !DepthFirstSearch(Digraph(size, edges)).Reached(node);
}

TEST(CheckerDominators, AgreeWithTheDefinition) {
  test::Dice dice(1);
  for (int round = 0; round < 400; ++round) {
    const uint32_t size = 1 + dice.Below(16);
    std::vector<Edge> edges(dice.Below(3 * size));
    for (Edge& edge : edges) edge = {dice.Below(size), dice.Below(size)};
    const Digraph graph(size, edges);
    const Dominators dominators(graph, graph.Reversed());
    for (uint32_t pair = 0; pair < size * size; ++pair) {
      const uint32_t a = pair / size, b = pair % size;
      ASSERT_EQ(dominators.Dominates(a, b), DominatesByDefinition(size, edges, a, b)) << "round " << round;
    }
  }
}

TEST(CheckerDominators, FollowALongPathWithoutRecursion) {
  constexpr uint32_t kSize = 500'000;
  std::vector<Edge> edges{{kSize - 1, 1}};
  for (uint32_t node = 1; node < kSize; ++node) edges.push_back({node - 1, node});
  const Digraph graph(kSize, edges);
  EXPECT_EQ(Dominators(graph, graph.Reversed()).Immediate(kSize - 1), kSize - 2);
}

}  // namespace
}  // namespace spvs::check
