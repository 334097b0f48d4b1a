// What functions with many live values cost a driver's register allocator.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "probe/families.h"
#include "probe/interpreter.h"
#include "probe/lower/variables.h"
#include "probe/probe.h"
#include "spirv/module.h"
#include "support/round_trip.h"

namespace spvs::test {
namespace {

namespace probe = tools::probe;
using spirv::Id;
using spirv::Instruction;
using spirv::Module;

constexpr uint32_t kValues = 24;

Module Read(const Words& words) {
  Module module;
  EXPECT_EQ(Complaint(module.Read(words)), "");
  return module;
}

spirv::InstructionRange PhisOf(const Module& module, const spirv::Block& block) {
  return module.Between(block.begin + 2, block.phis_end);
}

// A phi with one input is only another name for it.
Id WithoutCopies(const Module& module, Id value) {
  while (module.OpOf(value) == spv::Op::OpPhi && module.At(module.DefinitionOf(value).offset).size() == 5)
    value = module.At(module.DefinitionOf(value).offset)[3];
  return value;
}

Words WithoutVariables(const Words& words) {
  probe::lower::Module module(words);
  probe::lower::PromoteVariables(module, module.functions.front());
  return module.Words();
}

// At the end of any block of the only function, once its variables are in registers.
size_t MostValuesAlive(const Words& with_variables) {
  const Words words = WithoutVariables(with_variables);
  const Module module = Read(words);
  const std::span blocks = module.blocks();
  std::vector<std::vector<uint32_t>> predecessors(blocks.size());
  for (uint32_t block = 0; block < blocks.size(); ++block) {
    for (const uint32_t target : module.targets(blocks[block])) predecessors[target].push_back(block);
  }
  std::vector<std::set<Id>> alive(blocks.size());
  const auto keep_alive = [&](Id use, std::vector<uint32_t> ends) {
    const Id value = WithoutCopies(module, use);
    if (module.DefinitionOf(value).block == spirv::kNoBlock || module.TypeOf(value) == 0) return;
    while (!ends.empty()) {
      const uint32_t block = ends.back();
      ends.pop_back();
      if (alive[block].insert(value).second && block != module.DefinitionOf(value).block)
        ends.insert(ends.end(), predecessors[block].begin(), predecessors[block].end());
    }
  };
  for (uint32_t block = 0; block < blocks.size(); ++block) {
    for (const Instruction phi : PhisOf(module, blocks[block])) {
      for (uint32_t word = 3; word < phi.size(); word += 2)
        keep_alive(phi[word], {module.DefinitionOf(phi[word + 1]).block});
    }
    for (const Instruction user : module.Between(blocks[block].phis_end, blocks[block].end)) {
      module.ForEachIdOperand(user, [&](uint32_t word) {
        if (module.DefinitionOf(WithoutCopies(module, user[word])).block != block)
          keep_alive(user[word], predecessors[block]);
      });
    }
  }
  return std::ranges::max(alive, {}, &std::set<Id>::size).size();
}

// Phis that pass values to each other, and so are best given one register, form a web.
double ShareOfLargestWeb(const Words& words) {
  const Module module = Read(words);
  std::vector<Id> leaders(module.bound());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader = [&](Id id) {
    while (leaders[id] != id) id = leaders[id] = leaders[leaders[id]];
    return id;
  };
  std::vector<Id> phis;
  for (const spirv::Block& block : module.blocks()) {
    for (const Instruction phi : PhisOf(module, block)) {
      phis.push_back(phi[2]);
      for (uint32_t word = 3; word < phi.size(); word += 2) {
        if (module.OpOf(phi[word]) == spv::Op::OpPhi) leaders[leader(phi[word])] = leader(phi[2]);
      }
    }
  }
  std::map<Id, double> sizes;
  double largest = 0;
  for (const Id phi : phis) largest = std::max(largest, ++sizes[leader(phi)]);
  return largest / static_cast<double>(phis.size());
}

TEST(RegisterPressure, WideProbesKeepTheirMeaningAndFewMoreValuesAlive) {
  const Words inputs = probe::CountingInputs(16);
  for (const std::string_view family : probe::FamilyNames()) {
    for (uint32_t seed = 0; seed < 4; ++seed) {
      const probe::Probe program{probe::Generate(family, 40, seed), kValues};
      const Words input = probe::BuildShader(program), output = CheckedStructurize(input);
      EXPECT_EQ(probe::Interpret(output, inputs), probe::Expected(program, inputs)) << family << " " << seed;
      EXPECT_LE(MostValuesAlive(output), MostValuesAlive(input) + kValues / 4) << family << " " << seed;
    }
  }
}

TEST(RegisterPressure, GuardsDoNotMixTheVariables) {
  for (const std::string_view family : {"ladder", "dag", "irreducible"}) {
    const Words input = probe::BuildShader({probe::Generate(family, 100, 1), kValues});
    EXPECT_LT(ShareOfLargestWeb(CheckedStructurize(input)), 4.0 / kValues) << family;
  }
}

}  // namespace
}  // namespace spvs::test
