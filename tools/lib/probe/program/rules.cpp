#include "probe/program/rules.h"

#include <set>
#include <span>

#include "probe/program/trips.h"

namespace spvs::tools::probe::program {
namespace {

// What the constructs around a node allow.
struct Place {
  uint32_t function = 0;
  uint32_t counters = 0;  // A bit for each that is in use.
  bool may_break = false;
  bool may_continue = false;
  bool may_step = false;
  bool may_leave = false;
  bool may_return = true;
  // Even under maximal reconvergence, a driver chooses which invocations run a case together.
  bool may_ballot = true;
};

class Checker {
 public:
  explicit Checker(const Probe& probe) : probe_(probe), program_(*probe.program) {}

  std::optional<std::string_view> Run() && {
    // The rules for operands come first, since finding a loop's trips computes with them.
    ForEachNode(program_, [&](const Node& node) { CheckOperands(node); });
    steps_.resize(program_.children.size());
    for (auto function = static_cast<uint32_t>(steps_.size()); function-- > 0 && !flaw_;) {
      steps_[function] = CountSteps(program_[function], {.function = function, .may_ballot = function == 0});
    }
    return flaw_;
  }

 private:
  void Require(bool holds, std::string_view flaw) {
    if (!holds && !flaw_) flaw_ = flaw;
  }

  void CheckOperands(const Node& node) {
    if (IsBetween(node.kind, Kind::kShiftLeft, Kind::kRemainder)) {
      const uint32_t amount = node[1].numbers[0];
      const bool defined = node.kind < Kind::kDivide ? amount < 32 : amount != 0;
      Require(node[1].kind == Kind::kConstant && defined, "a shift or division may be undefined");
    }
    if (node.kind != Kind::kSwitch) return;
    std::set<uint32_t> literals;
    uint32_t defaults = 0;
    for (const Node& each : std::span(node.children).subspan(1)) {
      defaults += each.numbers[0];
      Require(each.numbers[0] || each.children.size() > 1, "a case has no literal");
      for (const Node& literal : std::span(each.children).subspan(1)) {
        Require(literal.kind == Kind::kConstant && literals.insert(literal.numbers[0]).second,
                "a switch's literals are not distinct constants");
      }
    }
    Require(defaults <= 1, "a switch has two defaults");
  }

  void CheckPlace(const Node& node, const Place& place) {
    const auto allow = [&](Kind first, Kind last, bool allowed, std::string_view flaw) {
      Require(allowed || !IsBetween(node.kind, first, last), flaw);
    };
    const bool compute = probe_.stage == Stage::kCompute;
    using enum Kind;
    allow(kBreak, kBreak, place.may_break, "a break is misplaced");
    allow(kContinue, kContinue, place.may_continue, "a continue is misplaced");
    allow(kStep, kStep, place.may_step, "a step is outside a loop");
    allow(kLeave, kLeave, place.may_leave, "a leave is outside a switch");
    allow(kReturn, kTerminate, place.may_return, "a continue construct has a way out");
    allow(kKill, kDemote, !compute, "a compute shader discards");
    allow(kStore, kStore, compute, "a fragment shader stores");
    allow(kScalarize, kScalarize, compute, "a fragment shader has a subgroup operation");
    allow(kExchange, kExchange, compute && place.function == 0, "a barrier is outside a compute entry point");
    allow(kBallot, kBallot, compute && probe_.ballot_lanes != 0 && place.may_ballot,
          "a ballot has no single right result");
  }

  uint32_t CountSteps(const Node& node, Place place) {
    CheckPlace(node, place);
    uint64_t steps = node.type() == Type::kStatement;
    if (node.kind == Kind::kLoop) {
      steps += CountLoopSteps(node, place);
    } else {
      if (node.kind == Kind::kCall) steps += CountCallSteps(node.numbers[1], place);
      if (node.kind == Kind::kCase) place.may_leave = true, place.may_ballot = false;
      if (node.kind == Kind::kScalarize) {
        place.may_break = true;
        place.may_continue = place.may_step = place.may_leave = false;
      }
      for (const Node& child : node.children) steps += CountSteps(child, place);
    }
    Require(steps <= kMaxSteps, "the program may run too long");
    return flaw_ ? 0 : static_cast<uint32_t>(steps);
  }

  uint32_t CountCallSteps(uint32_t callee, const Place& place) {
    Require(callee > place.function && callee < steps_.size(), "a call is not to a later function");
    return flaw_ ? 0 : steps_[callee];
  }

  uint32_t CountLoopSteps(const Node& loop, Place place) {
    const uint32_t counter = 1u << loop.numbers[0];
    Require((place.counters & counter) == 0, "nested loops share a counter");
    CountSteps(loop[kStart], place);
    place.counters |= counter;
    place.may_break = place.may_continue = place.may_step = true;
    place.may_leave = false;
    const uint32_t body = CountSteps(loop[kBody], place);
    place.may_break = place.may_continue = place.may_return = false;
    const uint32_t continuing = CountSteps(loop[kContinuing], place) + CountSteps(loop[kRepeat], place);
    const std::optional<uint32_t> trips = MostTrips(loop);
    Require(trips.has_value(), "a loop may not end");
    return trips.value_or(0) * (1 + body + continuing);
  }

  const Probe& probe_;
  const Node& program_;
  std::vector<uint32_t> steps_;  // By function.
  std::optional<std::string_view> flaw_;
};

// Finds whether the whole workgroup reaches each barrier together.
class Uniformity {
 public:
  static bool HoldsAtBarriers(const Node& main) {
    Uniformity uniformity;
    uniformity.Follow(main, true, 0);
    return uniformity.holds_;
  }

 private:
  using Kinds = uint64_t;
  static constexpr Kinds Bit(Kind kind) { return Kinds{1} << static_cast<uint32_t>(kind); }

  static bool IsUniform(const Node& node, uint32_t uniform_counters) {
    if (node.kind == Kind::kCounter) return uniform_counters >> node.numbers[0] & 1;
    if (node.kind == Kind::kInput || node.kind == Kind::kFlag) return false;
    if (IsBetween(node.kind, Kind::kVariable, Kind::kBallot)) return false;
    return std::ranges::all_of(node.children,
                               [&](const Node& child) { return IsUniform(child, uniform_counters); });
  }

  // Returns the kinds of jump out of the node, and the steps, that only some invocations may take.
  Kinds Follow(const Node& node, bool together, uint32_t counters) {
    switch (node.kind) {
      case Kind::kExchange:
        holds_ &= together;
        return 0;
      case Kind::kStep:
        return together && IsUniform(node[0], counters) ? 0 : Bit(Kind::kStep);
      case Kind::kBreak:
      case Kind::kContinue:
      case Kind::kLeave:
      case Kind::kReturn:
        return together ? 0 : Bit(node.kind);
      case Kind::kIf:
      case Kind::kSwitch:
        return FollowChildren(node, together && IsUniform(node[0], counters), counters) &
               ~(node.kind == Kind::kSwitch ? Bit(Kind::kLeave) : 0);
      case Kind::kScalarize:
        return FollowChildren(node, false, counters) & Bit(Kind::kReturn);
      case Kind::kLoop: {
        counters |= uint32_t{IsUniform(node[kStart], counters)} << node.numbers[0];
        Kinds partial = FollowChildren(node, together && IsUniform(node[kRepeat], counters), counters);
        // Invocations that part in one trip are apart from the start of the next.
        if (partial != 0 && together) partial = FollowChildren(node, false, counters);
        return partial & Bit(Kind::kReturn);
      }
      default:
        return FollowChildren(node, together, counters);
    }
  }

  Kinds FollowChildren(const Node& node, bool together, uint32_t counters) {
    Kinds partial = 0;
    for (const Node& child : node.children) partial |= Follow(child, together && partial == 0, counters);
    return partial;
  }

  bool holds_ = true;
};

}  // namespace

std::optional<std::string_view> FindFlaw(const Probe& probe) {
  if (const auto flaw = Checker(probe).Run()) return flaw;
  if (!Uniformity::HoldsAtBarriers((*probe.program)[0])) return "a barrier may be in divergent control flow";
  return std::nullopt;
}

}  // namespace spvs::tools::probe::program
