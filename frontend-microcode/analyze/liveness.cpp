#include "analyze/liveness.h"

#include <algorithm>
#include <utility>

#include "analyze/operands.h"

namespace spvs::xenos {
namespace {

// Loops as compilers write them settle in a few sweeps. After this many, everything is live at their headers.
constexpr uint32_t kMaxSweeps = 12;

// Moves a set of live lanes backwards over one step.
class StepTransfer {
 public:
  StepTransfer(const Machine& machine, bool effects_are_wanted, LaneSet& live)
      : machine_(machine), effects_are_wanted_(effects_are_wanted), live_(live) {}

  // `wanted` are lanes of a texture instruction's destination that count as live in any case.
  Demand Apply(const Step& step, LaneMask wanted = 0) {
    depth_ = step.depth;
    switch (step.kind) {
      case Step::kEnterLoop:
        return EnterLoop(machine_.program.flow[step.index]);
      case Step::kAdvanceLoop:
        return {.vector_effect = (live_[kLoopIndices + depth_ - 1] | live_[kLoopTrips + depth_ - 1]) != 0};
      case Step::kPushReturn:
        return {.vector_effect = Define(kReturnSites + depth_ - 1)};
      case Step::kExportMemory:
        return ExportMemory();
      case Step::kInstruction:
        break;
    }
    const auto& operation = machine_.program.instructions[step.index].operation;
    if (const Alu* alu = std::get_if<Alu>(&operation)) return ApplyAlu(*alu);
    if (const auto* fetch = std::get_if<VertexFetch>(&operation)) return ApplyVertexFetch(*fetch, step.index);
    return ApplyTextureFetch(*std::get_if<TextureFetch>(&operation), wanted);
  }

 private:
  // Returns whether the register was live.
  bool Define(uint32_t reg) { return std::exchange(live_[reg], 0) != 0; }

  LaneMask Write(const Destination& destination, uint32_t reg, LaneMask mask) {
    if (destination.relative && depth_ > 0) {
      LaneMask any = 0;
      for (uint32_t i = 0; i < machine_.indexable_registers; ++i) any |= live_[i];
      if ((any & mask) != 0) live_[kLoopIndices + depth_ - 1] = kLaneX;
      return any & mask;
    }
    const LaneMask lanes = live_[reg] & mask;
    live_[reg] &= ~mask;
    return lanes;
  }

  void Read(const Source& source, LaneMask lanes) {
    if (lanes == 0) return;
    const bool by_loop = source.indexing == Indexing::kLoop && depth_ > 0;
    if (by_loop) live_[kLoopIndices + depth_ - 1] = kLaneX;
    if (source.indexing == Indexing::kAddress) live_[kA0] = kLaneX;
    if (source.is_constant) return;
    const LaneMask components = Components(source.swizzle, lanes);
    if (by_loop) {
      for (uint32_t i = 0; i < machine_.indexable_registers; ++i) live_[i] |= components;
    } else {
      live_[source.index] |= components;
    }
  }

  bool IsWanted(Effect effect) {
    if (effect == Effect::kNone) return false;
    if (effect == Effect::kKill) return effects_are_wanted_ && machine_.program.stage == Stage::kPixel;
    return Define(effect == Effect::kPredicate ? kP0 : kA0);
  }

  Demand ApplyAlu(const Alu& alu) {
    const Destination& vector = alu.vector_destination;
    const Destination& scalar = alu.scalar_destination;
    const uint32_t vector_register = alu.is_export ? ExportRegister(vector.index) : vector.index;
    const OpInfo& vector_info = Info(alu.vector_op);
    const OpInfo& scalar_info = Info(alu.scalar_op);

    Demand demand;
    if (alu.scalar_op != ScalarOp::kRetainPrev || scalar.mask != 0) {
      demand.scalar_lanes = Write(scalar, alu.is_export ? vector_register : scalar.index, scalar.mask);
      demand.scalar_result = Define(kPreviousScalar) || demand.scalar_lanes != 0;
      demand.scalar_effect = IsWanted(scalar_info.effect);
    }
    demand.vector_lanes =
        Write(vector, vector_register, vector.mask | alu.zero_mask | alu.one_mask) & vector.mask;
    demand.vector_effect = IsWanted(vector_info.effect);

    if (demand.scalar_result || demand.scalar_effect) {
      for (uint32_t i = 0; i < scalar_info.source_count; ++i) Read(alu.scalar_sources[i], kLaneX);
      if (scalar_info.reads_previous) live_[kPreviousScalar] = kLaneX;
    }
    if (demand.vector_lanes != 0 || demand.vector_effect) {
      for (uint32_t i = 0; i < vector_info.source_count; ++i) {
        Read(alu.vector_sources[i], SourceLanes(alu.vector_op, i, demand.vector_lanes, demand.vector_effect));
      }
    }
    return demand;
  }

  // A full fetch's vector effect is to set the address in guest memory, and its scalar effect the index.
  Demand ApplyVertexFetch(const VertexFetch& fetch, uint32_t index) {
    Demand demand{Write(fetch.destination, fetch.destination.index, fetch.destination.mask)};
    if (ResultLanes(fetch, demand.vector_lanes) != 0) {
      const Survey& survey = machine_.survey;
      const FetchSource source = survey.vertex_fetches[survey.resource_of[index]].source;
      if (source == FetchSource::kGuestMemory) std::fill_n(&live_[kVertexBase], 3, kLaneX);
      if (source == FetchSource::kTable) live_[kVertexIndex] = kLaneX;
    }
    if (fetch.is_mini) return demand;
    demand.vector_effect = live_[kVertexBase] != 0;
    std::fill_n(&live_[kVertexBase], 3, 0);
    demand.scalar_effect = Define(kVertexIndex);
    if (demand.vector_effect || demand.scalar_effect) Read(fetch.source, kLaneX);
    return demand;
  }

  Demand ApplyTextureFetch(const TextureFetch& fetch, LaneMask wanted) {
    Demand demand{Write(fetch.destination, fetch.destination.index, fetch.destination.mask)};
    demand.vector_lanes |= wanted;
    if (fetch.op >= TextureOp::kSetLod) demand.vector_effect = Define(RegisterSetBy(fetch.op));
    const LaneMask result = ResultLanes(fetch, demand.vector_lanes);
    if (result == 0 && !demand.vector_effect) return demand;

    Read(fetch.source, FirstLanes(SourceWidth(fetch)));
    if (SelectsMip(fetch, result) && fetch.register_lod) live_[kTextureLod] = kLaneX;
    if (GradientsOf(fetch, result, machine_.program.stage) == Gradients::kRegisters) {
      live_[kGradientH] = live_[kGradientV] = FirstLanes(3);
    }
    return demand;
  }

  Demand EnterLoop(const Flow& loop) {
    const bool trips_are_live = Define(kLoopTrips + depth_ - 1);
    const bool index_is_live = Define(kLoopIndices + depth_ - 1);
    if (index_is_live && loop.repeat && depth_ > 1) live_[kLoopIndices + depth_ - 2] = kLaneX;
    return {.vector_effect = trips_are_live || index_is_live};
  }

  Demand ExportMemory() {
    if (!effects_are_wanted_) return {};
    std::fill_n(&live_[kMemoryAddress], 1 + kExportDataCount, kAllLanes);
    std::fill_n(&live_[kKilled], 1 + kExportDataCount, kLaneX);
    return {.vector_effect = true};
  }

  const Machine& machine_;
  bool effects_are_wanted_;
  LaneSet& live_;
  uint32_t depth_ = 0;
};

void ReadTest(const Test& test, LaneSet& live) {
  if (test.kind == Test::kPredicate) live[kP0] = kLaneX;
  if (test.kind == Test::kTripsAreLeft) live[kLoopTrips + test.depth - 1] = kLaneX;
  if (test.kind == Test::kReturnsTo) live[kReturnSites + test.depth - 1] = kLaneX;
}

}  // namespace

bool TakesDerivatives(const Program& program, const Step& step) {
  if (step.kind != Step::kInstruction) return false;
  const auto* fetch = std::get_if<TextureFetch>(&program.instructions[step.index].operation);
  return fetch && GradientsOf(*fetch, ResultLanes(*fetch, step.demand.vector_lanes), program.stage) ==
                      Gradients::kImplicit;
}

bool Liveness::IsStale(const Graph& graph, uint32_t index) const {
  const Block& block = graph.blocks[index];
  if (progress_[index].visited_at == 0) return true;
  return block.next != kNoBlock && std::max(progress_[block.taken].changed_at,
                                            progress_[block.next].changed_at) >= progress_[index].visited_at;
}

void Liveness::GiveUp(uint32_t clock) {
  for (size_t index = 0; index < progress_.size(); ++index) {
    if (!progress_[index].is_loop_header) continue;
    live_in_[index].fill(kAllLanes);
    progress_[index].changed_at = clock;
  }
}

// `transfer(index, live)` turns what is live after a block into what is live before it.
template <typename Transfer>
void Liveness::Solve(const Graph& graph, const Transfer& transfer) {
  live_in_.assign(graph.blocks.size(), {});
  progress_.assign(graph.blocks.size(), {});
  uint32_t clock = 0;
  bool is_settled = false;
  for (uint32_t sweep = 0; !is_settled; ++sweep) {
    is_settled = true;
    for (uint32_t index = graph.exit() + 1; index-- > 0;) {
      if (!IsStale(graph, index)) continue;
      const Block& block = graph.blocks[index];
      Progress& progress = progress_[index];
      progress.visited_at = ++clock;
      LaneSet live{};
      if (block.next != kNoBlock) {
        live = live_in_[block.taken];
        live |= live_in_[block.next];
        progress_[block.taken].is_loop_header |= block.taken <= index;
        progress_[block.next].is_loop_header |= block.next <= index;
      }
      transfer(index, live);
      if (sweep > kMaxSweeps && progress.is_loop_header) continue;
      if (live == live_in_[index]) continue;
      live_in_[index] = live;
      progress.changed_at = clock;
      is_settled &= !progress.is_loop_header;
    }
    if (sweep == kMaxSweeps && !is_settled) GiveUp(++clock);
  }
}

void Liveness::FindForResults(const Machine& machine, const LaneSet& at_exit, Graph& graph) {
  Solve(graph, [&](uint32_t index, LaneSet& live) {
    const Block& block = graph.blocks[index];
    if (index == graph.exit()) live = at_exit;
    ReadTest(block.test, live);
    StepTransfer transfer(machine, true, live);
    const std::span<Step> steps = graph.StepsOf(block);
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) step->demand = transfer.Apply(*step);
  });
}

void Liveness::FindForDerivatives(const Machine& machine, const Graph& graph, std::vector<uint8_t>& marks) {
  Solve(graph, [&](uint32_t index, LaneSet& live) {
    StepTransfer transfer(machine, false, live);
    const std::span<const Step> steps = graph.StepsOf(graph.blocks[index]);
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
      const bool is_root = (marks[index] & kMayDiverge) != 0 && TakesDerivatives(machine.program, *step);
      if (transfer.Apply(*step, is_root ? step->demand.vector_lanes : 0).Any())
        marks[index] |= kFeedsDerivative;
    }
  });
}

}  // namespace spvs::xenos
