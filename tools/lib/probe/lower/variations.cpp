#include "probe/lower/variations.h"

#include <algorithm>

namespace spvs::tools::probe::lower {
namespace {

constexpr uint32_t kMaxWrappers = 16;

// The edges, and one more from each header to its merge block and its continue target.
Graph StructuralSuccessors(const Function& function) {
  Graph graph = function.Successors();
  const auto indices = function.IndexByLabel();
  for (size_t block = 0; block < graph.size(); ++block) {
    const std::optional<Instruction>& merge = function.blocks[block].merge;
    if (merge) graph[block].push_back(indices.at((*merge)[1]));
    if (merge && merge->op() == Op::OpLoopMerge) graph[block].push_back(indices.at((*merge)[2]));
  }
  return graph;
}

// Whether a selection is left only through its merge block. A wrapper would catch any other break.
bool IsSelfContained(const Function& function, uint32_t header, uint32_t merge) {
  const Graph successors = StructuralSuccessors(function);
  std::vector<bool> inside(successors.size());
  std::vector<uint32_t> members{header};
  inside[header] = true;
  for (size_t next = 0; next < members.size(); ++next) {
    for (const uint32_t successor : successors[members[next]]) {
      if (successor == merge || inside[successor]) continue;
      inside[successor] = true;
      members.push_back(successor);
    }
  }
  const Graph predecessors = Predecessors(successors);
  return std::all_of(members.begin() + 1, members.end(), [&](uint32_t member) {
    return std::ranges::all_of(predecessors[member], [&](uint32_t from) { return inside[from]; });
  });
}

void Wrap(Module& module, Function& function, uint32_t index, bool in_loop) {
  Block& header = function.blocks[index];
  const Id after = (*header.merge)[1];
  Block wrapper{.label = module.NewId()};
  Block selection{
      .label = module.NewId(), .terminator = header.terminator, .literal_words = header.literal_words};
  Block inner_merge{.label = module.NewId()};
  const Block unreached_latch{.label = module.NewId(), .terminator = {Op::OpBranch, {wrapper.label}}};

  selection.merge = {Op::OpSelectionMerge, {inner_merge.label, 0}};
  if (in_loop) {
    wrapper.merge = {Op::OpLoopMerge, {after, unreached_latch.label, 0}};
    wrapper.Jump(selection.label);
  } else {
    wrapper.merge = {Op::OpSelectionMerge, {after, 0}};
    wrapper.terminator = {Op::OpSwitch, {module.UintConstant(0), selection.label}};
  }
  // The wrapper's merge block cannot be a case, so a switch goes there by way of its own.
  for (const uint32_t at : selection.TargetIndices()) {
    if (selection.terminator.op() != Op::OpSwitch || selection.terminator[at] != after) continue;
    selection.terminator[at] = inner_merge.label;
    inner_merge.Jump(after);
    function.blocks[function.IndexByLabel().at(after)].RenamePredecessor(header.label, inner_merge.label);
  }
  header.merge.reset();
  header.Jump(wrapper.label);
  for (Block& block : function.blocks) block.RenamePredecessor(header.label, selection.label);

  std::vector<Block>& blocks = function.blocks;
  blocks.insert(blocks.begin() + index + 1, {wrapper, selection, inner_merge});
  if (in_loop) blocks.push_back(unreached_latch);
}

}  // namespace

void ShuffleBlocks(Function& function, Random& random) {
  // Any search from the entry meets a block's dominators before the block.
  const Graph successors = function.Successors();
  std::vector<Block> source = std::exchange(function.blocks, {});
  std::vector<bool> seen(source.size());
  seen[0] = true;
  for (std::vector<uint32_t> frontier{0}; !frontier.empty();) {
    std::swap(frontier[random.Below(frontier.size())], frontier.back());
    const uint32_t block = frontier.back();
    frontier.pop_back();
    function.blocks.push_back(std::move(source[block]));
    for (const uint32_t successor : successors[block]) {
      if (!seen[successor]) frontier.push_back(successor);
      seen[successor] = true;
    }
  }
  for (size_t block = 0; block < source.size(); ++block) {
    if (!seen[block]) function.blocks.push_back(std::move(source[block]));
  }
}

void StripMerges(Function& function) {
  std::vector<uint32_t> reachable = ReversePostorder(function.Successors());
  std::ranges::sort(reachable);
  std::vector<Block> source = std::exchange(function.blocks, {});
  for (const uint32_t block : reachable) function.blocks.emplace_back(std::move(source[block])).merge.reset();
}

void AddWrappers(Module& module, Function& function, Random& random) {
  std::vector<Id> headers;
  for (const Block& block : function.blocks) {
    if (block.merge && block.merge->op() == Op::OpSelectionMerge) headers.push_back(block.label);
  }
  for (const Id label : headers) {
    if (random.Below(std::max<size_t>(headers.size(), 2 * kMaxWrappers)) >= kMaxWrappers) continue;
    const auto indices = function.IndexByLabel();
    const uint32_t index = indices.at(label);
    const Block& header = function.blocks[index];
    if (!IsSelfContained(function, index, indices.at((*header.merge)[1]))) continue;
    // A switch cannot break out of a switch around it.
    Wrap(module, function, index, header.terminator.op() == Op::OpSwitch || random.Percent(50));
  }
}

}  // namespace spvs::tools::probe::lower
