#include "rewrite/split_ranges.h"

#include <algorithm>

namespace spvs::rewrite {
namespace {

bool IsWorthSplitting(const Context& context, const PhiTable& phis) {
  if (!context.plan.has_guards()) return false;
  size_t widest = 0, width = 0;
  NodeId node;
  for (const PhiId phi : phis.original_ids()) {
    width = std::exchange(node, phis[phi].node) == phis[phi].node ? width + 1 : 1;
    widest = std::max(widest, width);
  }
  return widest > context.tuning.few_phis &&
         context.plan.edge_count() * widest <= context.tuning.max_splitting_work;
}

}  // namespace

SplitRanges::SplitRanges(const Context& context, const PhiTable& phis) : source_(context.source) {
  if (!IsWorthSplitting(context, phis)) return;
  is_split_ = {context.arena, source_.local_count()};
  const auto mark = [&](Id value) {
    if (!source_.BlockDefining(value).valid()) return;
    bool& is_split = is_split_[source_.LocalOf(value)];
    // A decorated value is left alone, since its phis could not be removed again.
    is_split = is_split || (!context.globals.decorations().IsDecorated(value) &&
                            spirv::InfoOf(context.module.OpOf(value)).known() &&
                            context.globals.classes()[context.module.TypeOf(value)] == ValueClass::kPlain);
  };
  for (const PhiId id : phis.original_ids()) {
    const Phi& phi = phis[id];
    mark(phi.result);
    const size_t count = context.plan.Arrivals(context.plan.BlockOf(phi.node)).size();
    for (const Id input : phis.Inputs(phi.first_arrival, count)) mark(input);
  }
}

}  // namespace spvs::rewrite
