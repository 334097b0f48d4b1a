#include "cli/validator_copies.h"

#include <algorithm>

#include "cli/distinct_names.h"

namespace spvs::cli {
namespace {

using spirv::Block;
using spirv::FirstWord;
using spirv::Id;
using spirv::Instruction;
using spirv::Module;

bool AnnotatesItsFirstOperand(spv::Op op) {
  return op == spv::Op::OpName || op == spv::Op::OpDecorate || op == spv::Op::OpDecorateId ||
         op == spv::Op::OpDecorateString;
}

bool IsBranch(spv::Op op) {
  return op == spv::Op::OpBranch || op == spv::Op::OpBranchConditional || op == spv::Op::OpSwitch;
}

class Straightener {
 public:
  Straightener(const Module& module, std::span<const Id> order) : module_(module) {
    kept_.resize(module.blocks().size());
    for (const Id label : order) {
      if (module.OpOf(label) != spv::Op::OpLabel) continue;
      order_.push_back(module.DefinitionOf(label).block);
      kept_[order_.back()] = true;
    }
    for (const spirv::Function& function : module.functions()) {
      const auto kept = kept_.begin() + function.first_block;
      is_whole_.insert(is_whole_.end(), function.block_count,
                       std::count(kept, kept + function.block_count, true) == 0);
    }
  }

  std::vector<uint32_t> Run() && {
    CopyWords(0, spirv::kHeaderWords);
    for (const Instruction global : module_.globals()) {
      if (!AnnotatesItsFirstOperand(global.op()) || Survives(global[1])) Copy(global);
    }
    uint32_t copied_to = module_.globals_end();
    std::span<const uint32_t> rest = order_;
    for (const spirv::Function& function : module_.functions()) {
      if (function.block_count == 0) continue;
      const auto next_function = std::ranges::find_if(
          rest, [&](uint32_t block) { return block - function.first_block >= function.block_count; });
      if (next_function == rest.begin()) continue;
      CopyWords(copied_to, module_.blocks(function).front().begin);
      CopyBody(function, {rest.begin(), next_function});
      rest = {next_function, rest.end()};
      copied_to = module_.blocks(function).back().end;
    }
    CopyWords(copied_to, module_.words().size());
    return std::move(words_);
  }

 private:
  bool Survives(Id id) const {
    const uint32_t block = module_.DefinitionOf(id).block;
    if (block == spirv::kNoBlock || is_whole_[block]) return true;
    return kept_[block] && module_.OpOf(id) != spv::Op::OpLabel;
  }

  // A return or a kill can be at fault too, so each stays, in an unreachable block of its own.
  void CopyBody(const spirv::Function& function, std::span<const uint32_t> blocks) {
    words_.insert(words_.end(), {FirstWord(spv::Op::OpLabel, 2), module_.blocks(function).front().label});
    for (const uint32_t block : blocks) CopyWork(module_.blocks()[block]);
    words_.push_back(FirstWord(spv::Op::OpUnreachable, 1));
    for (const uint32_t block : blocks) {
      const Instruction terminator = module_.At(module_.blocks()[block].terminator);
      if (IsBranch(terminator.op())) continue;
      const Id label = words_[spirv::kBoundWord]++;
      words_.insert(words_.end(), {FirstWord(spv::Op::OpLabel, 2), label});
      Copy(terminator);
    }
  }

  void CopyWork(const Block& block) {
    for (const Instruction instruction : module_.Between(block.begin, block.terminator)) {
      switch (instruction.op()) {
        case spv::Op::OpLabel:
        case spv::Op::OpLoopMerge:
        case spv::Op::OpSelectionMerge:
          break;
        case spv::Op::OpPhi:
          words_.insert(words_.end(), {FirstWord(spv::Op::OpUndef, 3), instruction[1], instruction[2]});
          break;
        default:
          Copy(instruction);
      }
    }
  }

  void Copy(Instruction instruction) { words_.insert(words_.end(), instruction.begin(), instruction.end()); }
  void CopyWords(size_t begin, size_t end) {
    words_.insert(words_.end(), module_.words().data() + begin, module_.words().data() + end);
  }

  const Module& module_;
  std::vector<uint32_t> order_;  // Indices into module_.blocks().
  std::vector<bool> kept_;
  std::vector<bool> is_whole_;  // The block's function is copied as it is.
  std::vector<uint32_t> words_;
};

std::vector<uint32_t> WithoutSourceLanguages(std::span<const uint32_t> words) {
  std::vector<uint32_t> copy(words.begin(), words.end());
  const spirv::InstructionRange instructions(words.data() + spirv::kHeaderWords, words.data() + words.size());
  for (const Instruction instruction : instructions) {
    if (instruction.op() == spv::Op::OpFunction) break;
    if (instruction.op() != spv::Op::OpSource) continue;
    copy[instruction.begin() - words.data() + 1] = static_cast<uint32_t>(spv::SourceLanguage::Unknown);
  }
  return copy;
}

}  // namespace

std::optional<tools::Complaint> ComplaintAbout(std::span<const uint32_t> words, spv_target_env env) {
  return tools::FirstComplaint(WithDistinctNames(WithoutSourceLanguages(words)), env,
                               tools::Layouts::kPermissive);
}

std::vector<uint32_t> WithoutControlFlow(const Module& module, std::span<const Id> order) {
  return Straightener(module, order).Run();
}

// Breadth first: a shortest path to a block passes through all of its dominators.
std::vector<Id> ReachableLabels(const Module& module) {
  std::vector<Id> labels;
  for (const spirv::Function& function : module.functions()) {
    const std::span<const Block> blocks = module.blocks(function);
    if (blocks.empty()) continue;
    std::vector<bool> queued(blocks.size());
    std::vector<uint32_t> queue = {0};
    queued[0] = true;
    for (size_t next = 0; next < queue.size(); ++next) {
      const Block& block = blocks[queue[next]];
      labels.push_back(block.label);
      for (const uint32_t target : module.targets(block)) {
        if (!queued[target]) queue.push_back(target);
        queued[target] = true;
      }
    }
  }
  return labels;
}

}  // namespace spvs::cli
