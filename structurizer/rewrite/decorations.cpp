#include "rewrite/decorations.h"

#include <algorithm>
#include <utility>

namespace spvs::rewrite {

using spirv::Instruction;
using spv::Op;

void Decorations::Reset(const spirv::Module& module) {
  module_ = &module;
  marks_.assign(module.id_count(), 0);
  of_locals_.clear();
  is_sorted_ = false;
  added_.Truncate(0);
}

uint8_t Decorations::MarksFor(spv::Decoration decoration) {
  switch (decoration) {
    case spv::Decoration::NonUniform:
      return kNonUniform;
    case spv::Decoration::RelaxedPrecision:
      return kRelaxedPrecision;
    case spv::Decoration::FPRoundingMode:
      return kRoundingMode;
    default:
      return 0;
  }
}

bool Decorations::Note(Instruction instruction) {
  const Op op = instruction.op();
  if (DecoratesFirstOperand(op)) {
    NoteTarget(instruction[1], MarksFor(spv::Decoration{instruction[2]}), instruction);
  } else if (op == Op::OpMemberDecorate || op == Op::OpMemberDecorateIdEXT) {
    if (instruction[1] < marks_.size()) marks_[instruction[1]] |= kDecorated;
  } else if (op == Op::OpGroupDecorate) {
    // All of a group's decorations precede its uses.
    for (uint32_t word = 2; word < instruction.size(); ++word)
      NoteTarget(instruction[word], MarksOf(instruction[1]), instruction);
  } else if (op == Op::OpGroupMemberDecorate) {
    for (uint32_t word = 2; word < instruction.size(); word += 2) {
      if (instruction[word] < marks_.size()) marks_[instruction[word]] |= kDecorated;
    }
  } else {
    return false;
  }
  return true;
}

void Decorations::NoteTarget(Id target, uint8_t marks, Instruction annotation) {
  if (target >= marks_.size()) return;
  marks_[target] |= kDecorated | marks;
  if (module_->DefinitionOf(target).block != spirv::kNoBlock)
    of_locals_.push_back({target, module_->OffsetOf(annotation)});
}

void Decorations::CopyAll(Id from, Id to) {
  if (!IsDecorated(from)) return;
  if (!std::exchange(is_sorted_, true)) std::ranges::sort(of_locals_);
  for (const Annotation& found : std::ranges::equal_range(of_locals_, from, {}, &Annotation::target)) {
    const Instruction annotation = module_->At(found.offset);
    if (annotation.op() == Op::OpGroupDecorate) {
      added_.Emit(annotation.op(), annotation[1], to);
    } else {
      added_.Emit(annotation.op(), to, spirv::Words(annotation.begin() + 2, annotation.end()));
    }
  }
}

bool Decorations::CopyThoseOfValue(Id from, Id to) {
  if (Has(from, kNonUniform)) Add(to, spv::Decoration::NonUniform);
  if (Has(from, kRelaxedPrecision)) Add(to, spv::Decoration::RelaxedPrecision);
  return Has(from, kNonUniform) || Has(from, kRelaxedPrecision);
}

}  // namespace spvs::rewrite
