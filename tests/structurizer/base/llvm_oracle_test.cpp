// Our dominator trees and loop forests against LLVM's, on graphs with any edges at all: to the entry, to the
// node itself, repeated, and from nodes that nothing reaches.

#include <gtest/gtest.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/CycleInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>
#include <vector>

#include "base/dominators.h"
#include "base/loop_forest.h"

namespace spvs {
namespace {

using Successors = std::vector<std::vector<uint32_t>>;

// Loops are keyed by their headers.
struct Facts {
  std::map<uint32_t, uint32_t> immediate_dominators;  // Of reachable nodes; the entry's is kNone.
  std::map<uint32_t, std::set<uint32_t>> loops;
  std::set<uint32_t> irreducible;
};

Facts OurFacts(const Successors& successors) {
  std::vector<uint32_t> offsets{0}, targets;
  for (const std::vector<uint32_t>& list : successors) {
    targets.insert(targets.end(), list.begin(), list.end());
    offsets.push_back(targets.size());
  }
  const Digraph graph{offsets, targets};
  Arena arena;
  const AncestorTree<BlockId> dominators = FindDominators(graph, arena);
  const LoopForest forest = FindLoops(graph, arena);

  Facts facts;
  for (uint32_t node = 0; node < graph.size(); ++node) {
    if (dominators.Contains(BlockId(node)))
      facts.immediate_dominators[node] = dominators.Parent(BlockId(node)).value;
    for (LoopId loop = forest.loop_of[BlockId(node)]; loop.valid(); loop = forest.loops[loop].parent) {
      facts.loops[forest.loops[loop].header.value].insert(node);
    }
  }
  for (const Loop& loop : forest.loops.values()) {
    if (loop.irreducible) facts.irreducible.insert(loop.header.value);
  }
  return facts;
}

class LlvmGraph {
 public:
  LlvmGraph(llvm::Module& module, const Successors& successors) {
    llvm::LLVMContext& context = module.getContext();
    llvm::IRBuilder<> builder(context);
    function_ = llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), false),
                                       llvm::Function::ExternalLinkage, "graph", module);
    // LLVM allows no edge to the first block, so that one is extra.
    llvm::BasicBlock* start = llvm::BasicBlock::Create(context, "", function_);
    nodes_[start] = kNone;
    for (uint32_t node = 0; node < successors.size(); ++node) {
      blocks_.push_back(llvm::BasicBlock::Create(context, "", function_));
      nodes_[blocks_.back()] = node;
    }
    builder.SetInsertPoint(start);
    builder.CreateBr(blocks_[0]);
    for (uint32_t node = 0; node < successors.size(); ++node) {
      builder.SetInsertPoint(blocks_[node]);
      llvm::IndirectBrInst* branch = builder.CreateIndirectBr(llvm::PoisonValue::get(builder.getPtrTy()));
      // The order of the walk picks an irreducible loop's header, and LLVM's takes the last successor first.
      for (const uint32_t target : llvm::reverse(successors[node])) branch->addDestination(blocks_[target]);
    }
    dominators_.recalculate(*function_);
    // LLVM 19 takes an edge from an unreachable block for a second entry of a cycle.
    for (llvm::BasicBlock* block : blocks_) {
      if (dominators_.isReachableFromEntry(block)) continue;
      block->getTerminator()->eraseFromParent();
      builder.SetInsertPoint(block);
      builder.CreateUnreachable();
    }
  }
  LlvmGraph(const LlvmGraph&) = delete;
  LlvmGraph& operator=(const LlvmGraph&) = delete;
  ~LlvmGraph() { function_->eraseFromParent(); }

  // LLVM's "cycles" are our loops, the irreducible ones included.
  Facts DominatorsAndCycles() const {
    llvm::CycleInfo cycles;
    cycles.compute(*function_);
    Facts facts;
    for (llvm::BasicBlock* block : blocks_) {
      if (!dominators_.isReachableFromEntry(block)) continue;
      facts.immediate_dominators[nodes_.at(block)] = nodes_.at(dominators_[block]->getIDom()->getBlock());
      for (const llvm::Cycle* cycle = cycles.getCycle(block); cycle; cycle = cycle->getParentCycle()) {
        facts.loops[nodes_.at(cycle->getHeader())].insert(nodes_.at(block));
        if (!cycle->isReducible()) facts.irreducible.insert(nodes_.at(cycle->getHeader()));
      }
    }
    return facts;
  }

  std::map<uint32_t, std::set<uint32_t>> NaturalLoops() const {
    const llvm::LoopInfo info(dominators_);
    std::map<uint32_t, std::set<uint32_t>> loops;
    for (const llvm::Loop* loop : info.getLoopsInPreorder()) {
      for (const llvm::BasicBlock* block : loop->blocks()) {
        loops[nodes_.at(loop->getHeader())].insert(nodes_.at(block));
      }
    }
    return loops;
  }

 private:
  llvm::Function* function_;
  std::vector<llvm::BasicBlock*> blocks_;
  std::map<const llvm::BasicBlock*, uint32_t> nodes_;
  llvm::DominatorTree dominators_;
};

class LlvmOracle : public testing::Test {
 protected:
  void Compare(const Successors& successors) {
    const auto graph = [&] { return testing::PrintToString(successors); };
    const Facts ours = OurFacts(successors);
    const LlvmGraph oracle(module_, successors);
    const Facts expected = oracle.DominatorsAndCycles();
    ASSERT_EQ(ours.immediate_dominators, expected.immediate_dominators) << graph();
    ASSERT_EQ(ours.loops, expected.loops) << graph();
    ASSERT_EQ(ours.irreducible, expected.irreducible) << graph();

    // A natural loop with the header of an irreducible one is only a part of it.
    auto single_entry = ours.loops;
    auto natural = oracle.NaturalLoops();
    for (const uint32_t header : ours.irreducible) {
      single_entry.erase(header);
      natural.erase(header);
    }
    ASSERT_EQ(single_entry, natural) << graph();
    natural_loops_ += natural.size();
    irreducible_loops_ += ours.irreducible.size();
  }

  void TearDown() override {
    EXPECT_GT(natural_loops_, 1000U) << "too few loops for the comparison to mean much";
    EXPECT_GT(irreducible_loops_, 1000U);
  }

 private:
  llvm::LLVMContext context_;
  llvm::Module module_{"oracle", context_};
  size_t natural_loops_ = 0;
  size_t irreducible_loops_ = 0;
};

TEST_F(LlvmOracle, AgreesOnEveryGraphOfFourNodes) {
  constexpr uint32_t kNodes = 4;
  for (uint32_t edges = 0; edges < 1U << (kNodes * kNodes); ++edges) {
    Successors successors(kNodes);
    for (uint32_t edge = 0; edge < kNodes * kNodes; ++edge) {
      if (edges >> edge & 1) successors[edge / kNodes].push_back(edge % kNodes);
    }
    ASSERT_NO_FATAL_FAILURE(Compare(successors));
  }
}

// A chain with a few gaps and some jumps. Short, sparse ones make natural loops; the rest make tangles.
Successors RandomGraph(std::mt19937& random) {
  const uint32_t size = 5 + random() % 200;
  const uint32_t reach = 2 + random() % (random() % 2 ? 8 : size);
  Successors successors(size);
  for (uint32_t node = 0; node + 1 < size; ++node) {
    if (random() % 64 != 0) successors[node].push_back(node + 1);
  }
  for (uint32_t jumps = random() % (2 * size); jumps > 0; --jumps) {
    const uint32_t from = random() % size;
    const uint32_t to = std::clamp<uint32_t>(from + random() % (2 * reach), reach, reach + size - 1) - reach;
    std::vector<uint32_t>& list = successors[from];
    list.insert(random() % 2 ? list.begin() : list.end(), to);
  }
  return successors;
}

TEST_F(LlvmOracle, AgreesOnRandomLargerGraphs) {
  for (uint32_t seed = 0; seed < 2000; ++seed) {
    std::mt19937 random(seed);
    ASSERT_NO_FATAL_FAILURE(Compare(RandomGraph(random))) << "seed " << seed;
  }
}

}  // namespace
}  // namespace spvs
