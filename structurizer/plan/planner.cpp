// One attempt plans a graph in near-linear time. Nearly every graph needs only one; wrong declarations, too
// deep a nest or a chance to do without tests each cost a bounded number more.

#include "plan/planner.h"

#include <algorithm>
#include <optional>
#include <variant>

#include "base/message.h"
#include "plan/declarations.h"

namespace spvs {
namespace {

// Each round drops every declaration with one kind of fault. After these, all are dropped.
constexpr uint32_t kMaxDeclarationRounds = 8;

struct Attempt {
  Outline outline;
  Sweep sweep;

  bool IsTooDeep() const { return sweep.depth > kMaxNestingDepth; }
};

// Fails early if loops alone nest too deeply.
std::optional<Attempt> TryToPlan(Outline outline, Arena& arena) {
  if (!FindItems(outline, arena)) return std::nullopt;
  PlaceUnderDominators(outline, arena);
  PlaceLoopExits(outline, arena);
  PlaceContinueTargets(outline, arena);
  KeepFallThroughs(outline, arena);
  if (!AssignPositions(outline, arena)) return std::nullopt;
  return Attempt{outline, SweepOutline(outline, arena)};
}

Plan Finish(Attempt& attempt, Arena& arena) {
  Draft& draft = attempt.sweep.draft;
  draft.SettleSelectors(attempt.outline.item_at.size(), arena);
  return {.nodes = draft.nodes(),
          .edges = draft.edges(),
          .loops = static_cast<uint32_t>(attempt.outline.shapes.size()),
          .irreducible_loops = attempt.outline.irreducible_loops,
          .tests = draft.tests(),
          .depth = attempt.sweep.depth,
          .reconvergence_choices = attempt.outline.reconvergence_choices};
}

// Declarations with which, and with every liberty, there may be a plan without tests.
std::optional<std::span<const Declaration>> ExplainTests(const Attempt& attempt, Arena& arena) {
  const Sweep& sweep = attempt.sweep;
  const bool has_loop_tests = sweep.draft.tests() != sweep.far_goals.size() + sweep.switch_tests;
  if (has_loop_tests || attempt.outline.irreducible_loops != 0) return std::nullopt;
  return InferDeclarations(attempt.outline, sweep, arena);
}

std::optional<Plan> FinishIfFreeOfTests(std::optional<Attempt>& attempt, Arena& arena) {
  if (!attempt || attempt->IsTooDeep() || attempt->sweep.draft.tests() != 0 ||
      HasWrongDeclarations(attempt->outline, attempt->sweep))
    return std::nullopt;
  return Finish(*attempt, arena);
}

// Takes one liberty after the other, for as long as that could make every test of `first` needless.
std::optional<Plan> PlanWithoutTests(const Attempt& first, Arena& arena) {
  if (first.sweep.draft.tests() == 0) return std::nullopt;
  const auto retry = [&](std::span<const Declaration> declarations, Liberties liberties) {
    return TryToPlan({first.outline.input, declarations, Flattening::kNothing, liberties}, arena);
  };
  std::optional inferred = ExplainTests(first, arena);
  if (inferred && std::ranges::any_of(first.outline.shapes, &LoopShape::crowded)) {
    std::optional second = retry(first.outline.declarations, {.crowded_latches = true});
    if (const std::optional plan = FinishIfFreeOfTests(second, arena)) return plan;
    inferred = second && !second->IsTooDeep() ? ExplainTests(*second, arena) : std::nullopt;
  }
  if (!inferred) return std::nullopt;
  std::optional last = retry(*inferred, {.crowded_latches = true, .far_breaks = true});
  return FinishIfFreeOfTests(last, arena);
}

// A plan, or how much has to be flattened for one.
using Outcome = std::variant<Plan, Flattening>;

Outcome PlanWithoutFlattening(const Graph& graph, std::span<Declaration> declarations, Arena& arena) {
  for (uint32_t round = 0;; ++round) {
    Arena::Scope scratch(arena);
    if (round == kMaxDeclarationRounds) declarations = {};
    std::optional attempt = TryToPlan({graph, declarations}, arena);
    if (!attempt) return Flattening::kLoops;
    if (attempt->IsTooDeep()) return Flattening::kBranches;
    if (DropWrongDeclarations(attempt->outline, attempt->sweep, declarations)) continue;
    scratch.Keep();
    if (const std::optional plan = PlanWithoutTests(*attempt, arena)) return *plan;
    return Finish(*attempt, arena);
  }
}

std::optional<Plan> PlanFlattened(const Graph& graph, std::span<const Declaration> declarations,
                                  Flattening flattening, Arena& arena) {
  Arena::Scope scratch(arena);
  std::optional attempt = TryToPlan({graph, declarations, flattening}, arena);
  if (!attempt || attempt->IsTooDeep()) return std::nullopt;
  scratch.Keep();
  return Finish(*attempt, arena);
}

Status CheckGraph(const Graph& graph) {
  const size_t size = graph.blocks.size();
  if (size == 0) return MakeError(ErrorCode::kMalformed, "the graph has no blocks");
  if (size > kMaxGraphBlocks) {
    return MakeError(ErrorCode::kLimitExceeded, "the graph has ", size, " blocks; the limit is ",
                     kMaxGraphBlocks);
  }
  size_t edges = 0;
  for (size_t index = 0; index < size; ++index) {
    const GraphBlock& block = graph.blocks[index];
    const auto lacks = [&](uint32_t other) {
      return MakeError(ErrorCode::kMalformed, "block ", index, " names block ", other,
                       ", but the graph has only ", size);
    };
    if (uint64_t{block.first_successor} + block.successor_count > graph.successors.size()) {
      return MakeError(ErrorCode::kMalformed, "the successors of block ", index, " lie outside the list");
    }
    edges += block.successor_count;
    if (edges > kMaxGraphEdges) {
      return MakeError(ErrorCode::kLimitExceeded, "the graph has more than ", kMaxGraphEdges,
                       " edges, the limit");
    }
    for (uint32_t i = 0; i < block.successor_count; ++i) {
      if (graph.successors[block.first_successor + i] >= size)
        return lacks(graph.successors[block.first_successor + i]);
    }
    for (const uint32_t declared : {block.merge, block.continue_target}) {
      if (declared != kNone && declared >= size) return lacks(declared);
    }
  }
  return {};
}

}  // namespace

Plan MakePlan(const Graph& graph, Arena& arena) {
  const std::span declarations = ReadDeclarations(graph, arena);
  const Outcome outcome = PlanWithoutFlattening(graph, declarations, arena);
  if (const Plan* plan = std::get_if<Plan>(&outcome)) return *plan;
  if (*std::get_if<Flattening>(&outcome) == Flattening::kBranches) {
    if (const std::optional plan = PlanFlattened(graph, declarations, Flattening::kBranches, arena))
      return *plan;
  }
  return *PlanFlattened(graph, {}, Flattening::kLoops, arena);  // This always succeeds.
}

struct Planner::State {
  Arena arena;
};

Planner::Planner() : state_(std::make_unique<State>()) {}
Planner::Planner(Planner&&) noexcept = default;
Planner& Planner::operator=(Planner&&) noexcept = default;
Planner::~Planner() = default;

Result<Plan> Planner::Run(const Graph& graph) {
  if (const Status status = CheckGraph(graph); !status) return status.error();
  state_->arena.Reset();
  return MakePlan(graph, state_->arena);
}

}  // namespace spvs
