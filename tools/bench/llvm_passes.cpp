#include "bench/llvm_passes.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <map>

#include "bench/timing.h"
#include "io/failure.h"
#include "spirv/module.h"

namespace spvs::tools::bench {
namespace {

using spirv::Instruction;
using spv::Op;

constexpr const char* kPasses = "lower-switch,fix-irreducible,unify-loop-exits,structurizecfg";

const std::map<Op, llvm::Instruction::BinaryOps> kArithmetic = {
    {Op::OpIAdd, llvm::Instruction::Add},
    {Op::OpIMul, llvm::Instruction::Mul},
    {Op::OpUMod, llvm::Instruction::URem},
    {Op::OpBitwiseXor, llvm::Instruction::Xor},
    {Op::OpShiftRightLogical, llvm::Instruction::LShr}};

// Converts instruction for instruction, so that both structurizers get the same program. The function's
// argument stands for the invocation's cell, which is all that a probe loads from or stores to.
class ProbeConverter {
 public:
  ProbeConverter(const spirv::Module& source, llvm::Module& target)
      : source_(source), builder_(target.getContext()), values_(source.bound()) {
    auto* const type = llvm::FunctionType::get(builder_.getVoidTy(), {builder_.getPtrTy()}, false);
    function_ = llvm::Function::Create(type, llvm::Function::ExternalLinkage, "probe", target);
  }

  llvm::Function* Convert() && {
    for (const Instruction global : source_.globals()) {
      if (global.op() == Op::OpConstant) values_[global[2]] = builder_.getInt32(global[3]);
    }
    for (const spirv::Block& block : source_.blocks()) {
      values_[block.label] = llvm::BasicBlock::Create(builder_.getContext(), "", function_);
    }
    for (const spirv::Block& block : source_.blocks()) {
      builder_.SetInsertPoint(Block(block.label));
      for (const Instruction code : source_.Between(block.begin + 2, block.terminator)) {
        values_[code.result()] = Compute(code);
      }
      Terminate(source_.At(block.terminator));
    }
    for (const spirv::Block& block : source_.blocks()) {
      for (const Instruction phi : source_.Between(block.begin + 2, block.phis_end)) FillPhi(phi);
    }
    if (llvm::verifyFunction(*function_, &llvm::errs())) throw Failure("a probe gave invalid LLVM IR");
    return function_;
  }

 private:
  llvm::BasicBlock* Block(spirv::Id label) const { return llvm::cast<llvm::BasicBlock>(values_[label]); }

  llvm::Value* Compute(Instruction code) {
    const auto operand = [&](uint32_t word) { return values_[code[word]]; };
    switch (code.op()) {
      case Op::OpPhi:
        return builder_.CreatePHI(builder_.getInt32Ty(), (code.size() - 3) / 2);
      case Op::OpULessThan:
        return builder_.CreateICmpULT(operand(3), operand(4));
      case Op::OpIEqual:
        return builder_.CreateICmpEQ(operand(3), operand(4));
      case Op::OpSelect:
        return builder_.CreateSelect(operand(3), operand(4), operand(5));
      case Op::OpLoad:
        return builder_.CreateLoad(builder_.getInt32Ty(), function_->getArg(0));
      case Op::OpStore:
        return builder_.CreateStore(operand(2), function_->getArg(0));
      case Op::OpCompositeExtract:
      case Op::OpAccessChain:
        return nullptr;  // These only find the cell.
      default:
        if (!kArithmetic.contains(code.op()))
          throw Failure("no LLVM form of {}", spirv::OpcodeName(code.op()));
        return builder_.CreateBinOp(kArithmetic.at(code.op()), operand(3), operand(4));
    }
  }

  void Terminate(Instruction code) {
    if (code.op() == Op::OpBranch) {
      builder_.CreateBr(Block(code[1]));
    } else if (code.op() == Op::OpBranchConditional) {
      builder_.CreateCondBr(values_[code[1]], Block(code[2]), Block(code[3]));
    } else if (code.op() == Op::OpSwitch) {
      llvm::SwitchInst* const branch = builder_.CreateSwitch(values_[code[1]], Block(code[2]));
      for (uint32_t i = 3; i < code.size(); i += 2)
        branch->addCase(builder_.getInt32(code[i]), Block(code[i + 1]));
    } else {
      builder_.CreateRetVoid();
    }
  }

  // LLVM wants an input for each edge, where SPIR-V has one for each predecessor.
  void FillPhi(Instruction code) {
    auto* const phi = llvm::cast<llvm::PHINode>(values_[code.result()]);
    for (uint32_t i = 3; i < code.size(); i += 2) {
      for (const llvm::BasicBlock* successor : llvm::successors(Block(code[i + 1]))) {
        if (successor == phi->getParent()) phi->addIncoming(values_[code[i]], Block(code[i + 1]));
      }
    }
  }

  const spirv::Module& source_;
  llvm::IRBuilder<> builder_;
  std::vector<llvm::Value*> values_;  // By id.
  llvm::Function* function_;
};

}  // namespace

double LlvmPassMicroseconds(std::span<const uint32_t> probe_words) {
  spirv::Module source;
  Unwrap(source.Read(probe_words));
  llvm::LLVMContext context;
  context.setDiscardValueNames(true);  // As a compiler's release build does.
  llvm::Module module("probe", context);
  llvm::Function* const original = ProbeConverter(source, module).Convert();

  llvm::PassBuilder builder;
  llvm::FunctionAnalysisManager analyses;
  builder.registerFunctionAnalyses(analyses);
  llvm::FunctionPassManager passes;
  llvm::cantFail(builder.parsePassPipeline(passes, kPasses));

  llvm::Function* copy = nullptr;
  const auto renew_copy = [&] {
    analyses.clear();
    if (copy != nullptr) copy->eraseFromParent();
    llvm::ValueToValueMapTy copied;
    copy = llvm::CloneFunction(original, copied);
  };
  return CpuMicroseconds([&] { passes.run(*copy, analyses); }, renew_copy);
}

}  // namespace spvs::tools::bench
