// Following each edge block by block would be quadratic where thousands of edges pass the same guards. Edges
// to one target share their work: a step remembers the few selector values that decided the rest of its
// route, and a later route that arrives with the same values joins it. Edges to different targets leap
// (leaps.h). Only one tree is kept at a time.

#include "check/verify/routes.h"

#include <algorithm>
#include <map>

#include "base/assert.h"

namespace spvs::check {

namespace {

using CaseTable = std::map<uint64_t, uint32_t>;

CaseTable TableOf(const Cfg& cfg, uint32_t block) {
  CaseTable table;
  for (const SwitchCase entry : CasesOf(cfg, block)) table.emplace(entry.literal, entry.target);
  return table;
}

uint32_t Lookup(const CaseTable& table, uint64_t literal, uint32_t fallback) {
  const auto found = table.find(literal);
  return found != table.end() ? found->second : fallback;
}

}  // namespace

Routes::Routes(const Rewrite& rewrite)
    : rewrite_(rewrite),
      machine_(rewrite),
      leaps_(rewrite),
      departures_into_(ListDepartures()),
      step_at_(rewrite.after.size()) {}

Digraph Routes::ListDepartures() {
  std::vector<Edge> by_target;
  if (rewrite_.BlockAfter(0) != 0) Depart(0, {.from = 0}, by_target);
  for (uint32_t block = 0; block < rewrite_.before.size(); ++block) {
    if (rewrite_.before.dominators().Reachable(block)) AddDepartures(block, by_target);
  }
  return {rewrite_.before.size(), by_target};
}

void Routes::Depart(uint32_t target, const Departure& departure, std::vector<Edge>& by_target) {
  by_target.push_back({target, static_cast<uint32_t>(departures_.size())});
  departures_.push_back(departure);
}

void Routes::AddDepartures(uint32_t block, std::vector<Edge>& by_target) {
  const Cfg& before = rewrite_.before;
  const uint32_t from = rewrite_.BlockAfter(block);
  const Instruction branch = before.Terminator(block);
  if (branch.op() == Op::OpBranchConditional) {
    const std::optional<uint32_t> constant = ConstantBits(before.module(), branch[1]);
    for (const bool condition : {true, false}) {
      if (constant && (*constant != 0) != condition) continue;
      Depart(before.BlockOf(branch[condition ? 2 : 3]), {from, condition}, by_target);
    }
  } else if (branch.op() == Op::OpSwitch && rewrite_.after.Terminator(from).op() == Op::OpSwitch) {
    AddSwitchDepartures(block, by_target);
  } else {
    for (const uint32_t target : before.successors()[block]) Depart(target, {.from = from}, by_target);
  }
}

// One for each literal of either switch, and one for every other value.
void Routes::AddSwitchDepartures(uint32_t block, std::vector<Edge>& by_target) {
  const uint32_t from = rewrite_.BlockAfter(block);
  const CaseTable old_cases = TableOf(rewrite_.before, block), new_cases = TableOf(rewrite_.after, from);
  const uint32_t old_default = DefaultOf(rewrite_.before, block),
                 new_default = DefaultOf(rewrite_.after, from);
  Depart(old_default, {.from = from, .first_hop = new_default}, by_target);
  for (const auto& [literal, target] : old_cases) {
    Depart(target, {.from = from, .first_hop = Lookup(new_cases, literal, new_default)}, by_target);
  }
  for (const auto& [literal, hop] : new_cases) {
    if (!old_cases.contains(literal)) Depart(old_default, {.from = from, .first_hop = hop}, by_target);
  }
}

Status Routes::TraceInto(uint32_t destination) {
  destination_ = destination;
  seeks_dead_end_ = IsDeadEnd(rewrite_.before, destination);
  steps_.assign(1, {.block = rewrite_.BlockAfter(destination)});
  facts_.clear();
  assumptions_.clear();
  for (const uint32_t departure : departures_into_[destination]) {
    // A leap forgets all but one selector, so only a route that fails without leaps is wrong.
    if (Follow(departures_[departure], Pace::kByLeaps)) continue;
    if (Status status = Follow(departures_[departure], Pace::kBlockByBlock); !status) return status;
  }
  return {};
}

Status Routes::Follow(const Departure& departure, Pace pace) {
  const Cfg& after = rewrite_.after;
  const auto violation = [&](const auto&... how) {
    return after.Violation(departure.from, "its edge to ", rewrite_.before.Name(destination_), how...);
  };
  machine_.Start(departure.from, departure.condition);
  path_.assign(1, {departure.from});
  needs_.clear();
  uint32_t block = departure.first_hop != kNone ? departure.first_hop : NextBlock(path_.back());
  while (!HasArrived(block)) {
    if (block == kNone) {
      return violation(" stops in ", after.Name(path_.back().block),
                       ", which does not know where to send it");
    }
    if (!rewrite_.IsAddedBlock(block)) return violation(" now leads to ", after.Name(block));
    if (path_.size() > after.size()) return violation(" now goes round for ever");
    if (!path_.back().leaps) machine_.Enter(block);
    if (Joins(step_at_[block], block)) break;
    Visit& visit = path_.emplace_back(block);
    block = pace == Pace::kByLeaps ? TryLeap(visit) : kNone;
    if (block == kNone) block = NextBlock(visit);
  }
  Record(HasArrived(block) ? 0 : step_at_[block]);
  return {};
}

// Takes the block's leap if the selector allows it, and gives the landing; or else kNone.
uint32_t Routes::TryLeap(Visit& visit) {
  const Leaps::Leap& leap = leaps_.From(visit.block);
  if (leap.edges < 2) return kNone;
  const SelectorMachine::Value selector = machine_.Read(leap.selector);
  if (!selector.bits || *selector.bits < leap.threshold) return kNone;
  visit.test = selector.record;
  visit.leaps = true;
  machine_.LeapTo(leap.landing, leaps_.SelectorOf(leap.landing), selector);
  return leap.landing;
}

Id Routes::Across(Id value, uint32_t previous, uint32_t step) {
  const uint32_t from = steps_[previous].block, to = steps_[step].block;
  if (!steps_[previous].leaps) return rewrite_.phis_after.Across(value, from, to);
  SPVS_ASSERT(leaps_.From(from).landing == to);
  return leaps_.Across(value, from);
}

bool Routes::HasArrived(uint32_t block) const {
  if (block == kNone) return false;
  return block == steps_[0].block || (seeks_dead_end_ && IsDeadEnd(rewrite_.after, block));
}

// kNone unless the selectors decide it.
uint32_t Routes::NextBlock(Visit& visit) {
  const Cfg& after = rewrite_.after;
  const Instruction branch = after.Terminator(visit.block);
  const std::span<const uint32_t> successors = after.successors()[visit.block];
  if (successors.size() < 2) return successors.empty() ? kNone : successors[0];
  const SelectorMachine::Value selector = machine_.Read(branch[1]);
  if (!selector.bits) return kNone;
  visit.test = selector.record;
  if (branch.op() == Op::OpBranchConditional) return successors[*selector.bits != 0 ? 0 : 1];
  const auto [table, is_new] = added_switches_.try_emplace(visit.block);
  if (is_new) table->second = TableOf(after, visit.block);
  return Lookup(table->second, *selector.bits, DefaultOf(after, visit.block));
}

// Whether the path, which has just run `block`, is sure to go on as `step` did.
bool Routes::Joins(uint32_t step, uint32_t block) {
  if (step >= steps_.size() || steps_[step].block != block) return false;
  for (const Fact fact : std::span(facts_).subspan(steps_[step].first_fact, steps_[step].fact_count)) {
    const SelectorMachine::Value value = machine_.Read(fact.id);
    if (value.bits != fact.bits) {
      needs_.clear();
      return false;
    }
    needs_.push_back(value.record);
  }
  return true;
}

// Adds the path to the tree, last step first, in front of `step`.
void Routes::Record(uint32_t step) {
  for (auto time = static_cast<uint32_t>(path_.size()); time-- > 0;) {
    const auto added = static_cast<uint32_t>(steps_.size());
    steps_.push_back(
        {.block = path_[time].block, .sibling = steps_[step].first_previous, .leaps = path_[time].leaps});
    steps_[step].first_previous = added;
    step = added;
    needs_.push_back(path_[time].test);
    RewindNeedsTo(time);
    if (time != 0) Remember(step);
  }
  for (uint32_t need : needs_) {
    while (need != kNone && !machine_.records()[need].is_assumed)
      need = machine_.records()[need].value.record;
    if (need != kNone) assumptions_.push_back({path_[0].block, machine_.records()[need].id});
  }
}

// Replaces each need that was computed after `time` by what it was computed from.
void Routes::RewindNeedsTo(uint32_t time) {
  for (uint32_t& need : needs_) {
    while (need != kNone && machine_.records()[need].time > time)
      need = machine_.records()[need].value.record;
  }
  std::erase(needs_, kNone);
  std::ranges::sort(needs_);
  needs_.erase(std::ranges::unique(needs_).begin(), needs_.end());
}

void Routes::Remember(uint32_t step) {
  step_at_[steps_[step].block] = step;
  steps_[step].first_fact = facts_.size();
  steps_[step].fact_count = needs_.size();
  for (const uint32_t need : needs_) {
    SPVS_ASSERT(machine_.records()[need].value.bits, "Only known values steer a route.");
    facts_.push_back({machine_.records()[need].id, *machine_.records()[need].value.bits});
  }
}

}  // namespace spvs::check
