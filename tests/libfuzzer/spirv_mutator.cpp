// Most changes to a module's bytes stop it at the reader. These keep it readable, and so reach the rewriter.

#include <algorithm>
#include <cstring>
#include <random>
#include <vector>

#include "spirv/module.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace {

using spvs::spirv::Block;
using spvs::spirv::Instruction;
using spvs::spirv::Module;
using spvs::spv::Op;

class Mutator {
 public:
  Mutator(const Module& module, unsigned seed)
      : module_(module), words_(module.words().begin(), module.words().end()), random_(seed) {}

  std::vector<uint32_t> Mutate() {
    const uint32_t choice = Below(8);
    if (choice < 4) {
      ReplaceOperand(choice < 2 ? AnyBlock().terminator : AnyInstruction());
    } else if (choice < 6) {
      SetMerge(AnyBlock());
    } else {
      MoveOrDelete(AnyInstruction());
    }
    return words_;
  }

 private:
  uint32_t Below(size_t bound) { return random_() % bound; }
  const Block& AnyBlock() { return module_.blocks()[Below(module_.blocks().size())]; }

  uint32_t AnyInstruction() {
    const Block& block = AnyBlock();
    const uint32_t word = block.begin + Below(block.end - block.begin);
    uint32_t offset = block.begin;
    while (offset + module_.At(offset).size() <= word) offset += module_.At(offset).size();
    return offset;
  }

  // By a label if it is one, or else by an id of the same type.
  void ReplaceOperand(uint32_t offset) {
    const Instruction instruction = module_.At(offset);
    if (instruction.size() < 2) return;
    uint32_t& operand = words_[offset + 1 + Below(instruction.size() - 1)];
    if (module_.OpOf(operand) == Op::OpLabel) {
      operand = AnyBlock().label;
      return;
    }
    for (int tries = 0; tries < 20; ++tries) {
      const uint32_t id = Below(module_.id_count());
      if (module_.TypeOf(id) == module_.TypeOf(operand)) operand = id;
    }
  }

  void SetMerge(const Block& block) {
    const uint32_t begin = block.merge != 0 ? block.merge : block.terminator;
    const auto place = words_.erase(words_.begin() + begin, words_.begin() + block.terminator);
    const uint32_t kind = Below(3);
    if (kind == 0) {
      words_.insert(place, {spvs::spirv::FirstWord(Op::OpSelectionMerge, 3), AnyBlock().label, 0});
    } else if (kind == 1) {
      words_.insert(place,
                    {spvs::spirv::FirstWord(Op::OpLoopMerge, 4), AnyBlock().label, AnyBlock().label, 0});
    }
  }

  void MoveOrDelete(uint32_t offset) {
    const auto begin = words_.begin() + offset, end = begin + module_.At(offset).size();
    const auto place = words_.begin() + AnyInstruction();
    if (place < begin) {
      std::rotate(place, begin, end);
    } else {
      words_.erase(begin, end);
    }
  }

  const Module& module_;
  std::vector<uint32_t> words_;
  std::minstd_rand random_;
};

}  // namespace

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  std::vector<uint32_t> words(size / sizeof(uint32_t));
  if (!words.empty()) std::memcpy(words.data(), data, words.size() * sizeof(uint32_t));
  Module module;
  if (seed % 3 == 0 || !module.Read(words) || module.blocks().empty())
    return LLVMFuzzerMutate(data, size, max_size);
  const std::vector<uint32_t> mutant = Mutator(module, seed).Mutate();
  const size_t mutant_size = std::min(mutant.size() * sizeof(uint32_t), max_size);
  std::memcpy(data, mutant.data(), mutant_size);
  return mutant_size;
}
