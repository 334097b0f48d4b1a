#include "analyze/expand.h"

#include <algorithm>
#include <string>

#include "analyze/registers.h"

namespace spvs::xenos {
namespace {

// How far inlining may grow the graph beyond the size of the program, in steps and blocks.
constexpr size_t kInliningBudget = 4096;

bool Has(const Instruction& instruction, Effect effect) {
  const Alu* alu = std::get_if<Alu>(&instruction.operation);
  return alu && (Info(alu->vector_op).effect == effect || Info(alu->scalar_op).effect == effect);
}

}  // namespace

Status Expander::Run(const Program& program, const KnownConstants& known, bool exports_memory, Graph& graph) {
  program_ = &program;
  known_ = &known;
  exports_memory_ = exports_memory;
  facts_.assign(program.flow.size() + 1, {});
  for (const Flow& flow : program.flow) {
    if (flow.HasTarget()) facts_[flow.target].is_target = true;
  }
  facts_.back().is_target = true;
  nodes_.clear();
  unwalked_.clear();
  frames_.assign(1, {});
  sites_.clear();
  shared_frames_.clear();

  draft_.Reset();
  draft_.Open(Draft::kExit);
  AddExportStep();
  draft_.Open(Draft::kEntry);
  draft_.Jump(BlockAt({}));
  while (!unwalked_.empty()) {
    const Node node = nodes_[unwalked_.back()];
    unwalked_.pop_back();
    if (node.place.flow == program.flow.size()) {
      return FlowError(node.place.flow - 1, "control can run on past this, the last one");
    }
    draft_.Open(node.block);
    Walk(node.place);
    if (draft_.size() > kMaxExpandedSize) {
      return Error{ErrorCode::kLimitExceeded,
                   "expanding its calls and loops grows the shader past the limit of " +
                       std::to_string(kMaxExpandedSize) + " instructions and blocks"};
    }
  }
  if (Status stacks = CheckStacks(); !stacks) return stacks;
  LinkReturns();
  draft_.Finish(graph);
  return {};
}

uint32_t Expander::BlockAt(const Place& place) {
  uint32_t& newest = facts_[place.flow].newest_node;
  const uint32_t first = frames_[place.frame].first_node;
  for (uint32_t node = newest; node != kNone && node >= first; node = nodes_[node].older) {
    const Place& seen = nodes_[node].place;
    if (seen.frame == place.frame && seen.loop_depth == place.loop_depth) return nodes_[node].block;
  }
  nodes_.push_back({place, draft_.NewBlock(), newest});
  newest = static_cast<uint32_t>(nodes_.size() - 1);
  unwalked_.push_back(newest);
  return nodes_.back().block;
}

// Nothing if the condition is known to fail.
std::optional<Condition> Expander::Fold(const Condition& condition) const {
  if (condition.kind != Condition::kBoolConstant) return condition;
  const std::optional<bool> known = known_->Bool(condition.bool_index);
  if (!known) return condition;
  return *known == condition.value ? std::optional(Condition{}) : std::nullopt;
}

void Expander::Walk(Place place) {
  do {
    const Flow& flow = program_->flow[place.flow];
    switch (flow.op) {
      case FlowOp::kNop:
      case FlowOp::kFetchesDone:
        break;
      case FlowOp::kAlloc:
        draft_.CloseGuards(0);
        AddExportStep();
        break;
      case FlowOp::kExec:
        if (!AddExec(flow, place)) return draft_.Jump(Draft::kExit);
        break;
      case FlowOp::kLoop:
        return AddLoop(flow, place);
      case FlowOp::kEndLoop:
        return AddEndLoop(flow, place);
      case FlowOp::kCall:
      case FlowOp::kJump:
        return AddBranch(flow, place);
      case FlowOp::kReturn:
        return AddReturn(place);
    }
  } while (!facts_[++place.flow].is_target);
  draft_.Jump(BlockAt(place));
}

void Expander::AddExportStep() {
  if (exports_memory_) draft_.Add({Step::kExportMemory});
}

// Returns whether control can go on to the next instruction.
bool Expander::AddExec(const Flow& exec, const Place& place) {
  const std::optional<Condition> condition = Fold(exec.condition);
  if (!condition) return true;
  const uint32_t level = draft_.Guard(0, *condition);
  uint32_t index = exec.first_instruction;
  for (const Instruction& instruction : program_->InstructionsOf(exec)) {
    draft_.CloseGuards(draft_.Guard(level, instruction.condition));
    if (exports_memory_ && Has(instruction, Effect::kKill)) AddExportStep();
    draft_.Add({.depth = place.loop_depth, .index = index++});
    if (Has(instruction, Effect::kPredicate)) draft_.ForgetPredicate();
  }
  return !exec.ends || (level > 0 && draft_.ExitGuarded());
}

void Expander::AddBranch(const Flow& flow, const Place& place) {
  draft_.CloseGuards(0);
  const std::optional<Condition> condition = Fold(flow.condition);
  const bool is_call = flow.op == FlowOp::kCall;
  if (!condition || (is_call && !NoteStack(place, frames_[place.frame].call_depth < kStackDepth))) {
    return draft_.Jump(BlockAt(place.Next()));
  }
  // The fall-through is queued first and so walked last. A callee then counts against the budget at once.
  const uint32_t next = condition->kind == Condition::kAlways ? kNoBlock : BlockAt(place.Next());
  const uint32_t taken =
      BlockAt({flow.target, is_call ? EnterCall(flow, place) : place.frame, place.loop_depth});
  if (next == kNoBlock) return draft_.Jump(taken);
  draft_.Branch(TestOf(*condition), taken, next);
}

void Expander::AddLoop(const Flow& flow, const Place& place) {
  const Place skip{flow.target, place.frame, place.loop_depth};
  const std::optional<uint32_t> known = known_->Loop(flow.loop_constant);
  if (known && (*known & 0xFF) == 0) return draft_.Jump(BlockAt(skip));

  Place body = place.Next();
  if (NoteStack(place, place.loop_depth < kStackDepth)) ++body.loop_depth;
  draft_.CloseGuards(0);
  draft_.Add({.kind = Step::kEnterLoop, .depth = body.loop_depth, .index = place.flow});
  const uint32_t first_trip = BlockAt(body);
  if (known) return draft_.Jump(first_trip);
  draft_.Branch({.kind = Test::kLoopIsEmpty, .index = flow.loop_constant}, BlockAt(skip), first_trip);
}

void Expander::AddEndLoop(const Flow& flow, const Place& place) {
  Place after = place.Next();
  if (!NoteStack(place, place.loop_depth > 0)) return draft_.Jump(BlockAt(after));
  --after.loop_depth;
  const uint32_t leave = BlockAt(after);
  if (flow.condition.kind == Condition::kPredicate) {
    const uint32_t stay = draft_.NewBlock();
    draft_.Branch(TestOf(flow.condition), leave, stay);
    draft_.Open(stay);
  }
  draft_.CloseGuards(0);
  draft_.Add({.kind = Step::kAdvanceLoop, .depth = place.loop_depth, .index = place.flow});
  draft_.Branch({.kind = Test::kTripsAreLeft, .depth = place.loop_depth},
                BlockAt({flow.target, place.frame, place.loop_depth}), leave);
}

uint32_t Expander::FrameFor(const Flow& call, const Place& place) {
  const auto call_depth = static_cast<uint8_t>(frames_[place.frame].call_depth + 1);
  const auto fresh = static_cast<uint32_t>(frames_.size());
  const bool is_shared =
      draft_.size() > program_->flow.size() + program_->instructions.size() + kInliningBudget;
  if (is_shared) {
    const auto [known, is_new] =
        shared_frames_.try_emplace(call.target << 8 | call_depth << 4 | place.loop_depth, fresh);
    if (!is_new) return known->second;
  }
  frames_.push_back({call_depth, is_shared, static_cast<uint32_t>(nodes_.size())});
  return fresh;
}

// Returns the callee's frame. The site is saved even if a conditional call is then not taken, which is
// harmless: no call is open at that depth.
uint32_t Expander::EnterCall(const Flow& flow, const Place& place) {
  const uint32_t callee = FrameFor(flow, place);
  Frame& frame = frames_[callee];
  sites_.push_back({place.Next(), frame.last_site});
  frame.last_site = static_cast<uint32_t>(sites_.size() - 1);
  if (frame.is_shared)
    draft_.Add({.kind = Step::kPushReturn, .depth = frame.call_depth, .index = frame.last_site});
  for (uint8_t loop_depth = 0; loop_depth <= kStackDepth; ++loop_depth) {
    if (frame.return_blocks[loop_depth] != kNoBlock) Continuation(frame.last_site, loop_depth);
  }
  return callee;
}

uint32_t Expander::Continuation(uint32_t site, uint8_t loop_depth) {
  return BlockAt({sites_[site].continuation.flow, sites_[site].continuation.frame, loop_depth});
}

void Expander::AddReturn(const Place& place) {
  Frame& frame = frames_[place.frame];
  if (frame.call_depth == 0) return draft_.Jump(BlockAt(place.Next()));
  uint32_t& block = frame.return_blocks[place.loop_depth];
  if (block == kNoBlock) {
    block = draft_.NewBlock();
    for (uint32_t site = frame.last_site; site != kNone; site = sites_[site].older) {
      Continuation(site, place.loop_depth);
    }
  }
  draft_.Jump(block);
}

// Only now are all the callers of a shared frame known.
void Expander::LinkReturns() {
  for (const Frame& frame : frames_) {
    for (uint8_t loop_depth = 0; loop_depth <= kStackDepth; ++loop_depth) {
      if (frame.return_blocks[loop_depth] == kNoBlock) continue;
      draft_.Open(frame.return_blocks[loop_depth]);
      uint32_t site = frame.last_site;
      for (; sites_[site].older != kNone; site = sites_[site].older) {
        const uint32_t others = draft_.NewBlock();
        draft_.Branch({.kind = Test::kReturnsTo, .depth = frame.call_depth, .index = site},
                      Continuation(site, loop_depth), others);
        draft_.Open(others);
      }
      draft_.Jump(Continuation(site, loop_depth));
    }
  }
}

// A path that breaks a stack may be one that never runs, as in a guarded recursion, so it is given a harmless
// meaning. An instruction that breaks it on every path has no meaning at all, and is refused.
bool Expander::NoteStack(const Place& place, bool fits) {
  (fits ? facts_[place.flow].fits_stack : facts_[place.flow].breaks_stack) = true;
  return fits;
}

Status Expander::CheckStacks() const {
  const auto broken = std::ranges::find_if(
      facts_, [](const FlowFacts& facts) { return facts.breaks_stack && !facts.fits_stack; });
  if (broken == facts_.end()) return {};
  const auto index = static_cast<uint32_t>(broken - facts_.begin());
  switch (program_->flow[index].op) {
    case FlowOp::kCall:
      return FlowError(index, "this call is nested five deep, and the stack holds four");
    case FlowOp::kLoop:
      return FlowError(index, "this loop is nested five deep, and the stack holds four");
    default:
      return FlowError(index, "no loop is open at this endloop");
  }
}

}  // namespace spvs::xenos
