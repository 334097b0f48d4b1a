#include "llc/declare_loops.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsSPIRV.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include "spirv/module.h"

namespace spvs::llc {
namespace {

using llvm::BasicBlock;
using llvm::Instruction;
using Blocks = llvm::SmallSetVector<BasicBlock*, 8>;
using Exits = llvm::SmallMapVector<BasicBlock*, Blocks, 4>;  // Each target, and the blocks that leave for it.

// What the input says of a loop, which is read before the graph changes.
struct Request {
  BasicBlock* header;
  llvm::SmallVector<uint32_t, 2> control;            // The last operands of OpLoopMerge.
  llvm::SmallSetVector<Instruction*, 4> stragglers;  // These are outside the cycle, but part of an iteration.
};

llvm::SmallVector<uint32_t, 2> ControlOf(const llvm::Loop& loop) {
  using enum spv::LoopControlMask;
  const auto has = [&](const char* name) { return llvm::getBooleanLoopAttribute(&loop, name); };
  const int count = llvm::getIntLoopAttribute(&loop, "llvm.loop.unroll.count");
  if (has("llvm.loop.unroll.disable") || count == 1) return {std::to_underlying(DontUnroll)};
  if (count > 1) return {std::to_underlying(PartialCount), static_cast<uint32_t>(count)};
  if (has("llvm.loop.unroll.enable") || has("llvm.loop.unroll.full")) {
    return {std::to_underlying(Unroll)};
  }
  return {std::to_underlying(MaskNone)};
}

Request RequestOf(const llvm::Loop& loop) {
  Request request = {loop.getHeader(), ControlOf(loop)};
  llvm::SmallVector<Instruction*> tokens;
  for (Instruction& instruction : *loop.getHeader()) {
    if (llvm::isa<llvm::ConvergenceControlInst>(instruction)) tokens.push_back(&instruction);
  }
  while (!tokens.empty()) {
    for (llvm::User* const user : tokens.pop_back_val()->users()) {
      auto* const call = llvm::cast<Instruction>(user);
      if (llvm::isa<llvm::ConvergenceControlInst>(call)) tokens.push_back(call);
      if (!loop.contains(call)) request.stragglers.insert(call);
    }
  }
  return request;
}

// A loop comes after all those that it may have to hold.
std::vector<Request> FindRequests(llvm::Function& function) {
  const llvm::DominatorTree dominators(function);
  const llvm::LoopInfo loops(dominators);
  std::vector<Request> requests;
  for (BasicBlock* const block : llvm::post_order(&function)) {
    if (!loops.isLoopHeader(block)) continue;
    Request request = RequestOf(*loops.getLoopFor(block));
    // Left undeclared, a loop with wave operations could be taken for one that keeps its exit inside.
    const bool has_token = llvm::any_of(*block, llvm::IsaPred<llvm::ConvergenceControlInst>);
    if (request.control.front() != 0 || has_token) requests.push_back(std::move(request));
  }
  return requests;
}

bool IsConvergent(const Instruction& instruction) {
  const auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  return call && call->isConvergent();
}

// Vulkan has no phis or variables of pointers and handles, so these are computed again where they are needed.
bool MustBeRepeated(const Instruction& value) {
  return (value.getType()->isPointerTy() || value.getType()->isTargetExtTy()) &&
         !llvm::isa<llvm::PHINode, llvm::AllocaInst>(value) && !value.mayReadOrWriteMemory();
}

// A value that reached the code after one exit no longer dominates it once all exits share a block.
void RepairDominance(llvm::Function& function) {
  const llvm::DominatorTree dominators(function);
  const auto is_cut_off = [&](const llvm::Use& use) { return !dominators.dominates(use.get(), use); };
  // Users come before their operands, since repeating one cuts off its operands in turn.
  std::vector<Instruction*> values;
  for (BasicBlock* const block : llvm::post_order(&function)) {
    for (Instruction& value : llvm::reverse(*block)) values.push_back(&value);
  }
  for (Instruction* const value : values) {
    if (value->getType()->isTokenTy() || llvm::none_of(value->uses(), is_cut_off)) continue;
    if (!MustBeRepeated(*value)) {
      llvm::DemoteRegToStack(*value);
      continue;
    }
    for (llvm::Use& use : llvm::make_early_inc_range(value->uses())) {
      if (!is_cut_off(use)) continue;
      auto* place = llvm::cast<Instruction>(use.getUser());
      if (auto* const phi = llvm::dyn_cast<llvm::PHINode>(place)) {
        place = phi->getIncomingBlock(use)->getTerminator();
      }
      Instruction* const copy = value->clone();
      copy->insertBefore(place->getIterator());
      use.set(copy);
    }
  }
}

class LoopDeclarer {
 public:
  explicit LoopDeclarer(llvm::Function& function) : function_(function), builder_(function.getContext()) {}

  void Declare(const Request& request) {
    BasicBlock* const header = request.header;
    // The header of a SPIR-V loop cannot also head a selection.
    BasicBlock* const first = header->splitBasicBlock(header->getFirstNonPHIIt(), "loop.body");
    Blocks seeds = SplitOffStragglers(request);
    dominators_.recalculate(function_);
    Blocks latches;
    for (BasicBlock* const block : llvm::predecessors(header)) {
      if (dominators_.dominates(header, block)) latches.insert(block);
    }
    seeds.insert_range(latches);

    Blocks body = BodyOf(header, std::move(seeds));
    AbsorbTails(body);
    const Exits exits = ExitsOf(body);
    BasicBlock* const merge = exits.empty() ? AddUnusedMerge(header, first) : JoinExits(exits);
    BasicBlock* const latch = llvm::SplitBlockPredecessors(header, latches.getArrayRef(), ".continue");
    if (exits.size() > 1) RepairDominance(function_);

    llvm::SmallVector<llvm::Value*> operands = {llvm::BlockAddress::get(merge),
                                                llvm::BlockAddress::get(latch)};
    for (const uint32_t word : request.control) operands.push_back(builder_.getInt32(word));
    builder_.SetInsertPoint(header->getTerminator());
    builder_.CreateIntrinsic(llvm::Intrinsic::spv_loop_merge, {}, operands);
    merges_[header] = merge;
  }

 private:
  // Optimizing may have joined the end of an iteration and the code after the loop into one block.
  static Blocks SplitOffStragglers(const Request& request) {
    Blocks blocks;
    for (Instruction* const straggler : request.stragglers) {
      BasicBlock* const block = straggler->getParent();
      if (!blocks.insert(block)) continue;
      const auto last = llvm::find_if(
          llvm::reverse(*block), [&](Instruction& other) { return request.stragglers.contains(&other); });
      block->splitBasicBlock(last->getNextNode(), "loop.rest");
    }
    return blocks;
  }

  // The seeds and all that leads to them from the header. A declared loop comes with its merge.
  Blocks BodyOf(BasicBlock* header, Blocks body) const {
    body.insert(header);
    for (size_t i = 0; i < body.size(); ++i) {
      BasicBlock* const block = body[i];
      if (block == header) continue;
      for (BasicBlock* const predecessor : llvm::predecessors(block)) {
        if (dominators_.dominates(header, predecessor)) body.insert(predecessor);
      }
      if (BasicBlock* const merge = merges_.lookup(block)) body.insert(merge);
    }
    return body;
  }

  static Exits ExitsOf(const Blocks& body) {
    Exits exits;
    for (BasicBlock* const block : body) {
      for (BasicBlock* const successor : llvm::successors(block)) {
        if (!body.contains(successor)) exits[successor].insert(block);
      }
    }
    return exits;
  }

  // With `tail` inside, `if (c) { tail; break; }` needs no second branch after the loop.
  static void AbsorbTails(Blocks& body) {
    const auto is_tail = [&](BasicBlock* block) {
      return block->getSingleSuccessor() && llvm::none_of(*block, IsConvergent) &&
             llvm::all_of(llvm::predecessors(block), [&](BasicBlock* from) { return body.contains(from); });
    };
    for (Exits exits = ExitsOf(body); exits.size() > 1; exits = ExitsOf(body)) {
      const auto targets = exits.keys();
      const auto tail = llvm::find_if(targets, is_tail);
      if (tail == targets.end()) return;
      body.insert(*tail);
    }
  }

  // Returns the merge, which branches on to the target that each lane was leaving for.
  BasicBlock* JoinExits(const Exits& exits) {
    llvm::SmallVector<BasicBlock*> landings;
    for (const auto& [target, sources] : exits) {
      landings.push_back(llvm::SplitBlockPredecessors(target, sources.getArrayRef(), ".exit"));
    }
    if (landings.size() == 1) return landings.front();

    BasicBlock* const merge = BasicBlock::Create(function_.getContext(), "loop.merge", &function_);
    builder_.SetInsertPoint(merge);
    llvm::PHINode* const way = builder_.CreatePHI(builder_.getInt32Ty(), landings.size(), "loop.way");
    llvm::SmallVector<BasicBlock*> onward;
    for (BasicBlock* const landing : landings) {
      way->addIncoming(builder_.getInt32(onward.size()), landing);
      onward.push_back(landing->splitBasicBlock(landing->getTerminator(), "loop.onward"));
      landing->getTerminator()->setSuccessor(0, merge);
    }
    llvm::SwitchInst* const dispatch = builder_.CreateSwitch(way, onward.front());
    for (uint32_t i = 1; i < onward.size(); ++i) dispatch->addCase(builder_.getInt32(i), onward[i]);
    return merge;
  }

  // Instruction selection drops a block that no branch names, so an endless loop gets an exit that it never
  // takes.
  BasicBlock* AddUnusedMerge(BasicBlock* header, BasicBlock* first) {
    BasicBlock* const merge = BasicBlock::Create(function_.getContext(), "loop.merge", &function_);
    builder_.SetInsertPoint(merge);
    builder_.CreateUnreachable();
    header->getTerminator()->eraseFromParent();
    builder_.SetInsertPoint(header);
    builder_.CreateCondBr(builder_.getTrue(), first, merge);
    return merge;
  }

  llvm::Function& function_;
  llvm::IRBuilder<> builder_;
  llvm::DominatorTree dominators_;
  llvm::DenseMap<BasicBlock*, BasicBlock*> merges_;  // By header.
};

}  // namespace

void DeclareLoops(llvm::Function& function) {
  LoopDeclarer declarer(function);
  for (const Request& request : FindRequests(function)) declarer.Declare(request);
}

}  // namespace spvs::llc
