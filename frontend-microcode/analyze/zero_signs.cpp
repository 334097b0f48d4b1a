#include "analyze/zero_signs.h"

#include <cstdint>
#include <utility>
#include <variant>

#include "analyze/operands.h"

namespace spvs::xenos {
namespace {

// Bit n is set if the sign of a zero in source n may become that of a zero in the result.
uint32_t SourcesThatPassSigns(VectorOp op) {
  using enum VectorOp;
  switch (op) {
    case kAdd:
    case kMax:
    case kMin:
    case kTrunc:
    case kFloor:
    case kCube:
    case kMax4:
    case kDst:
    case kMaxa:
      return 0b011;
    case kMad:
    case kDp2add:
      return 0b100;
    case kCndeq:
    case kCndge:
    case kCndgt:
      return 0b110;
    default:
      return 0;
  }
}

bool PassesSigns(ScalarOp op) {
  using enum ScalarOp;
  switch (op) {
    case kAdds:
    case kAddsPrev:
    case kAddsc:
    case kSubs:
    case kSubsPrev:
    case kSubsc:
    case kMaxs:
    case kMins:
    case kMaxas:
    case kMaxasf:
    case kTruncs:
    case kFloors:
    case kSqrt:
    case kSin:
    case kRetainPrev:
      return true;
    default:
      return false;
  }
}

bool IsReciprocal(ScalarOp op) { return op >= ScalarOp::kRcpc && op <= ScalarOp::kRsq; }

// Moves the set of lanes whose signs count backwards over steps. Only temporaries and the previous scalar
// ever leave it.
class SignTransfer {
 public:
  SignTransfer(bool coordinates_are_seen, LaneSet& seen)
      : coordinates_are_seen_(coordinates_are_seen), seen_(seen) {}

  void Apply(const Alu& alu, Demand& demand) {
    const LaneMask scalar_seen =
        alu.is_export ? demand.scalar_lanes : Write(alu.scalar_destination, demand.scalar_lanes);
    LaneMask vector_seen =
        alu.is_export ? demand.vector_lanes : Write(alu.vector_destination, demand.vector_lanes);
    demand.vector_sign = vector_seen != 0;
    demand.scalar_sign = scalar_seen != 0;

    if (demand.scalar_result) {
      const bool previous_is_seen = std::exchange(seen_[kPreviousScalar], 0) != 0;
      demand.previous_sign = previous_is_seen || (demand.scalar_sign && !alu.scalar_destination.saturate);
      if (IsReciprocal(alu.scalar_op) || (demand.previous_sign && PassesSigns(alu.scalar_op))) {
        const OpInfo& info = Info(alu.scalar_op);
        for (uint32_t i = 0; i < info.source_count; ++i) Read(alu.scalar_sources[i], kLaneX);
        if (info.reads_previous) seen_[kPreviousScalar] = kLaneX;
      }
    }
    if (vector_seen == 0 || alu.vector_destination.saturate) return;
    const uint32_t passing = SourcesThatPassSigns(alu.vector_op);
    for (uint32_t i = 0; i < Info(alu.vector_op).source_count; ++i) {
      if ((passing >> i & 1) != 0)
        Read(alu.vector_sources[i], SourceLanes(alu.vector_op, i, vector_seen, false));
    }
  }

  void Apply(const VertexFetch& fetch, const Demand& demand) {
    Write(fetch.destination, demand.vector_lanes);
    if (!fetch.is_mini) Read(fetch.source, kLaneX);
  }

  void Apply(const TextureFetch& fetch, const Demand& demand) {
    Write(fetch.destination, demand.vector_lanes);
    if (fetch.op != TextureOp::kFetch || coordinates_are_seen_)
      Read(fetch.source, FirstLanes(SourceWidth(fetch)));
  }

 private:
  // Returns the lanes of `mask` whose signs count.
  LaneMask Write(const Destination& destination, LaneMask mask) {
    if (mask == 0 || destination.relative) return mask;
    const LaneMask lanes = seen_[destination.index] & mask;
    seen_[destination.index] &= ~mask;
    return lanes;
  }

  void Read(const Source& source, LaneMask lanes) {
    if (source.is_constant || source.absolute) return;
    const LaneMask components = Components(source.swizzle, lanes);
    if (source.indexing == Indexing::kNone) {
      seen_[source.index] |= components;
    } else {
      for (uint32_t reg = 0; reg < kTemporaryCount; ++reg) seen_[reg] |= components;
    }
  }

  bool coordinates_are_seen_;
  LaneSet& seen_;
};

}  // namespace

void ZeroSigns::Find(const Program& program, bool coordinates_are_seen, Graph& graph) {
  seen_in_.resize(graph.blocks.size());
  for (uint32_t index = graph.exit() + 1; index-- > 0;) {
    const Block& block = graph.blocks[index];
    LaneSet seen{};
    if (block.taken <= index || block.next <= index) {
      seen.fill(kAllLanes);
    } else if (block.next != kNoBlock) {
      seen = seen_in_[block.taken];
      seen |= seen_in_[block.next];
    }
    SignTransfer transfer(coordinates_are_seen, seen);
    const std::span<Step> steps = graph.StepsOf(block);
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
      if (step->kind != Step::kInstruction || !step->demand.Any()) continue;
      std::visit([&](const auto& operation) { transfer.Apply(operation, step->demand); },
                 program.instructions[step->index].operation);
    }
    seen_in_[index] = seen;
  }
}

}  // namespace spvs::xenos
