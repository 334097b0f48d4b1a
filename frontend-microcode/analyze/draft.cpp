#include "analyze/draft.h"

namespace spvs::xenos {

Test TestOf(const Condition& condition) {
  return {.kind = condition.kind == Condition::kBoolConstant ? Test::kBoolConstant : Test::kPredicate,
          .value = condition.value,
          .index = condition.bool_index};
}

void Draft::Reset() {
  blocks_.assign(2, {});
  steps_.clear();
  after_exit_ = kNoBlock;
  guards_.clear();
}

uint32_t Draft::NewBlock() {
  blocks_.emplace_back();
  return static_cast<uint32_t>(blocks_.size() - 1);
}

void Draft::Open(uint32_t block) {
  open_ = block;
  blocks_[block].first_step = static_cast<uint32_t>(steps_.size());
}

void Draft::Add(const Step& step) {
  steps_.push_back(step);
  ++blocks_[open_].step_count;
}

void Draft::Jump(uint32_t target) { Branch({}, target, target); }

void Draft::Branch(const Test& test, uint32_t taken, uint32_t next) {
  CloseGuards(0);
  Block& block = blocks_[open_];
  block.test = test;
  block.taken = taken;
  block.next = next;
}

bool Draft::Holds(uint32_t level, const Condition& condition) const {
  return level < guards_.size() && guards_[level].holds && guards_[level].condition == condition;
}

void Draft::SetTarget(uint32_t block, uint32_t target) {
  blocks_[block].taken = target;
  if (blocks_[block].test.kind == Test::kNone) blocks_[block].next = target;
}

uint32_t Draft::Guard(uint32_t level, const Condition& condition) {
  if (condition.kind == Condition::kAlways || (level > 0 && Holds(level - 1, condition))) return level;
  if (Holds(level, condition)) return level + 1;

  const Condition opposite{condition.kind, !condition.value, condition.bool_index};
  const bool is_else = Holds(level, opposite) && !guards_[level].is_else;
  CloseGuards(is_else ? level + 1 : level);
  const uint32_t guarded = NewBlock();
  if (is_else) {
    SetTarget(guards_.back().bypass, guarded);
    guards_.pop_back();
  } else {
    blocks_[open_].test = TestOf(opposite);
    blocks_[open_].next = guarded;
  }
  guards_.push_back({condition, open_, true, is_else});
  Open(guarded);
  return level + 1;
}

void Draft::CloseGuards(uint32_t level) {
  if (guards_.size() <= level) return;
  const uint32_t join = NewBlock();
  SetTarget(open_, join);
  for (; guards_.size() > level; guards_.pop_back()) SetTarget(guards_.back().bypass, join);
  Open(join);
}

void Draft::ForgetPredicate() {
  for (OpenGuard& guard : guards_) guard.holds &= guard.condition.kind != Condition::kPredicate;
}

bool Draft::ExitGuarded() {
  CloseGuards(1);
  SetTarget(open_, kExit);
  const bool other_side_exits = guards_[0].is_else && guards_[0].bypass == after_exit_;
  after_exit_ = NewBlock();
  Open(after_exit_);
  return !other_side_exits;
}

// A few hops cover what real programs have, and an empty cycle cannot trap the search.
uint32_t Draft::SkipEmpty(uint32_t block) const {
  for (int hops = 0; hops < 4; ++hops) {
    if (block == kExit || blocks_[block].step_count != 0 || blocks_[block].test.kind != Test::kNone) break;
    block = blocks_[block].next;
  }
  return block;
}

// Searching the taken edge first keeps the program's own order where it can be kept.
void Draft::FindPostorder() {
  visits_.assign(blocks_.size(), {});
  postorder_ = {kExit};
  stack_ = {kEntry};
  while (!stack_.empty()) {
    Block& block = blocks_[stack_.back()];
    const uint32_t seen = visits_[stack_.back()].successors_seen++;
    if (seen == 0) {
      block.taken = SkipEmpty(block.taken);
      block.next = SkipEmpty(block.next);
      if (block.taken == block.next) block.test = {};
    }
    if (seen == (block.test.kind == Test::kNone ? 1 : 2)) {
      postorder_.push_back(stack_.back());
      stack_.pop_back();
      continue;
    }
    const uint32_t successor = seen == 0 ? block.taken : block.next;
    if (visits_[successor].predecessors++ == 0 && successor != kExit) stack_.push_back(successor);
  }
}

void Draft::Finish(Graph& graph) {
  FindPostorder();
  graph.blocks.clear();
  graph.steps.clear();
  for (auto index = postorder_.rbegin(); index != postorder_.rend(); ++index) {
    const Block& block = blocks_[*index];
    const bool continues_last = !graph.blocks.empty() && graph.blocks.back().test.kind == Test::kNone &&
                                graph.blocks.back().next == *index && visits_[*index].predecessors == 1;
    if (!continues_last) graph.blocks.push_back({.first_step = static_cast<uint32_t>(graph.steps.size())});
    Block& placed = graph.blocks.back();
    placed = {placed.first_step, placed.step_count + block.step_count, block.test, block.taken, block.next};
    const auto first = steps_.begin() + block.first_step;
    graph.steps.insert(graph.steps.end(), first, first + block.step_count);
    visits_[*index].position = graph.exit();
  }
  for (Block& block : std::span(graph.blocks).first(graph.exit())) {
    block.taken = visits_[block.taken].position;
    block.next = visits_[block.next].position;
  }
}

}  // namespace spvs::xenos
