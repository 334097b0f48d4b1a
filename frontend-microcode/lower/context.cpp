#include "lower/context.h"

#include "analyze/operands.h"

namespace spvs::xenos {

Lanes Context::ReadLanes(const Source& source, LaneMask mask) {
  // Outside any loop aL is 0.
  if (source.indexing == Indexing::kNone || (source.indexing == Indexing::kLoop && loop_depth == 0)) {
    if (source.is_constant) return Swizzled(resources.FloatConstant(source.index), source.swizzle);
    return Swizzled(registers.Read(source.index, Components(source.swizzle, mask)), source.swizzle);
  }
  const Expr index = (source.indexing == Indexing::kLoop ? LoopIndex() : registers.Get(kA0)) + source.index;
  if (!source.is_constant) return Swizzled(registers.ReadIndexed(index), source.swizzle);
  const Lanes lanes = resources.IndexedFloatConstant(index);
  module.Note(lanes[0].id(), Named::kIndexedFloatConstant, source.index);
  return Swizzled(lanes, source.swizzle);
}

RangedExpr Context::Read(const Source& source, LaneMask mask) {
  RangedExpr value = GatherRanged(module, ReadLanes(source, mask), mask);
  if (source.absolute) value = Derive(Abs(value), AbsoluteRange, value);
  return source.negate ? Derive(-value, NegationRange, value) : value;
}

void Context::Write(const Destination& destination, LaneMask mask, const Lanes& lanes) {
  if (!destination.relative || loop_depth == 0) {
    registers.Write(destination.index, mask, lanes);
  } else if (mask != 0) {
    registers.WriteIndexed(LoopIndex() + destination.index, mask, lanes);
  }
}

void Context::WriteFetched(const FetchOperands& fetch, LaneMask mask, const Lanes& result) {
  Lanes lanes;
  for (uint32_t lane = 0; lane < 4; ++lane) {
    if (!Has(mask, lane)) continue;
    const Selector selector = fetch.selectors[lane];
    if (selector <= Selector::kW) lanes[lane] = result[static_cast<size_t>(selector)];
    // A lane that the result lacks is 0.
    if (lanes[lane].id() == 0) lanes[lane] = ConstantLane(module, selector == Selector::kOne ? 1 : 0);
  }
  Write(fetch.destination, mask, lanes);
}

void Context::KillIf(Expr condition) {
  if (!analysis.kill_is_a_flag) return DiscardIf(registers.IfReal(condition));
  registers.Set(kKilled, registers.Get(kKilled) || condition);
}

void Context::DiscardIf(Expr condition) {
  module.Call(discard_function_, {condition}, [&](const Module::Parameters& in) {
    if (key.features.demote) {
      module.Capability(spv::Capability::DemoteToHelperInvocation);
      module.ExtensionBefore(0x10600, "SPV_EXT_demote_to_helper_invocation");
      return module.If(in[0], [&] { module.Code(Op::OpDemoteToHelperInvocation); });
    }
    const Id labels = module.NewIds(2);
    module.Branch(in[0], labels, labels + 1);
    module.Label(labels);
    module.Code(Op::OpKill);
    module.Label(labels + 1);
  });
}

}  // namespace spvs::xenos
