// Routes show that both functions run the same original blocks. So an original instruction's result is the
// same on both sides as long as its operands are, and most operands are the same id and need no more proof.
//
// Any other operand is a claim, which is walked backwards. At a phi, on either side, it continues with the
// input of the route that is being walked, so the filler on other routes is never looked at. At a copy,
// conversion, load or store it continues with that instruction's operands. It holds once both sides are the
// same id, or when it comes round to a block where it was already made (by induction on the length of the
// run). It fails if either value is computed anew before that.
//
// The cost is that of a liveness analysis of the rewritten values alone.

#include "check/verify/operands.h"

#include <algorithm>
#include <utility>

namespace spvs::check {

namespace {

// Returns the bits in each component of a scalar or vector of numbers, and otherwise 0.
uint32_t WidthOf(const spirv::Module& module, Id type) {
  if (module.OpOf(type) == Op::OpTypeVector) type = Defining(module, type)[2];
  const bool is_number = module.OpOf(type) == Op::OpTypeInt || module.OpOf(type) == Op::OpTypeFloat;
  return is_number ? Defining(module, type)[2] : 0;
}

}  // namespace

OperandProver::OperandProver(const Rewrite& rewrite, const Decorations& decorations, Routes& routes,
                             RepeatJudge& repeats)
    : rewrite_(rewrite),
      before_(rewrite.before),
      after_(rewrite.after),
      decorations_(decorations),
      routes_(routes),
      repeats_(repeats),
      made_(after_.size()),
      deferred_(after_.size()) {
  for (uint32_t block = 0; block < after_.size(); ++block) {
    for (const Instruction store : after_.Body(block)) {
      if (store.op() != Op::OpStore || !rewrite.IsAddedVariable(store[1])) continue;
      stores_[store[1]].push_back({after_.module().OffsetOf(store), block});
    }
  }
}

void OperandProver::Require(Id actual, Id expected, uint32_t block, uint32_t offset) {
  const spirv::Module& module = after_.module();
  if (actual != expected) {
    const Id type = before_.module().TypeOf(expected);
    // Only a non-semantic instruction can take a void result or a label, and neither holds a value.
    const bool is_no_value =
        module.OpOf(type) == Op::OpTypeVoid || before_.module().OpOf(expected) == Op::OpLabel;
    if (is_no_value && module.OpOf(actual) == Op::OpUndef) return;
    if (module.TypeOf(actual) != type || !decorations_.CoversThoseOfValue(actual, expected))
      return Refute({actual, expected}, block);
  }
  Prove({{actual, expected}, block, offset}, kNone);
}

bool OperandProver::RequireWidenedEarly(Instruction actual, Instruction expected, uint32_t block) {
  if (expected.op() != Op::OpFConvert || actual.size() != expected.size() || actual[1] != expected[1])
    return false;
  const spirv::Module& module = after_.module();
  const Id wide = module.TypeOf(actual[3]), narrow = before_.module().TypeOf(expected[3]);
  if (actual.op() != (wide == expected[1] ? Op::OpCopyObject : Op::OpFConvert) ||
      WidthOf(module, wide) <= WidthOf(module, narrow)) {
    return false;
  }
  Prove({{actual[3], expected[3]}, block, module.OffsetOf(actual)}, kNone);
  return true;
}

void OperandProver::RequirePhi(Id phi) {
  const uint32_t block = rewrite_.BlockAfter(before_.BlockDefining(phi));
  if (!Defines(after_.module(), phi)) return;  // Its uses, if any, answer for their new operands.
  if (after_.BlockDefining(phi) == kNone || after_.module().TypeOf(phi) != before_.module().TypeOf(phi))
    return Refute({phi, phi}, block);
  if (after_.BlockDefining(phi) != block || after_.module().OpOf(phi) == Op::OpPhi)
    return Defer({phi, phi}, block);
  Unfold({{phi, phi}, block, after_.module().DefinitionOf(phi).offset});
  ProveGoals(kNone);
}

Status OperandProver::Finish() {
  // Later blocks go first, so that the claims on a block gather before its routes are traced.
  while (status_ && !blocks_with_deferred_.empty()) {
    const uint32_t block = blocks_with_deferred_.top();
    blocks_with_deferred_.pop();
    const uint32_t destination = rewrite_.BlockBefore(block);
    status_ = routes_.TraceInto(destination);
    for (const Claim claim : std::exchange(deferred_[block], {})) {
      if (status_) CrossRoutes(destination, claim);
    }
  }
  return status_;
}

// `step` is the step of the current routes if the goal lies in an added block, and kNone otherwise.
void OperandProver::Prove(const PlacedClaim& goal, uint32_t step) {
  goals_.push_back(goal);
  ProveGoals(step);
}

void OperandProver::ProveGoals(uint32_t step) {
  while (!goals_.empty()) {
    const PlacedClaim goal = goals_.back();
    goals_.pop_back();
    if (status_ && !IsEvident(goal.claim, step)) Rewind(goal, step);
  }
}

bool OperandProver::IsEvident(const Claim& claim, uint32_t step) {
  const Op op = before_.module().OpOf(claim.expected);
  if (claim.expected == 0 || op == Op::OpUndef) return true;
  if (claim.in_memory) return false;
  const bool is_copy = claim.actual != claim.expected;
  if (is_copy && OriginOf(claim.actual) != claim.expected) return false;
  if (op != Op::OpPhi) return true;
  // On the way into its block, a claim on a phi is about the value that it has yet to take.
  const uint32_t home = before_.BlockDefining(claim.expected);
  if (home == kNone) return true;
  const uint32_t block = rewrite_.BlockAfter(home);
  if (step != kNone && routes_.steps()[0].block == block) return false;
  if (is_copy) return true;
  // RequirePhi vouches for it everywhere, unless it is now also assigned on the way to other blocks.
  const uint32_t place = after_.BlockDefining(claim.expected);
  if (place == kNone || place == block) return true;
  const std::span<const uint32_t> next = after_.successors()[place];
  return rewrite_.IsAddedBlock(place) && next.size() == 1 && next[0] == block;
}

// Moves a claim back to the instruction that wrote `actual`, or to the top of the block.
void OperandProver::Rewind(const PlacedClaim& goal, uint32_t step) {
  const Claim& claim = goal.claim;
  const uint32_t write = LastWrite(goal);
  if (!rewrite_.IsRewritable(claim.expected) && after_.BlockDefining(claim.expected) == goal.block) {
    const uint32_t computed = after_.module().DefinitionOf(claim.expected).offset;
    if (write < computed && computed < goal.offset) return Refute(claim, goal.block);
  }
  if (write != 0) return Unfold({claim, goal.block, write});
  if (goal.block == 0) {
    // Nothing has been computed yet, so this is no fault only if the input too reads an undefined value.
    if (before_.BlockDefining(claim.expected) == kNone) Refute(claim, 0);
  } else if (step != kNone) {
    on_routes_.push_back({claim, step});
  } else if (const std::optional<Store> store = MirrorStore(claim, goal.block)) {
    Unfold({claim, store->block, store->offset});
  } else {
    Defer(claim, goal.block);
  }
}

// The offset of the last instruction in the goal's block and before it that sets `actual`, phis apart; or 0.
uint32_t OperandProver::LastWrite(const PlacedClaim& goal) const {
  const Id actual = goal.claim.actual;
  uint32_t write = after_.module().DefinitionOf(actual).offset;
  if (goal.claim.in_memory) {
    const auto stores = stores_.find(actual);
    if (stores == stores_.end()) return 0;
    const auto next = std::ranges::lower_bound(stores->second, goal.offset, {}, &Store::offset);
    write = next != stores->second.begin() ? (next - 1)->offset : 0;
  }
  return after_[goal.block].phis_end <= write && write < goal.offset ? write : 0;
}

// A variable whose only store follows the definition of the value, in the same block, is as good as that
// store everywhere else. This spares a walk through all the blocks between.
std::optional<OperandProver::Store> OperandProver::MirrorStore(const Claim& claim, uint32_t block) const {
  const auto stores = claim.in_memory ? stores_.find(claim.actual) : stores_.end();
  if (stores == stores_.end() || stores->second.size() != 1) return std::nullopt;
  const Store store = stores->second.front();
  const uint32_t home = before_.BlockDefining(claim.expected);
  if (home == kNone || store.block != rewrite_.BlockAfter(home) || store.block == block) return std::nullopt;
  const bool follows = before_.module().OpOf(claim.expected) == Op::OpPhi ||
                       after_.module().DefinitionOf(claim.expected).offset < store.offset;
  return follows ? std::optional(store) : std::nullopt;
}

// Replaces a claim on the instruction at the goal's offset by claims on its operands.
void OperandProver::Unfold(const PlacedClaim& goal) {
  const Instruction write = after_.module().At(goal.offset);
  const Id expected = goal.claim.expected;
  const auto claim = [&](Id operand, bool in_memory = false) {
    goals_.push_back({{operand, expected, in_memory}, goal.block, goal.offset});
  };
  if (goal.claim.in_memory) return claim(write[2]);
  if (!rewrite_.IsRewritable(goal.claim.actual)) return Refute(goal.claim, goal.block);
  if (write.op() == Op::OpLoad && rewrite_.IsAddedVariable(write[3])) return claim(write[3], true);
  if (IsExactConversion(write, expected)) return claim(write[3]);
  if (!UnfoldRepeat(write, goal)) Refute(goal.claim, goal.block);
}

// Wherever a value can be used, its operands still have the values that it was computed from.
bool OperandProver::UnfoldRepeat(Instruction repeat, const PlacedClaim& goal) {
  const auto claim = [&](Id actual, Id wanted) {
    goals_.push_back({{actual, wanted}, goal.block, goal.offset});
  };
  const Id expected = goal.claim.expected;
  if (!Defines(before_.module(), expected)) return false;
  if (spirv::IsCopy(after_.module(), repeat)) {
    claim(repeat[3], OriginOf(expected));
    return true;
  }
  const Instruction original = Defining(before_.module(), expected);
  return decorations_.Covers(goal.claim.actual, expected) &&
         repeats_.GivesSameResult(original, goal.block, goal.offset) &&
         MatchOperands(after_.module(), repeat, original, claim);
}

// Whether an instruction changes only the form in which its operand holds `expected`, and keeps every bit.
bool OperandProver::IsExactConversion(Instruction conversion, Id expected) const {
  const spirv::Module& module = after_.module();
  const Op op = conversion.op();
  if (op != Op::OpCopyLogical && !IsWidthConversion(op)) return false;
  const Id from = module.TypeOf(conversion[3]), to = conversion[1], own = before_.module().TypeOf(expected);
  if (op == Op::OpCopyLogical) return rewrite_.IsAdded(from) || rewrite_.IsAdded(to);
  const bool is_wider = WidthOf(module, to) > WidthOf(module, own);
  // A float does not come back from its wide form with a NaN's payload, and may not with a denormal.
  return op == Op::OpFConvert ? is_wider && from == own : is_wider || to == own;
}

// Returns what a value of the input is a copy of, through any number of copies, or else the value itself.
Id OperandProver::OriginOf(Id value) {
  const spirv::Module& module = before_.module();
  std::vector<Id> copies;
  while (before_.BlockDefining(value) != kNone && spirv::IsCopy(module, Defining(module, value))) {
    const auto [known, is_new] = origins_.try_emplace(value, value);
    if (!is_new) {
      value = known->second;
      break;
    }
    copies.push_back(value);
    value = Defining(module, value)[3];
  }
  for (const Id copy : copies) origins_[copy] = value;
  return value;
}

void OperandProver::Defer(const Claim& claim, uint32_t block) {
  const uint64_t key = (uint64_t{claim.actual} << 32 | claim.expected) << 1 | uint64_t{claim.in_memory};
  if (!made_[block].insert(key).second) return;
  if (deferred_[block].empty()) blocks_with_deferred_.push(block);
  deferred_[block].push_back(claim);
}

// Takes a claim from the top of `destination` back along every route into it.
void OperandProver::CrossRoutes(uint32_t destination, const Claim& claim) {
  const std::span<const Routes::Step> steps = routes_.steps();
  on_routes_.push_back({claim, 0});
  while (!on_routes_.empty()) {
    const auto [later, step] = on_routes_.back();
    on_routes_.pop_back();
    for (uint32_t previous = steps[step].first_previous; previous != kNone;
         previous = steps[previous].sibling) {
      const uint32_t block = steps[previous].block;
      Claim earlier = later;
      if (!later.in_memory) earlier.actual = routes_.Across(later.actual, previous, step);
      if (!rewrite_.IsAddedBlock(block)) {
        earlier.expected =
            rewrite_.phis_before.Across(later.expected, rewrite_.BlockBefore(block), destination);
      }
      Prove({earlier, block, after_[block].terminator}, rewrite_.IsAddedBlock(block) ? previous : kNone);
    }
  }
}

void OperandProver::Refute(const Claim& claim, uint32_t block) {
  if (!status_) return;
  status_ = after_.Violation(block, claim.in_memory ? "the contents of " : "",
                             after_.module().Describe(claim.actual), " may differ from ",
                             before_.module().Describe(claim.expected), ", which the input uses instead");
}

}  // namespace spvs::check
