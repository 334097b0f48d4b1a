#include "llc/declare_selections.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/IntrinsicsSPIRV.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace spvs::llc {
namespace {

using llvm::BasicBlock;
using Blocks = llvm::SmallSetVector<BasicBlock*, 8>;

// Clang's number for the attribute, which is also what LLVM's intrinsic takes. Null if there is none.
llvm::ConstantInt* HintOf(const llvm::Instruction& branch) {
  const llvm::MDNode* const hint = branch.getMetadata("hlsl.controlflow.hint");
  if (!hint || hint->getNumOperands() != 2 || branch.getNumSuccessors() < 2) return nullptr;
  auto* const number = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(hint->getOperand(1));
  return number && number->getBitWidth() == 32 && (number->isOne() || number->equalsInt(2)) ? number
                                                                                            : nullptr;
}

// The blocks from which the arms of `header` go to `join`. There are none if an arm has another way in,
// or if arms meet before `join`: as a case that others fall into, such a block would not bring lanes
// together.
Blocks EndsOfArms(BasicBlock* header, BasicBlock* join) {
  const llvm::DominatorTree dominators(*header->getParent());
  const auto joins_arms = [&](BasicBlock* from, BasicBlock* to) {
    return from != header && dominators.getNode(to)->getIDom()->getBlock() == header &&
           !dominators.dominates(to, from);
  };
  Blocks inside;
  Blocks ends;
  inside.insert(header);
  for (size_t i = 0; i < inside.size(); ++i) {
    BasicBlock* const block = inside[i];
    for (BasicBlock* const successor : llvm::successors(block)) {
      if (successor == join) {
        ends.insert(block);
      } else if (dominators.properlyDominates(header, successor) && !joins_arms(block, successor)) {
        inside.insert(successor);
      } else {
        return {};
      }
    }
  }
  return ends;
}

void Declare(llvm::Instruction& branch) {
  // The branch gets a block of its own, since the one that it is in may head a loop.
  BasicBlock* const header = branch.getParent()->splitBasicBlock(&branch, "selection");
  const llvm::PostDominatorTree post_dominators(*header->getParent());
  BasicBlock* const join = post_dominators.getNode(header)->getIDom()->getBlock();
  const Blocks ends = EndsOfArms(header, join);
  if (ends.empty()) return;
  llvm::Constant* const merge =
      llvm::BlockAddress::get(llvm::SplitBlockPredecessors(join, ends.getArrayRef(), ".merge"));
  llvm::Function* const intrinsic = llvm::Intrinsic::getOrInsertDeclaration(
      branch.getModule(), llvm::Intrinsic::spv_selection_merge, {merge->getType()});
  llvm::CallInst::Create(intrinsic, {merge, HintOf(branch)}, "", branch.getIterator());
}

}  // namespace

void DeclareSelections(llvm::Function& function) {
  std::vector<llvm::Instruction*> branches;  // Inner ones come first.
  for (BasicBlock* const block : llvm::post_order(&function)) {
    if (HintOf(*block->getTerminator())) branches.push_back(block->getTerminator());
  }
  for (llvm::Instruction* const branch : branches) Declare(*branch);
}

}  // namespace spvs::llc
