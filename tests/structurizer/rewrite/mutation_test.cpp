// Damages the structurizer's real output, one word at a time. A mutant may be harmless, as when it changes a
// filler on a dead path; each that an interpreter sees misbehave must be refused by the verifier.

#include <gtest/gtest.h>

#include <array>

#include "spv_structurize/check.h"
#include "structurizer/rewrite/interpreter.h"
#include "structurizer/rewrite/outline.h"
#include "support/random_shader.h"
#include "support/round_trip.h"

namespace spvs::test {
namespace {

enum Mutation : uint8_t {
  kSwappedTargets,
  kWrongPhiInput,
  kStalePhiInput,
  kWrongSelector,
  kWrongOperand,
  kMutationCount
};

class Mutator {
 public:
  Mutator(const Outline& input, const Outline& output) : module_(output.module()) {
    for (const spirv::Instruction instruction :
         module_.Between(spirv::kHeaderWords, module_.words().size())) {
      const uint32_t offset = module_.OffsetOf(instruction);
      if (instruction.result() != 0)
        of_type_[module_.TypeOf(instruction.result())].push_back(instruction.result());
      if (offset < module_.globals_end()) continue;
      if (instruction.op() == Op::OpBranchConditional) sites_[kSwappedTargets].push_back({offset + 2});
      module_.ForEachIdOperand(
          instruction, [&](uint32_t word) { AddSite(instruction, word, !input.Has(instruction.result())); });
    }
  }

  // Empty if the module has no place for this mutation.
  Words Mutate(Mutation mutation, Dice& dice) const {
    if (sites_[mutation].empty()) return {};
    Words mutant(module_.words().begin(), module_.words().end());
    const auto [offset, user] = dice.Pick(sites_[mutation]);
    const Id old = mutant[offset];
    if (mutation == kSwappedTargets) {
      std::swap(mutant[offset], mutant[offset + 1]);
    } else if (mutation == kStalePhiInput) {
      mutant[offset] = user;
    } else {
      do {
        mutant[offset] = dice.Pick(of_type_.at(module_.TypeOf(old)));
      } while (mutation == kWrongSelector && !IsConstant(mutant[offset]));
    }
    return mutant;
  }

 private:
  struct Site {
    uint32_t offset;
    Id user;
  };

  bool IsConstant(Id id) const {
    const Op op = module_.OpOf(id);
    return op == Op::OpConstant || op == Op::OpConstantTrue || op == Op::OpConstantFalse;
  }

  void AddSite(spirv::Instruction user, uint32_t word, bool is_added) {
    if (module_.TypeOf(user[word]) == 0) return;
    const Site site{module_.OffsetOf(user) + word, user.result()};
    if (site.user != 0 && is_added && IsConstant(user[word])) {
      sites_[kWrongSelector].push_back(site);
    } else if (user.op() == Op::OpPhi) {
      sites_[kWrongPhiInput].push_back(site);
      const bool is_back_edge = module_.DefinitionOf(user[word + 1]).offset > site.offset;
      if (is_back_edge) sites_[kStalePhiInput].push_back(site);
    } else {
      sites_[kWrongOperand].push_back(site);
    }
  }

  const spirv::Module& module_;
  std::map<Id, std::vector<Id>> of_type_;
  std::array<std::vector<Site>, kMutationCount> sites_;
};

bool Misbehaves(const Words& input, const Words& mutant) {
  for (uint32_t seed = 0; seed < 12; ++seed) {
    if (TraceOfStores(mutant, seed) != TraceOfStores(input, seed)) return true;
  }
  return false;
}

TEST(Verifier, CatchesEveryMutantThatMisbehaves) {
  std::array<int, kMutationCount> caught{};
  for (uint32_t seed = 0; seed < Rounds(150); ++seed) {
    Dice dice(seed);
    const Outline input(Assembler()(ShaderWithValues(dice, RandomJumps(dice, 4 + seed % 10))));
    const Outline output(CheckedStructurize(input.words(), Validator::kNone));
    const Mutator mutator(input, output);
    for (int round = 0; round < 12 * kMutationCount; ++round) {
      const auto mutation = static_cast<Mutation>(round % kMutationCount);
      const Words mutant = mutator.Mutate(mutation, dice);
      // A mutant that the checker refuses would flatter the verifier.
      if (mutant.empty() || !Check(mutant) || !Misbehaves(input.words(), mutant)) continue;
      ASSERT_FALSE(Verify(input.words(), mutant)) << "seed " << seed << ", round " << round;
      ++caught[mutation];
    }
  }
  RecordProperty("caught", testing::PrintToString(caught));
  for (const int count : caught) EXPECT_GT(count, 50);
}

}  // namespace
}  // namespace spvs::test
