#include "check/ssa.h"

#include <vector>

namespace spvs::check {

namespace {

class SsaChecker {
 public:
  explicit SsaChecker(const Cfg& cfg) : cfg_(cfg), module_(cfg.module()), awaited_by_(cfg.size()) {}

  Status CheckBlock(uint32_t block) {
    for (const Instruction instruction : cfg_.Body(block)) {
      Status status =
          instruction.op() == Op::OpPhi ? CheckPhi(block, instruction) : CheckUses(block, instruction);
      if (!status) return status;
    }
    return CheckUses(block, cfg_.Terminator(block));
  }

 private:
  // Whether `value` has been computed by the time `block` reaches the word at `offset`.
  bool IsAvailable(Id value, uint32_t block, uint32_t offset) const {
    const uint32_t home = cfg_.BlockDefining(value);
    if (home == kNone || cfg_[home].label == value || !cfg_.dominators().Reachable(block)) return true;
    return home == block ? module_.DefinitionOf(value).offset < offset
                         : cfg_.dominators().Dominates(home, block);
  }

  Status CheckUses(uint32_t block, Instruction user) const {
    Id missing = 0;
    user.ForEachIdOperand([&](uint32_t word) {
      if (!IsAvailable(user[word], block, module_.OffsetOf(user))) missing = user[word];
    });
    if (missing == 0) return {};
    return cfg_.Violation(block, "the definition of ", module_.Describe(missing),
                          " does not dominate its use by ", spirv::OpcodeName(user.op()));
  }

  Status CheckPhi(uint32_t block, Instruction phi) {
    const auto violation = [&](const auto&... rule) {
      return cfg_.Violation(block, "phi ", module_.Describe(phi.result()), rule...);
    };
    if (block == 0) return violation(" lies in the first block");
    const std::span<const uint32_t> predecessors = cfg_.predecessors()[block];
    if ((phi.size() - 3) / 2 != predecessors.size()) {
      return violation(" has ", (phi.size() - 3) / 2, " inputs for ", predecessors.size(), " predecessors");
    }
    for (const uint32_t predecessor : predecessors) awaited_by_[predecessor] = phi.result();
    for (uint32_t word = 3; word < phi.size(); word += 2) {
      const uint32_t source = cfg_.BlockOf(phi[word + 1]);
      if (source == kNone || awaited_by_[source] != phi.result()) {
        return violation(" names ", module_.Describe(phi[word + 1]),
                         " twice, or though it is no predecessor");
      }
      awaited_by_[source] = 0;
      if (!IsAvailable(phi[word], source, cfg_[source].end)) {
        return violation(" takes ", module_.Describe(phi[word]), " from ", cfg_.Name(source),
                         ", which its definition does not dominate");
      }
    }
    return {};
  }

  const Cfg& cfg_;
  const spirv::Module& module_;
  std::vector<Id> awaited_by_;  // For each block, the phi that has yet to name it.
};

Status CheckVariablesComeFirst(const Cfg& cfg, uint32_t block) {
  bool allowed = block == 0;
  for (const Instruction instruction : cfg.Body(block)) {
    const Op op = instruction.op();
    if (IsVariable(op) && !allowed) {
      return cfg.Violation(block, "variable ", cfg.module().Describe(instruction.result()),
                           " is not at the start of the first block");
    }
    const bool is_neutral = op == Op::OpLine || op == Op::OpNoLine || !spirv::InfoOf(op).known() ||
                            cfg.module().IsDebugExtInst(instruction);
    if (!IsVariable(op) && !is_neutral) allowed = false;
  }
  return {};
}

}  // namespace

Status CheckSsa(const Cfg& cfg) {
  if (!cfg.predecessors()[0].empty()) {
    return cfg.Violation(cfg.predecessors()[0].front(), "it branches to the first block of the function");
  }
  SsaChecker checker(cfg);
  for (uint32_t block = 0; block < cfg.size(); ++block) {
    if (Status status = checker.CheckBlock(block); !status) return status;
  }
  return {};
}

Status CheckLayout(const Cfg& cfg) {
  for (uint32_t block = 0; block < cfg.size(); ++block) {
    const uint32_t dominator = cfg.dominators().Immediate(block);
    if (dominator != kNone && dominator > block) {
      return cfg.Violation(block, "it is listed before its dominator ", cfg.Name(dominator));
    }
    if (Status status = CheckVariablesComeFirst(cfg, block); !status) return status;
  }
  return {};
}

}  // namespace spvs::check
