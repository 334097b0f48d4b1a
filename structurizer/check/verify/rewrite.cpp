#include "check/verify/rewrite.h"

namespace spvs::check {

namespace {

constexpr uint32_t kLongPhiWords = 20;

uint64_t Key(Id phi, Id label) { return uint64_t{phi} << 32 | label; }

}  // namespace

PhiInputs::PhiInputs(const Cfg& cfg) : cfg_(cfg) {
  for (uint32_t block = 0; block < cfg.size(); ++block) {
    for (const Instruction phi : cfg.module().Between(cfg[block].begin, cfg[block].phis_end)) {
      if (phi.op() != Op::OpPhi || phi.size() < kLongPhiWords) continue;
      for (uint32_t word = 3; word < phi.size(); word += 2) {
        of_long_phis_.emplace(Key(phi.result(), phi[word + 1]), phi[word]);
      }
    }
  }
}

Id PhiInputs::Across(Id value, uint32_t from, uint32_t to) const {
  if (cfg_.BlockDefining(value) != to) return value;
  const Instruction phi = Defining(cfg_.module(), value);
  if (phi.op() != Op::OpPhi) return value;
  const Id label = cfg_[from].label;
  if (phi.size() >= kLongPhiWords) {
    const auto found = of_long_phis_.find(Key(value, label));
    return found != of_long_phis_.end() ? found->second : 0;
  }
  for (uint32_t word = 3; word < phi.size(); word += 2) {
    if (phi[word + 1] == label) return phi[word];
  }
  return 0;
}

}  // namespace spvs::check
