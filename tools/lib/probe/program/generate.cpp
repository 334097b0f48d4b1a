#include "probe/program/generate.h"

#include <bitset>
#include <span>

#include "probe/program/program.h"
#include "probe/program/rules.h"
#include "probe/program/trips.h"

namespace spvs::tools::probe::program {
namespace {

using enum Kind;

enum class Feature : uint8_t {
  kEdgeConstants,
  kOperators,  // More than sums and products.
  kConstantConditions,
  kUniformValues,
  kCompoundConditions,
  kBooleans,
  kCountersAfterLoops,
  kBuffer,
  kArrays,
  kSwaps,
  kCopies,  // Variables get constants and each other, so that phis have inputs to fold.
  kNestedLoops,
  kOddSteps,
  kVaryingBounds,
  kLongLoops,
  kLateTests,  // A loop's test or step is anywhere in its body.
  kOneTripLoops,
  kContinueConstructs,
  kBreaks,
  kContinues,
  kReturns,
  kExitingArms,
  kSwitches,
  kFallThrough,
  kCalls,
  kDiscards,
  kBarriers,
  kScalarizing,
  kHints,
  kCompact,
  kCount,
};

constexpr uint32_t kEdges[] = {0,          1,          2,          31,         32,         255,
                               256,        0xFFFF,     0x10000,    0x40000000, 0x7FFFFFFE, 0x7FFFFFFF,
                               0x80000000, 0x80000001, 0xFFFFFFFE, 0xFFFFFFFF};
constexpr uint32_t kMaxNesting = 5;
constexpr uint32_t kHashMultiplier = 31;

Node Block(std::vector<Node> statements = {}) { return Make(kBlock, std::move(statements)); }
Node Binary(Kind kind, Node a, Node b) { return Make(kind, {std::move(a), std::move(b)}); }
Node Hash(Node old, Node added) {
  return Binary(kAdd, Binary(kMultiply, std::move(old), Constant(kHashMultiplier)), std::move(added));
}

// The values that a loop's counter takes.
struct Progression {
  uint32_t counter;
  uint32_t start;
  Kind op;
  uint32_t step;

  uint32_t At(uint32_t trips) const { return trips == 0 ? start : Apply(op, At(trips - 1), step); }
};

struct Context {
  uint32_t function = 0;
  uint32_t depth = 0;
  std::vector<Progression> loops;
  std::vector<Kind> jumps;  // Of break, continue and leave, those that have a target.
  bool in_continue_construct = false;
  bool in_case = false;
};

class Generator {
 public:
  Generator(const Probe& probe, Abilities abilities, Random& random)
      : probe_(probe), abilities_(abilities), random_(random) {
    const uint32_t density = random_.Between(20, 60);
    for (size_t i = 0; i < features_.size(); ++i) features_[i] = random_.Percent(density);
    // Accesses to memory take a driver long to compile, above all in an unrolled loop. Constants cost
    // nothing.
    for (const Feature dear : {Feature::kBuffer, Feature::kArrays, Feature::kBarriers, Feature::kLongLoops,
                               Feature::kScalarizing}) {
      if (random_.Percent(55)) features_.reset(static_cast<size_t>(dear));
    }
    if (random_.Percent(50)) features_.set(static_cast<size_t>(Feature::kEdgeConstants));
    variables_ = random_.Between(1, 4);
    functions_ = Has(Feature::kCalls) ? random_.Between(2, 3) : 1;
    loop_weight_ = random_.Percent(10) ? 0 : random_.Between(3, 10);
  }

  Node Program() {
    Node program = Make(kProgram);
    const uint32_t size = random_.Percent(95) ? random_.Between(3, 11) : random_.Between(12, 36);
    for (uint32_t i = 0; i < functions_; ++i)
      program.children.push_back(Function(i, i == 0 ? size : size / 2));
    return program;
  }

  // Puts an exchange at a random place, where it may well break the rules.
  void AddBarrier(Node& main) {
    std::vector<Node*> blocks;
    ForEachNode(main, [&](Node& node) {
      if (node.kind == kBlock) blocks.push_back(&node);
    });
    const uint32_t variable = AnyVariable();
    Node exchange{kExchange, {variable, random_.Between(1, 63)}, {{kVariable, {variable}}}};
    Insert(*random_.Pick(blocks), std::move(exchange), true);
  }

  bool WantsBarriers() const { return Has(Feature::kBarriers) && IsCompute(); }

 private:
  bool Has(Feature feature) const { return features_[static_cast<size_t>(feature)]; }
  bool Maybe(Feature feature, uint32_t percent) { return Has(feature) && random_.Percent(percent); }
  bool IsCompute() const { return probe_.stage == Stage::kCompute; }
  uint32_t AnyVariable() { return random_.Below(variables_); }
  uint32_t Hint() { return Maybe(Feature::kHints, 60) ? random_.Between(1, 2) : 0; }
  uint32_t Compactness() { return Maybe(Feature::kCompact, 75); }

  Kind AnyOf(Kind first, Kind last) {
    return static_cast<Kind>(random_.Between(static_cast<uint32_t>(first), static_cast<uint32_t>(last)));
  }

  void Insert(Node& block, Node statement, bool anywhere) {
    const uint32_t at = anywhere ? random_.Below(block.children.size() + 1) : 0;
    block.children.insert(block.children.begin() + at, std::move(statement));
  }

  // Expressions. Several children are always made inside braces, where C++ fixes their order.

  uint32_t AnyNumber() {
    if (!Maybe(Feature::kEdgeConstants, 50)) return random_.Below(random_.Percent(70) ? 5 : 20);
    const uint32_t edge = random_.Pick(kEdges);
    return random_.Percent(50) ? edge : edge + random_.Below(9) - 4;
  }

  Node Leaf(const Context& context) {
    if (!context.loops.empty() && random_.Percent(35))
      return {kCounter, {random_.Pick(context.loops).counter}};
    if (counters_ != 0 && Maybe(Feature::kCountersAfterLoops, 25))
      return {kCounter, {random_.Below(counters_)}};
    if (Maybe(Feature::kUniformValues, 25)) return {kUniform};
    if (Maybe(Feature::kBuffer, 20)) return {kLoad};
    return random_.Percent(25) ? Node{kInput} : Node{kVariable, {AnyVariable()}};
  }

  Node Word(const Context& context, uint32_t depth = 2) {
    const bool may_ballot = probe_.ballot_lanes != 0 && context.function == 0 && !context.in_case;
    if (may_ballot && depth > 0 && random_.Percent(30)) {
      return Make(kBallot, {random_.Percent(60) ? Node{kTrue} : Condition(context, 0)});
    }
    if (depth == 0 || random_.Percent(50)) return random_.Percent(25) ? Constant(AnyNumber()) : Leaf(context);
    --depth;
    if (Maybe(Feature::kArrays, 30)) return Make(kElement, {Word(context, depth)});
    if (Maybe(Feature::kCompoundConditions, 20)) {
      return Make(kSelect, {Condition(context, depth), Word(context, depth), Word(context, depth)});
    }
    const Kind kind = AnyOf(kAdd, Has(Feature::kOperators) ? kRemainder : kMultiply);
    if (kind < kShiftLeft) return Make(kind, {Leaf(context), Word(context, depth)});
    const uint32_t amount = kind < kDivide ? AnyNumber() % 32 : std::max(AnyNumber(), 1u);
    return Binary(kind, Leaf(context), Constant(amount));
  }

  // A word with only a few values, which the lanes of a workgroup often differ in.
  Node SmallWord(const Context& context) {
    return Make(kAnd, {Leaf(context), Constant(random_.Pick(std::array{1u, 3u, 3u, 7u}))});
  }

  Node Compare(Node a, Node b) {
    if (random_.Percent(25)) std::swap(a, b);
    return Binary(AnyOf(kEqual, kGreaterOrEqual), std::move(a), std::move(b));
  }

  Node Condition(const Context& context, uint32_t depth = 1) {
    if (Maybe(Feature::kConstantConditions, 20)) return {AnyOf(kTrue, kFalse)};
    if (Maybe(Feature::kBooleans, 35)) return {kFlag, {random_.Below(kFlags)}};
    if (depth > 0 && random_.Percent(10)) return Make(kNot, {Condition(context, depth - 1)});
    if (depth > 0 && Maybe(Feature::kCompoundConditions, 30)) {
      const Kind kind = AnyOf(kBoth, kEither);
      return Make(kind, {Condition(context, depth - 1), Condition(context, depth - 1)});
    }
    if (!context.loops.empty() && random_.Percent(40)) {
      const Progression loop = random_.Pick(context.loops);
      return Compare({kCounter, {loop.counter}}, Constant(loop.At(random_.Below(4))));
    }
    if (random_.Percent(60)) {
      Node word = SmallWord(context);
      const uint32_t limit = random_.Below(word[1].numbers[0] + 1);
      return Compare(std::move(word), Constant(limit));
    }
    Node leaf = Leaf(context);
    return Compare(std::move(leaf), Word(context, depth));
  }

  // Statements.

  Node Plain(const Context& context) {
    const uint32_t variable = AnyVariable();
    if (context.function + 1 < functions_ && random_.Percent(30)) {
      return {kCall, {variable, random_.Between(context.function + 1, functions_ - 1)}, {Word(context)}};
    }
    if (variables_ > 1 && Maybe(Feature::kSwaps, 30)) {
      return {kSwap, {variable, (variable + random_.Between(1, variables_ - 1)) % variables_}};
    }
    if (Maybe(Feature::kBooleans, 30)) {
      return {kSetFlag,
              {random_.Below(kFlags)},
              {random_.Percent(60) ? Node{AnyOf(kTrue, kFalse)} : Condition(context)}};
    }
    if (IsCompute() && Maybe(Feature::kBuffer, 40)) {
      return Make(kStore, {random_.Percent(70) ? Hash({kLoad}, Word(context)) : Word(context)});
    }
    if (Maybe(Feature::kArrays, 25)) return Make(kSetElement, {Word(context, 1), Word(context)});
    if (Maybe(Feature::kCopies, 50)) return {kSet, {variable}, {Word(context, random_.Below(2))}};
    const Node old{kVariable, {variable}};
    return {kSet,
            {variable},
            {random_.Percent(50) ? Hash(old, Word(context)) : Binary(kAdd, old, Word(context))}};
  }

  // Ends the block with a jump, if one may stand here.
  void AddExit(Node& block, const Context& context) {
    std::vector<Kind> kinds = context.jumps;
    if (!Has(Feature::kBreaks) && !Has(Feature::kExitingArms)) std::erase(kinds, kBreak);
    if (!Has(Feature::kContinues)) std::erase(kinds, kContinue);
    if (!context.in_continue_construct) {
      if (Has(Feature::kReturns) || context.function != 0) kinds.push_back(kReturn);
      if (!IsCompute() && Has(Feature::kDiscards))
        kinds.push_back(abilities_.demotion ? AnyOf(kKill, kDemote) : kKill);
    }
    if (kinds.empty()) return;
    Node& exit = block.children.emplace_back(Node{random_.Pick(kinds)});
    if (exit.kind == kReturn) exit.children = {random_.Percent(70) ? Summary(context) : Word(context)};
  }

  // Takes a random part of what is left to spend.
  uint32_t Share(uint32_t& size) {
    const uint32_t share = random_.Below(size + 1);
    size -= share;
    return share;
  }

  // `size` counts statements, at any depth.
  Node Statements(Context context, uint32_t size) {
    Node block = Block();
    ++context.depth;
    while (size > 0) {
      --size;
      const bool may_loop = context.loops.size() < (Has(Feature::kNestedLoops) ? kCounters : 2);
      const uint32_t loops = may_loop ? loop_weight_ / (context.loops.empty() ? 1 : 2) : 0;
      const uint32_t switches = loops + (Has(Feature::kSwitches) ? 3 : 0);
      const bool may_scalarize = Has(Feature::kScalarizing) && IsCompute() && abilities_.broadcasts;
      const uint32_t scalarizers = switches + (may_scalarize ? 1 : 0);
      const uint32_t ifs = scalarizers + 6;
      const uint32_t roll = context.depth > kMaxNesting ? ifs : random_.Below(ifs + (size < 2 ? 14 : 5));
      block.children.push_back(roll < loops         ? Loop(context, std::max(Share(size), 1u))
                               : roll < switches    ? Switch(context, Share(size))
                               : roll < scalarizers ? Scalarize(context, Share(size))
                               : roll < ifs         ? If(context, Share(size))
                                                    : Plain(context));
    }
    return block;
  }

  Node If(const Context& context, uint32_t size) {
    const uint32_t else_size = random_.Percent(50) ? Share(size) : 0;
    Node node{kIf,
              {Compactness(), Hint()},
              {Condition(context), Statements(context, size), Statements(context, else_size)}};
    const bool all_exit = Maybe(Feature::kExitingArms, 25);
    if (all_exit || size == 0 || random_.Percent(35)) AddExit(node[1], context);
    if (all_exit) AddExit(node[2], context);
    if (node[1].children.empty()) node[1].children.push_back(Plain(context));
    if (random_.Percent(25)) std::swap(node[1], node[2]);
    return node;
  }

  Node Switch(Context context, uint32_t size) {
    Node node{kSwitch, {Hint()}, {random_.Percent(70) ? SmallWord(context) : Word(context, 1)}};
    context.in_case = true;
    if (!std::ranges::contains(context.jumps, kLeave)) context.jumps.push_back(kLeave);
    std::vector<uint32_t> literals{0, 1, 2, 3, 4, 5, 7, UINT32_MAX};
    const uint32_t cases = random_.Between(1, 4);
    const uint32_t default_case = random_.Below(cases + 1);
    const bool all_exit = Maybe(Feature::kExitingArms, 25);
    for (uint32_t i = 0; i < cases; ++i) {
      const uint32_t least = random_.Percent(70);
      Node each{kCase, {i == default_case}, {Statements(context, least + Share(size))}};
      for (uint32_t count = (i != default_case) + random_.Percent(25); count > 0; --count) {
        const size_t choices = random_.Percent(70) ? std::min<size_t>(2, literals.size()) : literals.size();
        const auto literal = literals.begin() + random_.Below(choices);
        each.children.push_back(Constant(*literal));
        literals.erase(literal);
      }
      if (all_exit || random_.Percent(20)) {
        AddExit(each[0], context);
      } else if (!Maybe(Feature::kFallThrough, 60)) {
        each[0].children.push_back({kLeave});
      }
      node.children.push_back(std::move(each));
    }
    return node;
  }

  Node Scalarize(Context context, uint32_t size) {
    context.jumps = {kBreak};
    return {kScalarize, {AnyVariable()}, {SmallWord(context), Statements(context, size + 1)}};
  }

  // Loops.

  Progression ChooseProgression(uint32_t counter) {
    Progression loop{counter, random_.Percent(40) ? 0 : AnyNumber(), kAdd, 1};
    if (random_.Percent(30)) loop.step = UINT32_MAX;
    if (Maybe(Feature::kOddSteps, 60)) {
      loop.op =
          random_.Pick(std::array{kAdd, kAdd, kSubtract, kMultiply, kShiftLeft, kShiftRight, kShiftSigned});
      loop.step = loop.op < kShiftLeft ? AnyNumber() : random_.Between(1, 8);
    }
    // Few starts that are chosen blindly come to a limit of the integers within the loop's few trips.
    if (loop.op == kAdd && Maybe(Feature::kEdgeConstants, 35)) {
      const uint32_t limit = random_.Below(2) << 31;
      loop.start = limit - random_.Below(5) * loop.step;
    }
    return loop;
  }

  // A comparison of the counter with a value close to one that it takes. It may never change its answer.
  Node LoopTest(const Context& context) {
    const Progression& loop = context.loops.back();
    const uint32_t trips = Maybe(Feature::kLongLoops, 25) ? random_.Below(kMaxTrips) : random_.Below(6);
    Node limit = Constant(loop.At(trips) + (random_.Percent(30) ? random_.Below(3) - 1 : 0));
    if (Maybe(Feature::kVaryingBounds, 50)) limit = Binary(kAdd, SmallWord(context), std::move(limit));
    Node counter{kCounter, {loop.counter}};
    if (random_.Percent(15)) counter = Binary(loop.op, std::move(counter), Constant(loop.step));
    Node test = Compare(std::move(counter), std::move(limit));
    if (Maybe(Feature::kCompoundConditions, 30)) {
      const Kind kind = AnyOf(kBoth, kEither);
      test = Binary(kind, std::move(test), Condition(context, 0));
    }
    return random_.Percent(20) ? Make(kNot, {std::move(test)}) : test;
  }

  void AddTest(Node& loop, const Context& context) {
    if (random_.Percent(25)) {
      loop[kRepeat] = LoopTest(context);
      return;
    }
    Node test{kIf, {Compactness(), Hint()}, {LoopTest(context), Block(), Block()}};
    for (const size_t arm : {1, 2}) {
      if (Maybe(Feature::kLateTests, 35)) test[arm].children.push_back(Plain(context));
    }
    test[random_.Between(1, 2)].children.push_back({kBreak});
    Insert(loop[kBody], std::move(test), Maybe(Feature::kLateTests, 70));
  }

  // Adds steps and tests at random, which may leave the loop endless.
  Node WithControl(Node loop, const Context& context) {
    const Progression& values = context.loops.back();
    if (Maybe(Feature::kOneTripLoops, 30)) {
      if (random_.Percent(50)) loop[kRepeat] = {kFalse};
      if (loop[kRepeat].kind == kTrue) loop[kBody].children.push_back({kBreak});
      return loop;
    }
    const Node step = Make(kStep, {Binary(values.op, {kCounter, {values.counter}}, Constant(values.step))});
    Insert(loop[Maybe(Feature::kLateTests, 40) ? kBody : kContinuing], step, true);
    if (Maybe(Feature::kOddSteps, 15)) {
      Insert(loop[kBody], {kIf, {}, {Condition(context), Block({step}), Block()}}, true);
    }
    AddTest(loop, context);
    if (Maybe(Feature::kBreaks, 25)) AddTest(loop, context);
    return loop;
  }

  Node Loop(Context context, uint32_t size) {
    const Progression values = ChooseProgression(static_cast<uint32_t>(context.loops.size()));
    Node start = Constant(values.start);
    if (Maybe(Feature::kVaryingBounds, 25)) start = Binary(kAdd, SmallWord(context), std::move(start));
    counters_ = std::max(counters_, values.counter + 1);
    context.loops.push_back(values);
    context.jumps = {kBreak, kContinue};
    Context continuing = context;
    continuing.jumps.clear();
    continuing.in_continue_construct = true;
    const uint32_t continuing_size = Maybe(Feature::kContinueConstructs, 60) ? Share(size) : 0;
    const Node bare{
        kLoop,
        {values.counter, Compactness(), Hint()},
        {std::move(start), Statements(context, size), Statements(continuing, continuing_size), {kTrue}}};
    // About half of all tests end a loop at once, so most of those are passed over.
    for (;;) {
      Node loop = WithControl(bare, context);
      const std::optional<uint32_t> trips = MostTrips(loop);
      if (trips && (*trips > 1 || random_.Percent(15))) return loop;
    }
  }

  // Functions.

  // A hash of most of the state. What it leaves out is dead code for the optimizer to remove.
  Node Summary(const Context& context) {
    Node hash{kVariable};
    const auto add = [&](bool wanted, Node word) {
      if (wanted) hash = Hash(std::move(hash), std::move(word));
    };
    for (uint32_t i = 1; i < variables_; ++i) add(random_.Percent(90), {kVariable, {i}});
    for (uint32_t i = 0; i < counters_; ++i) add(Maybe(Feature::kCountersAfterLoops, 80), {kCounter, {i}});
    add(Has(Feature::kBuffer) && context.function == 0, {kLoad});
    add(Has(Feature::kArrays), Make(kElement, {{kInput}}));
    add(Maybe(Feature::kBooleans, 50), Make(kSelect, {{kFlag}, Constant(1), Constant(2)}));
    return hash;
  }

  Node Function(uint32_t index, uint32_t size) {
    const Context context{.function = index};
    counters_ = 0;
    Node block = Statements(context, size);
    for (uint32_t i = 0; i < variables_; ++i) {
      Insert(block, {kSet, {i}, {random_.Percent(50) ? Node{kInput} : Constant(AnyNumber())}}, false);
    }
    block.children.push_back(Make(kReturn, {Summary(context)}));
    return block;
  }

  const Probe& probe_;
  const Abilities abilities_;
  Random& random_;
  std::bitset<static_cast<size_t>(Feature::kCount)> features_;
  uint32_t variables_ = 0;
  uint32_t functions_ = 0;
  uint32_t loop_weight_ = 0;
  uint32_t counters_ = 0;  // That the current function has used so far.
};

}  // namespace

bool CanRun(Abilities abilities, const Node& program) {
  return (abilities.broadcasts || !Contains(program, kScalarize)) &&
         (abilities.demotion || !(Contains(program, kDemote) || Contains(program, kTerminate)));
}

void Generate(Probe& probe, Abilities abilities, Random& random) {
  const auto adopt = [&](Node program) {
    Probe candidate = probe;
    candidate.program = std::make_shared<const Node>(std::move(program));
    const bool sound = !FindFlaw(candidate);
    if (sound) probe = std::move(candidate);
    return sound;
  };
  Generator generator(probe, abilities, random);
  // Only a program that may run too long is refused.
  while (!adopt(generator.Program())) continue;
  constexpr int kBarrierAttempts = 4;
  for (int i = 0; i < kBarrierAttempts && generator.WantsBarriers(); ++i) {
    Node program = *probe.program;
    generator.AddBarrier(program[0]);
    adopt(std::move(program));
  }
}

}  // namespace spvs::tools::probe::program
