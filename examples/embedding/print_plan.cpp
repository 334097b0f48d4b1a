// print-plan: a bare graph to a plan, printed as structured pseudo-code.
#include <spv_structurize/plan.h>

#include <iostream>
#include <vector>

// Prints from node `at` until control falls out to `end` or breaks to `exit`.
void Print(const spvs::Plan& plan, uint32_t at, uint32_t end, uint32_t exit, const std::string& outer) {
  const spvs::PlanNode& node = plan.nodes[at];
  const bool is_loop = node.continue_target != spvs::kNone, is_test = node.kind == spvs::NodeKind::kTest;
  const uint32_t inner_end = node.merge == spvs::kNone ? end : node.merge;
  const uint32_t inner_exit = is_loop ? node.merge : exit;
  const std::string indent = is_loop ? outer + "  " : outer, arm = indent + (node.edge_count > 1 ? "  " : "");
  if (is_loop) std::cout << outer << "loop:\n";
  if (node.kind == spvs::NodeKind::kBlock) std::cout << indent << "run block " << node.block << '\n';
  if (node.kind == spvs::NodeKind::kBlock && node.edge_count == 0) std::cout << indent << "return\n";
  for (uint32_t i = 0; i < node.edge_count; ++i) {
    const spvs::PlanEdge& edge = plan.edges[node.first_edge + i];
    if (i == 0 && is_test) std::cout << indent << "if selector in " << node.low << ".." << node.high << ":\n";
    if (i == 1 && is_test) std::cout << indent << "else:\n";
    if (node.edge_count > 1 && !is_test) std::cout << indent << "if it chose " << edge.destination << ":\n";
    if (edge.selector != spvs::kNone) std::cout << arm << "selector = " << edge.selector << '\n';
    const bool jumps = edge.target <= at || edge.target == inner_exit;
    if (jumps) std::cout << arm << (edge.target <= at ? "continue\n" : "break\n");
    if (!jumps && edge.target != inner_end) Print(plan, edge.target, inner_end, inner_exit, arm);
  }
  if (node.merge != spvs::kNone) Print(plan, node.merge, end, exit, outer);
}

int main() {
  // Blocks 1 and 2 form a loop that block 0 enters at either:  0 -> 1 2,  1 -> 2,  2 -> 1 3.
  const std::vector<uint32_t> successors = {1, 2, 2, 1, 3};
  const std::vector<spvs::GraphBlock> blocks = {{0, 2}, {2, 1}, {3, 2}, {5, 0}};
  spvs::Planner planner;
  const spvs::Result<spvs::Plan> plan = planner.Run({blocks, successors});
  if (plan) Print(*plan, 0, spvs::kNone, spvs::kNone, "");
  return plan ? 0 : 1;
}
