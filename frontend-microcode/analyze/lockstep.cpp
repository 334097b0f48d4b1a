#include "analyze/lockstep.h"

#include <algorithm>

namespace spvs::xenos {

void Lockstep::Plan(const Machine& machine, const Graph& graph) {
  units_.clear();
  if (machine.program.stage != Stage::kPixel ||
      std::ranges::none_of(graph.blocks, [](const Block& block) { return block.test.MayDiverge(); })) {
    return;
  }
  FindPredecessors(graph);
  FindDivergentRanges(graph);
  // The whole quad runs a range's first block, so derivatives there are sound as they are.
  std::erase_if(ranges_, [&](Range range) {
    return std::none_of(graph.steps.begin() + graph.blocks[range.begin + 1].first_step,
                        graph.steps.begin() + graph.blocks[range.end].first_step,
                        [&](const Step& step) { return TakesDerivatives(machine.program, step); });
  });
  if (ranges_.empty()) return;

  marks_.assign(graph.blocks.size(), 0);
  for (const Range region : ranges_) std::fill(&marks_[region.begin + 1], &marks_[region.end], kMayDiverge);
  ghost_liveness_.FindForDerivatives(machine, graph, marks_);
  unit_of_.assign(graph.blocks.size(), kNoUnit);
  is_awaited_.assign(graph.blocks.size(), false);
  for (const Range region : ranges_) CutIntoUnits(graph, region);
}

void Lockstep::FindPredecessors(const Graph& graph) {
  predecessors_.assign(graph.blocks.size(), {kNoBlock, 0});
  for (uint32_t index = 0; index < graph.exit(); ++index) {
    for (const uint32_t successor : {graph.blocks[index].taken, graph.blocks[index].next}) {
      predecessors_[successor] = {std::min(predecessors_[successor].begin, index), index + 1};
    }
  }
}

// Grows a range around each divergent branch until no edge enters it but at its first block, no edge within
// it goes back to that block, and none leaves it but for its end. An earlier range that it meets is swallowed
// whole.
void Lockstep::FindDivergentRanges(const Graph& graph) {
  ranges_.clear();
  for (uint32_t branch = 0; branch < graph.exit(); ++branch) {
    if (!graph.blocks[branch].test.MayDiverge()) continue;
    Range wanted{branch, branch + 1};
    const auto cover_successors = [&](uint32_t index) {
      const Block& block = graph.blocks[index];
      wanted = {std::min({wanted.begin, block.taken - 1, block.next - 1}),
                std::max({wanted.end, block.taken, block.next})};
    };
    const auto cover_predecessors = [&](uint32_t index) {
      wanted = {std::min(wanted.begin, predecessors_[index].begin),
                std::max(wanted.end, predecessors_[index].end)};
    };

    Range covered = wanted;
    cover_successors(branch);
    while (covered.end < wanted.end || covered.begin > wanted.begin) {
      if (covered.end < wanted.end) {
        cover_predecessors(covered.end);
        cover_successors(covered.end++);
        continue;
      }
      cover_predecessors(covered.begin);
      if (!ranges_.empty() && ranges_.back().end == covered.begin) {
        covered.begin = ranges_.back().begin;
        ranges_.pop_back();
      } else {
        cover_successors(--covered.begin);
      }
    }
    ranges_.push_back(covered);
    branch = covered.end - 1;
  }
}

void Lockstep::CutIntoUnits(const Graph& graph, Range region) {
  const size_t first_unit = units_.size();
  units_.push_back({region.begin, region.begin, true});
  for (uint32_t index = region.begin; index < region.end; ++index) {
    const bool has_ghosts = marks_[index] == (kMayDiverge | kFeedsDerivative);
    const bool is_loop_header = index > region.begin && predecessors_[index].end > index;
    if (has_ghosts || units_.back().has_ghosts || (is_loop_header && units_.back().opens_region)) {
      units_.push_back({index, index, false, has_ghosts});
    }
    ++units_.back().end;
    unit_of_[index] = static_cast<uint32_t>(units_.size() - 1);
  }

  for (Unit& unit : std::span(units_).subspan(first_unit)) {
    for (uint32_t index = unit.begin; index < unit.end; ++index) {
      for (const uint32_t target : {graph.blocks[index].taken, graph.blocks[index].next}) {
        if (unit.Reaches(target)) continue;
        is_awaited_[target] = true;
        if (target < unit.end) unit.earliest_back_target = std::min(unit.earliest_back_target, target);
      }
    }
  }
}

}  // namespace spvs::xenos
