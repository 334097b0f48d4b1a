// One attempt plans a graph in near-linear time. Nearly every graph needs only one; wrong declarations, too
// deep a nest or a chance to do without tests each cost a bounded number more.

#include "plan/planner.h"

#include <optional>

#include "plan/declarations.h"
#include "support/message.h"

namespace spvs {
namespace {

// Each round drops every declaration with one kind of fault. After these, all are dropped.
constexpr uint32_t kMaxDeclarationRounds = 8;

struct Attempt {
  Outline outline;
  Sweep sweep;
};

// Fails if the result would nest too deeply.
std::optional<Attempt> TryToPlan(Outline outline, Arena& arena) {
  if (!FindItems(outline, arena)) return std::nullopt;
  PlaceUnderDominators(outline, arena);
  PlaceLoopExits(outline, arena);
  PlaceContinueTargets(outline, arena);
  KeepFallThroughs(outline, arena);
  if (!AssignPositions(outline, arena)) return std::nullopt;
  Sweep sweep = SweepOutline(outline, arena);
  if (sweep.depth > kMaxNestingDepth) return std::nullopt;
  return Attempt{outline, std::move(sweep)};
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

// Tries other merges, continue targets and breaks if they could make every test of `first` needless.
std::optional<Plan> PlanWithoutTests(const Attempt& first, std::span<Declaration> declarations,
                                     Arena& arena) {
  const Sweep& sweep = first.sweep;
  const uint32_t tests = sweep.draft.tests();
  if (tests == 0 || tests != sweep.far_goals.size() + sweep.switch_tests ||
      first.outline.irreducible_loops != 0) {
    return std::nullopt;
  }
  if (!sweep.far_goals.empty()) {
    declarations = InferDeclarations(first.outline, sweep, arena);
    if (declarations.empty()) return std::nullopt;
  }
  std::optional attempt =
      TryToPlan({first.outline.input, declarations, Flattening::kNothing, /*far_breaks=*/true}, arena);
  if (!attempt || attempt->sweep.draft.tests() != 0) return std::nullopt;
  if (DropWrongDeclarations(attempt->outline, attempt->sweep, declarations)) return std::nullopt;
  return Finish(*attempt, arena);
}

std::optional<Plan> PlanWithoutFlattening(const Graph& graph, std::span<Declaration> declarations,
                                          Arena& arena) {
  for (uint32_t round = 0;; ++round) {
    Arena::Scope scratch(arena);
    if (round == kMaxDeclarationRounds) declarations = {};
    std::optional attempt = TryToPlan({graph, declarations}, arena);
    if (!attempt) return std::nullopt;
    if (DropWrongDeclarations(attempt->outline, attempt->sweep, declarations)) continue;
    scratch.Keep();
    const std::optional plan = PlanWithoutTests(*attempt, declarations, arena);
    return plan ? *plan : Finish(*attempt, arena);
  }
}

std::optional<Plan> PlanFlattened(const Graph& graph, std::span<const Declaration> declarations,
                                  Flattening flattening, Arena& arena) {
  Arena::Scope scratch(arena);
  std::optional attempt = TryToPlan({graph, declarations, flattening}, arena);
  if (!attempt) return std::nullopt;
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
    if ((edges += block.successor_count) > kMaxGraphEdges) {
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
  if (const std::optional plan = PlanWithoutFlattening(graph, declarations, arena)) return *plan;
  if (const std::optional plan = PlanFlattened(graph, declarations, Flattening::kBranches, arena))
    return *plan;
  return *PlanFlattened(graph, {}, Flattening::kLoops, arena);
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
