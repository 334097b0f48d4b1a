#include "rewrite/globals.h"

#include <algorithm>

namespace spvs::rewrite {

using spirv::Instruction;
using spv::Op;

namespace {

constexpr Op kOpTypeUntypedPointerKHR{4417};  // Older headers lack it.

bool DecoratesFirstOperand(Op op) {
  return op == Op::OpDecorate || op == Op::OpDecorateId || op == Op::OpDecorateString;
}

}  // namespace

void Globals::Survey(const spirv::Module& module) {
  module_ = &module;
  bound_ = module.bound();
  annotations_end_ = bool_ = uint_ = 0;
  has_int8_ = has_int16_ = has_float16_ = has_removed_ = decorations_sorted_ = false;
  has_addresses_ = has_buffer_pointers_ = has_workgroup_pointers_ = false;
  bool_constants_ = {};
  uint_constants_.assign(module.blocks().size() + 1, 0);
  carriages_.assign(module.id_count(), Carriage::kPlain);
  marks_.assign(module.id_count(), 0);
  decorations_.clear();
  declared_.clear();
  added_annotations_.Truncate(0);
  added_declarations_.Truncate(0);

  for (const Instruction instruction : module.globals()) {
    const Op op = instruction.op();
    if (op == Op::OpConstant) {
      if (instruction[1] == uint_ && instruction[3] < uint_constants_.size())
        uint_constants_[instruction[3]] = instruction[2];
    } else if (op == Op::OpConstantTrue || op == Op::OpConstantFalse) {
      if (instruction[1] == bool_) bool_constants_[op == Op::OpConstantTrue] = instruction[2];
    } else if (op == Op::OpCapability) {
      NoteCapability(static_cast<spv::Capability>(instruction[1]));
    } else if (op == Op::OpMemoryModel) {
      const auto addressing = static_cast<spv::AddressingModel>(instruction[1]);
      has_addresses_ =
          addressing == spv::AddressingModel::Physical32 || addressing == spv::AddressingModel::Physical64;
    } else if (DecoratesFirstOperand(op)) {
      NoteDecoration(instruction[1], instruction);
    } else if (op == Op::OpGroupDecorate) {
      for (uint32_t word = 2; word < instruction.size(); ++word)
        NoteDecoration(instruction[word], instruction);
    } else if (instruction.size() >= 2 &&
               module.DefinitionOf(instruction[1]).offset == module.OffsetOf(instruction)) {
      carriages_[instruction[1]] = ClassifyType(instruction);
      if (op == Op::OpTypeBool && bool_ == 0) bool_ = instruction[1];
      if (op == Op::OpTypeInt && instruction[2] == 32 && instruction[3] == 0 && uint_ == 0)
        uint_ = instruction[1];
    }
  }
}

void Globals::NoteCapability(spv::Capability capability) {
  using enum spv::Capability;
  has_int8_ |= capability == Int8;
  has_int16_ |= capability == Int16;
  has_float16_ |= capability == Float16;
  has_workgroup_pointers_ |= capability == VariablePointers;
  has_buffer_pointers_ |= capability == VariablePointers || capability == VariablePointersStorageBuffer;
}

bool Globals::IsVariablePointer(Id type) const {
  if (has_addresses_) return true;
  const Instruction pointer = module_->At(module_->DefinitionOf(type).offset);
  if (pointer.op() != Op::OpTypePointer && pointer.op() != kOpTypeUntypedPointerKHR) return false;
  const auto storage = static_cast<spv::StorageClass>(pointer[2]);
  return (storage == spv::StorageClass::StorageBuffer && has_buffer_pointers_) ||
         (storage == spv::StorageClass::Workgroup && has_workgroup_pointers_);
}

void Globals::NoteDecoration(Id target, Instruction instruction) {
  const uint32_t offset = module_->OffsetOf(instruction);
  annotations_end_ = offset + instruction.size();
  if (module_->DefinitionOf(target).block == spirv::kNoBlock) return;
  marks_[target] |= kDecorated;
  decorations_.push_back({target, offset});
}

Carriage Globals::ClassifyType(Instruction type) const {
  const auto narrow_unless = [](bool allowed) { return allowed ? Carriage::kPlain : Carriage::kNarrow; };
  const auto of_composite = [&](uint32_t members) {
    Carriage worst = Carriage::kPlain;
    for (uint32_t word = 2; word < 2 + members; ++word) worst = std::max(worst, CarriageOf(type[word]));
    return worst == Carriage::kNarrow ? Carriage::kImpossible : worst;
  };
  if (type.op() == Op::OpTypePointer || (type.op() == kOpTypeUntypedPointerKHR && type.size() > 2)) {
    const bool is_physical =
        static_cast<spv::StorageClass>(type[2]) == spv::StorageClass::PhysicalStorageBuffer;
    return is_physical ? Carriage::kPhiOnly : Carriage::kPointer;
  }
  switch (type.op()) {
    case Op::OpTypeBool:
      return Carriage::kPlain;
    case Op::OpTypeInt:
      return narrow_unless(type[2] == 8 ? has_int8_ : type[2] != 16 || has_int16_);
    case Op::OpTypeFloat:
      // A third operand names an encoding other than IEEE, which has capabilities of its own.
      return narrow_unless(type[2] != 16 || has_float16_ || type.size() > 3);
    case Op::OpTypeVector:
      return module_->OpOf(type[2]) == Op::OpTypeVector ? Carriage::kImpossible : CarriageOf(type[2]);
    case Op::OpTypeMatrix:
    case Op::OpTypeArray:
      return of_composite(1);
    case Op::OpTypeStruct:
      return of_composite(type.size() - 2);
    case Op::OpTypeImage:
    case Op::OpTypeSampler:
    case Op::OpTypeSampledImage:
    case Op::OpTypeAccelerationStructureKHR:
      return Carriage::kHandle;
    case Op::OpTypeVoid:
      return Carriage::kImpossible;
    default:
      return Carriage::kPhiOnly;
  }
}

// For instructions that a module may repeat, so that those it has need not be searched.
Id Globals::Declare(Op op, Id first, uint32_t second) {
  Id& id = declared_[{static_cast<uint32_t>(op), first, second}];
  if (id != 0) return id;
  id = NewId();
  if (op == Op::OpTypePointer) {
    added_declarations_.Emit(op, id, first, second);
  } else {
    added_declarations_.Emit(op, first, id);
  }
  return id;
}

Id Globals::FindOrDeclareType(Op op, spirv::WordList operands) {
  std::array<uint32_t, 3> key{static_cast<uint32_t>(op)};
  std::ranges::copy(operands, key.begin() + 1);
  Id& id = declared_[key];
  if (id != 0) return id;
  for (const Instruction type : module_->globals()) {
    if (type.op() == op && std::equal(type.begin() + 2, type.end(), operands.begin(), operands.end()))
      return id = type[1];
  }
  id = NewId();
  added_declarations_.Emit(op, id, spirv::Words(operands));
  return id;
}

Id Globals::Bool() { return bool_ != 0 ? bool_ : bool_ = FindOrDeclareType(Op::OpTypeBool, {}); }
Id Globals::Uint() { return uint_ != 0 ? uint_ : uint_ = FindOrDeclareType(Op::OpTypeInt, {32, 0}); }

Id Globals::BoolConstant(bool value) {
  Id& id = bool_constants_[value];
  if (id == 0) {
    const Id type = Bool();
    added_declarations_.Emit(value ? Op::OpConstantTrue : Op::OpConstantFalse, type, id = NewId());
  }
  return id;
}

Id Globals::UintConstant(uint32_t value) {
  if (value >= uint_constants_.size()) uint_constants_.resize(value + 1);
  Id& id = uint_constants_[value];
  if (id == 0) {
    const Id type = Uint();
    added_declarations_.Emit(Op::OpConstant, type, id = NewId(), value);
  }
  return id;
}

Id Globals::Filler(Id type) {
  // A variable pointer may be null, but not undefined.
  return Declare(CarriageOf(type) == Carriage::kPointer ? Op::OpConstantNull : Op::OpUndef, type);
}

Id Globals::FunctionPointer(Id pointee) {
  return Declare(Op::OpTypePointer, static_cast<uint32_t>(spv::StorageClass::Function), pointee);
}

std::pair<Id, Op> Globals::Widened(Id type) {
  const Instruction narrow = module_->At(module_->DefinitionOf(type).offset);
  const bool is_vector = narrow.op() == Op::OpTypeVector;
  const Instruction scalar = is_vector ? module_->At(module_->DefinitionOf(narrow[2]).offset) : narrow;
  // OpUConvert may give only unsigned results.
  const bool is_float = scalar.op() == Op::OpTypeFloat;
  const bool is_signed = !is_float && scalar[3] != 0;
  Id wide = is_float ? FindOrDeclareType(Op::OpTypeFloat, {32}) : Uint();
  if (is_vector) wide = FindOrDeclareType(Op::OpTypeVector, {wide, narrow[3]});
  return {wide, is_float ? Op::OpFConvert : is_signed ? Op::OpSConvert : Op::OpUConvert};
}

std::span<const Globals::Decoration> Globals::DecorationsOf(Id id) {
  if (!IsDecorated(id)) return {};
  if (!decorations_sorted_) std::ranges::sort(decorations_);
  decorations_sorted_ = true;
  const auto found = std::ranges::equal_range(decorations_, id, {}, &Decoration::target);
  return {found.begin(), found.end()};
}

void Globals::CopyDecorations(Id from, Id to) {
  for (const Decoration& decoration : DecorationsOf(from)) {
    const Instruction instruction = module_->At(decoration.offset);
    if (instruction.op() == Op::OpGroupDecorate) {
      added_annotations_.Emit(instruction.op(), instruction[1], to);
    } else {
      added_annotations_.Emit(instruction.op(), to, spirv::Words(instruction.begin() + 2, instruction.end()));
    }
  }
}

bool Globals::CopyValueDecorations(Id from, Id to) {
  const size_t size_before = added_annotations_.size();
  for (const Decoration& decoration : DecorationsOf(from)) {
    const Instruction instruction = module_->At(decoration.offset);
    if (instruction.op() != Op::OpDecorate) continue;
    const auto kind = static_cast<spv::Decoration>(instruction[2]);
    if (kind == spv::Decoration::NonUniform || kind == spv::Decoration::RelaxedPrecision) {
      added_annotations_.Emit(Op::OpDecorate, to, kind);
    }
  }
  return added_annotations_.size() != size_before;
}

void Globals::Remove(Id id) {
  marks_[id] |= kRemoved;
  has_removed_ = true;
}

void Globals::WriteWithoutRemoved(uint32_t begin, uint32_t end, std::vector<uint32_t>& output) const {
  if (!has_removed_) {
    output.insert(output.end(), module_->words().begin() + begin, module_->words().begin() + end);
    return;
  }
  for (const Instruction instruction : module_->Between(begin, end)) {
    const Op op = instruction.op();
    if ((op == Op::OpName || DecoratesFirstOperand(op)) && IsRemoved(instruction[1])) continue;
    const auto start = static_cast<std::ptrdiff_t>(output.size());
    output.insert(output.end(), instruction.begin(), instruction.end());
    if (op != Op::OpGroupDecorate) continue;
    output.erase(
        std::remove_if(output.begin() + start + 2, output.end(), [&](Id id) { return IsRemoved(id); }),
        output.end());
    output[start] = spirv::FirstWord(op, output.size() - start);
  }
}

size_t Globals::size_hint() const {
  return module_->globals_end() + added_annotations_.size() + added_declarations_.size();
}

void Globals::Write(std::vector<uint32_t>& output) const {
  const auto append = [&](spirv::Words words) { output.insert(output.end(), words.begin(), words.end()); };
  append(module_->words().first(spirv::kHeaderWords));
  output[spirv::kBoundWord] = bound_;
  const uint32_t split = std::max(annotations_end_, spirv::kHeaderWords);
  WriteWithoutRemoved(spirv::kHeaderWords, split, output);
  append(added_annotations_.words());
  WriteWithoutRemoved(split, module_->globals_end(), output);
  append(added_declarations_.words());
}

}  // namespace spvs::rewrite
