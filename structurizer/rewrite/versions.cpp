#include "rewrite/versions.h"

#include <algorithm>

namespace spvs::rewrite {

bool Versions::AreWorthFollowing(const Rewrite& rewrite) {
  uint32_t widest = 0, width = 0;
  for (uint32_t index = 0; index < rewrite.input_phi_count; ++index) {
    width = index != 0 && rewrite.phis[index].node == rewrite.phis[index - 1].node ? width + 1 : 1;
    widest = std::max(widest, width);
  }
  return widest > kFewPhis && rewrite.plan.edges.size() * widest <= kMaxVersionWork;
}

Versions::Versions(const Rewrite& rewrite) : rewrite_(rewrite) {
  if (!rewrite.follows_versions) return;
  marks_ = rewrite.arena.Array<bool>(rewrite.place_count());
  const auto mark = [&](Id value) {
    // A decorated phi could not be removed again.
    if (rewrite.BlockDefining(value) != kNone && !rewrite.globals.IsDecorated(value) &&
        spirv::InfoOf(rewrite.module.OpOf(value)).known() &&
        rewrite.globals.CarriageOf(rewrite.module.TypeOf(value)) == Carriage::kPlain) {
      marks_[rewrite.PlaceOf(value)] = true;
    }
  };
  for (const Phi& phi : rewrite.phis) mark(phi.result);
  for (const Id input : rewrite.phi_inputs) mark(input);
}

}  // namespace spvs::rewrite
