#include "check/ssa.h"

#include <optional>
#include <vector>

namespace spvs::check {

namespace {

// `awaited_by` is scratch: for each block, the phi that has yet to name it.
Status CheckPhi(const Cfg& cfg, uint32_t block, Instruction phi, std::vector<Id>& awaited_by) {
  const auto violation = [&](const auto&... rule) {
    return cfg.Violation(block, "phi ", cfg.Describe(phi.result()), rule...);
  };
  if (block == 0) return violation(" lies in the first block");
  const std::span<const uint32_t> predecessors = cfg.predecessors()[block];
  if ((phi.size() - 3) / 2 != predecessors.size()) {
    return violation(" has ", (phi.size() - 3) / 2, " inputs for ", predecessors.size(), " predecessors");
  }
  awaited_by.resize(cfg.size());
  for (const uint32_t predecessor : predecessors) awaited_by[predecessor] = phi.result();
  for (uint32_t word = 4; word < phi.size(); word += 2) {
    const uint32_t source = cfg.BlockOf(phi[word]);
    if (source == kNone || awaited_by[source] != phi.result()) {
      return violation(" names ", cfg.Describe(phi[word]), " twice, or though it is no predecessor");
    }
    awaited_by[source] = 0;
  }
  return {};
}

// Whether `value` has been computed by the time `block` reaches the word at `offset`.
bool IsAvailable(const Cfg& cfg, Id value, uint32_t block, uint32_t offset) {
  const uint32_t home = cfg.BlockDefining(value);
  if (home == kNone || cfg[home].label == value || !cfg.dominators().Reachable(block)) return true;
  return home == block ? cfg.module().DefinitionOf(value).offset < offset
                       : cfg.dominators().Dominates(home, block);
}

// An operand of `user` that is not available, or 0. A phi reads each input at the end of its predecessor.
Id UnavailableOperand(const Cfg& cfg, uint32_t block, Instruction user) {
  Id missing = 0;
  if (user.op() == Op::OpPhi) {
    for (uint32_t word = 3; word < user.size(); word += 2) {
      const uint32_t source = cfg.BlockOf(user[word + 1]);
      if (source != kNone && !IsAvailable(cfg, user[word], source, cfg[source].end)) missing = user[word];
    }
  } else {
    cfg.module().ForEachIdOperand(user, [&](uint32_t word) {
      if (!IsAvailable(cfg, user[word], block, cfg.module().OffsetOf(user))) missing = user[word];
    });
  }
  return missing;
}

// An operand of `user` that is outside the id bound or local to another function.
std::optional<Id> ForeignOperand(const Cfg& cfg, Instruction user) {
  const spirv::Module& module = cfg.module();
  std::optional<Id> foreign;
  const auto judge = [&](uint32_t word) {
    const Id id = user[word];
    const bool is_local = module.DefinitionOf(id).block != spirv::kNoBlock;
    if (id == 0 || id >= module.bound() || (is_local && cfg.BlockDefining(id) == kNone)) foreign = id;
  };
  if (spirv::InfoOf(user.op()).has_type()) judge(1);
  module.ForEachIdOperand(user, judge);
  return foreign;
}

// A call that returns nothing has an id, but only a non-semantic instruction may name it.
Id VoidOperand(const Cfg& cfg, Instruction user) {
  const spirv::Module& module = cfg.module();
  Id found = 0;
  module.ForEachIdOperand(user, [&](uint32_t word) {
    if (cfg.BlockDefining(user[word]) != kNone && module.OpOf(module.TypeOf(user[word])) == Op::OpTypeVoid)
      found = user[word];
  });
  return found != 0 && !module.IsDebugExtInst(user) ? found : 0;
}

}  // namespace

Status CheckEdges(const Cfg& cfg) {
  if (!cfg.predecessors()[0].empty()) {
    return cfg.Violation(cfg.predecessors()[0].front(), "it branches to the first block of the function");
  }
  std::vector<Id> awaited_by;
  for (uint32_t block = 0; block < cfg.size(); ++block) {
    for (const Instruction phi : cfg.module().Between(cfg[block].begin, cfg[block].phis_end)) {
      if (phi.op() != Op::OpPhi) continue;
      if (Status status = CheckPhi(cfg, block, phi, awaited_by); !status) return status;
    }
  }
  return {};
}

Status CheckScope(const Cfg& cfg) {
  for (uint32_t block = 0; block < cfg.size(); ++block) {
    for (const Instruction user : cfg.module().Between(cfg[block].begin, cfg[block].end)) {
      if (const std::optional<Id> foreign = ForeignOperand(cfg, user)) {
        return cfg.Violation(
            block, "an ", spirv::OpcodeName(user.op()), " uses ", cfg.Describe(*foreign),
            Defines(cfg.module(), *foreign) ? " of another function" : ", outside the id bound");
      }
      if (const Id nothing = VoidOperand(cfg, user)) {
        return cfg.Violation(block, "an ", spirv::OpcodeName(user.op()), " uses ", cfg.Describe(nothing),
                             ", whose type is void");
      }
    }
  }
  return {};
}

Status CheckDominance(const Cfg& cfg) {
  for (uint32_t block = 0; block < cfg.size(); ++block) {
    for (const Instruction user : cfg.module().Between(cfg[block].begin, cfg[block].end)) {
      if (user.op() == Op::OpSwitch && cfg.module().OpOf(user[1]) == Op::OpLabel)
        return cfg.Violation(block, "its OpSwitch selects on the label ", cfg.Describe(user[1]));
      if (const Id missing = UnavailableOperand(cfg, block, user)) {
        return cfg.Violation(block, "the definition of ", cfg.Describe(missing),
                             " does not dominate its use by ", spirv::OpcodeName(user.op()));
      }
    }
  }
  return {};
}

}  // namespace spvs::check
