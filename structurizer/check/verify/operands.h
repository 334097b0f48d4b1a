// The value half of the verifier: proves that an id in the output holds what an id in the input would.
#pragma once

#include <cstdint>
#include <optional>
#include <queue>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "check/decorations.h"
#include "check/verify/repeats.h"
#include "check/verify/rewrite.h"
#include "check/verify/routes.h"

namespace spvs::check {

class OperandProver {
 public:
  OperandProver(const Rewrite& rewrite, const Decorations& decorations, Routes& routes, RepeatJudge& repeats);

  // Asks for proof that `actual` equals `expected` whenever the output's `block` reaches the word at
  // `offset`.
  void Require(Id actual, Id expected, uint32_t block, uint32_t offset);
  // An OpFConvert of the input may take its operand already widened, or copy that. If `actual` does so, this
  // asks for proof and returns true.
  bool RequireWidenedEarly(Instruction actual, Instruction expected, uint32_t block);
  // Asks for proof that an original phi, wherever it now is, has its old value in its old block.
  void RequirePhi(Id phi);

  // Proves all that was asked for.
  Status Finish();

 private:
  // "`actual` holds the latest value of `expected`", at some place. If `actual` has a wider type, it holds
  // that value widened. It may also have the same type without its explicit layout.
  struct Claim {
    Id actual;
    Id expected;
    bool in_memory = false;  // `actual` is an added variable, and the claim is on its contents.
  };

  struct PlacedClaim {
    Claim claim;
    uint32_t block;
    uint32_t offset;
  };

  struct ClaimAtStep {
    Claim claim;
    uint32_t step;
  };

  struct Store {
    uint32_t offset;
    uint32_t block;
  };

  void Prove(const PlacedClaim& goal, uint32_t step);
  void ProveGoals(uint32_t step);
  void Rewind(const PlacedClaim& goal, uint32_t step);
  bool IsEvident(const Claim& claim, uint32_t step);
  uint32_t LastWrite(const PlacedClaim& goal) const;
  void Unfold(const PlacedClaim& goal);
  bool UnfoldRepeat(Instruction repeat, const PlacedClaim& goal);
  bool IsExactConversion(Instruction conversion, Id expected) const;
  Id OriginOf(Id value);
  std::optional<Store> MirrorStore(const Claim& claim, uint32_t block) const;
  void Defer(const Claim& claim, uint32_t block);
  void CrossRoutes(uint32_t destination, const Claim& claim);
  void Refute(const Claim& claim, uint32_t block);

  const Rewrite& rewrite_;
  const Cfg& before_;
  const Cfg& after_;
  const Decorations& decorations_;
  Routes& routes_;
  RepeatJudge& repeats_;
  std::unordered_map<Id, Id> origins_;                 // This holds the answers of OriginOf.
  std::unordered_map<Id, std::vector<Store>> stores_;  // To each added variable, in order.

  std::vector<PlacedClaim> goals_;
  std::vector<ClaimAtStep> on_routes_;
  // For each block of the output: the claims at its top that were ever made, and those not yet proved.
  std::vector<std::unordered_set<uint64_t>> made_;
  std::vector<std::vector<Claim>> deferred_;
  std::priority_queue<uint32_t> blocks_with_deferred_;
  Status status_;
};

}  // namespace spvs::check
