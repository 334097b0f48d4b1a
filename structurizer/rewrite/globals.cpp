#include "rewrite/globals.h"

#include <algorithm>
#include <utility>

#include "rewrite/source_function.h"

namespace spvs::rewrite {

using spirv::Instruction;
using spv::Op;

namespace {

// OpCopyLogical came with this version. Up to and including it, any variable may have an explicit layout.
constexpr uint32_t kVersionWithCopyLogical = 0x10400;

bool IsAggregate(Op op) { return op == Op::OpTypeStruct || op == Op::OpTypeArray; }

std::span<const Id> MembersOf(Instruction aggregate) {
  return {aggregate.begin() + 2, aggregate.op() == Op::OpTypeArray ? 1 : aggregate.size() - 2};
}

}  // namespace

void Globals::Survey(const spirv::Module& module) {
  module_ = &module;
  classes_.Reset(module);
  decorations_.Reset(module);
  effects_.emplace(module);
  bound_ = module.bound();
  annotations_end_ = bool_ = uint_ = 0;
  may_name_labels_ = false;
  bool_constants_ = {};
  uint_constants_.assign(module.blocks().size() + 1, 0);
  declared_.clear();
  is_removed_.clear();
  added_declarations_.Truncate(0);

  for (const Instruction instruction : module.globals()) {
    const Op op = instruction.op();
    if (op == Op::OpConstant) {
      if (instruction[1] == uint_ && instruction[3] < uint_constants_.size())
        uint_constants_[instruction[3]] = instruction[2];
    } else if (op == Op::OpConstantTrue || op == Op::OpConstantFalse) {
      if (instruction[1] == bool_) bool_constants_[op == Op::OpConstantTrue] = instruction[2];
    } else if (op == Op::OpCapability) {
      classes_.NoteCapability(spv::Capability{instruction[1]});
    } else if (op == Op::OpExtInstImport) {
      const std::string name = instruction.StringAt(2);
      may_name_labels_ |=
          name.starts_with("NonSemantic.") && !name.starts_with("NonSemantic.Shader.DebugInfo");
    } else if (op == Op::OpMemoryModel) {
      classes_.NoteAddressing(spv::AddressingModel{instruction[1]});
    } else if (decorations_.Note(instruction)) {
      annotations_end_ = module.OffsetOf(instruction) + instruction.size();
    } else if (instruction.size() >= 2 &&
               module.DefinitionOf(instruction[1]).offset == module.OffsetOf(instruction)) {
      NoteType(instruction);
    }
  }
}

void Globals::NoteType(Instruction type) {
  classes_.NoteType(type);
  if (type.op() == Op::OpTypeBool && bool_ == 0) bool_ = type[1];
  if (type.op() == Op::OpTypeInt && type[2] == 32 && type[3] == 0 && uint_ == 0) uint_ = type[1];
}

// A module may declare a scalar or vector type only once.
Id Globals::FindOrDeclareType(Op op, spirv::WordList operands) {
  Key key{std::to_underlying(op)};
  std::ranges::copy(operands, key.begin() + 1);
  Id& id = declared_[key];
  if (id != 0) return id;
  for (const Instruction type : module_->globals()) {
    if (type.op() == op && std::equal(type.begin() + 2, type.end(), operands.begin(), operands.end()))
      return id = type[1];
  }
  added_declarations_.Emit(op, id = NewId(), spirv::Words(operands));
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
  SPVS_ASSERT(value != kNone);
  if (value >= uint_constants_.size()) uint_constants_.resize(value + 1);
  Id& id = uint_constants_[value];
  if (id == 0) {
    const Id type = Uint();
    added_declarations_.Emit(Op::OpConstant, type, id = NewId(), value);
  }
  return id;
}

Id Globals::Undefined(Id type) {
  // A variable pointer may be null, but not undefined.
  const Op op = classes_[type] == ValueClass::kPointer ? Op::OpConstantNull : Op::OpUndef;
  Id& id = declared_[{std::to_underlying(op), type}];
  if (id == 0) added_declarations_.Emit(op, type, id = NewId());
  return id;
}

// A module may repeat a pointer type, so its own need not be searched.
Id Globals::FunctionPointer(Id pointee) {
  Id& id = declared_[{std::to_underlying(Op::OpTypePointer), pointee}];
  if (id == 0)
    added_declarations_.Emit(Op::OpTypePointer, id = NewId(), spv::StorageClass::Function, pointee);
  return id;
}

std::pair<Id, Op> Globals::Widened(Id type) {
  SPVS_ASSERT(classes_[type] == ValueClass::kNarrowInteger || classes_[type] == ValueClass::kNarrowFloat);
  const Instruction narrow = DefinitionOf(*module_, type);
  const bool is_vector = narrow.op() == Op::OpTypeVector;
  const Instruction scalar = is_vector ? DefinitionOf(*module_, narrow[2]) : narrow;
  // OpUConvert may give only unsigned results.
  const bool is_float = scalar.op() == Op::OpTypeFloat;
  const bool is_signed = !is_float && scalar[3] != 0;
  Id wide = is_float ? FindOrDeclareType(Op::OpTypeFloat, {32}) : Uint();
  if (is_vector) wide = FindOrDeclareType(Op::OpTypeVector, {wide, narrow[3]});
  return {wide, is_float ? Op::OpFConvert : is_signed ? Op::OpSConvert : Op::OpUConvert};
}

// The answer for each struct and array is kept in declared_, under OpCopyLogical. Members are answered first.
Id Globals::WithoutLayout(Id type) {
  if (module_->version() < kVersionWithCopyLogical || !IsAggregate(module_->OpOf(type))) return type;
  const auto answer = [&](Id aggregate) -> Id& {
    return declared_[{std::to_underlying(Op::OpCopyLogical), aggregate}];
  };
  for (std::vector<Id> stack{type}; !stack.empty();) {
    const Id top = stack.back();
    const Instruction aggregate = DefinitionOf(*module_, top);
    const size_t height = stack.size();
    if (answer(top) == 0) {
      for (const Id member : MembersOf(aggregate)) {
        // In a valid module each member is declared earlier, which rules out cycles.
        if (IsAggregate(module_->OpOf(member)) && answer(member) == 0 &&
            module_->DefinitionOf(member).offset < module_->OffsetOf(aggregate)) {
          stack.push_back(member);
        }
      }
      if (stack.size() != height) continue;
      answer(top) = DeclareWithoutLayout(aggregate);
    }
    stack.pop_back();
  }
  return answer(type);
}

Id Globals::DeclareWithoutLayout(Instruction type) {
  std::vector<uint32_t> operands(type.begin() + 2, type.end());
  bool differs = decorations_.IsDecorated(type[1]);
  for (Id& member : std::span(operands).first(MembersOf(type).size())) {
    const auto found = declared_.find({std::to_underlying(Op::OpCopyLogical), member});
    if (found == declared_.end() || found->second == 0 || found->second == member) continue;
    member = found->second;
    differs = true;
  }
  if (!differs) return type[1];
  const Id id = NewId();
  added_declarations_.Emit(type.op(), id, spirv::Words(operands));
  return id;
}

void Globals::Remove(Id id) {
  is_removed_.resize(module_->id_count());
  is_removed_[id] = true;
}

void Globals::DefineAsUndefined(Id id) {
  SPVS_ASSERT(IsRemoved(id));
  if (!declared_.try_emplace({std::to_underlying(Op::OpNop), id}).second) return;
  // A label has no type, and not every type has an undefined value.
  const Id own_type = module_->TypeOf(id);
  const Id type = own_type != 0 && classes_[own_type] == ValueClass::kPlain ? own_type : Uint();
  added_declarations_.Emit(Op::OpUndef, type, id);
}

// Returns the offset at which to add decorations.
uint32_t Globals::EndOfAnnotations() const {
  if (annotations_end_ != 0) return annotations_end_;
  for (const Instruction instruction : module_->globals()) {
    const Op op = instruction.op();
    const bool defines_late_id = instruction.result() != 0 && op != Op::OpExtInstImport && op != Op::OpString;
    if (defines_late_id || op == Op::OpTypeForwardPointer || op == Op::OpLine || op == Op::OpNoLine)
      return module_->OffsetOf(instruction);
  }
  return module_->globals_end();
}

void Globals::WriteWithoutRemoved(uint32_t begin, uint32_t end, std::vector<uint32_t>& output) const {
  if (!has_removed()) {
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
  return module_->globals_end() + decorations_.added().size() + added_declarations_.size();
}

void Globals::Write(std::vector<uint32_t>& output) const {
  const auto append = [&](spirv::Words words) { output.insert(output.end(), words.begin(), words.end()); };
  append(module_->words().first(spirv::kHeaderWords));
  output[spirv::kBoundWord] = bound_;
  for (const spv::Capability capability : classes_.AddedCapabilities())
    append(std::array{spirv::FirstWord(Op::OpCapability, 2), std::to_underlying(capability)});
  const uint32_t split = decorations_.added().empty() ? spirv::kHeaderWords : EndOfAnnotations();
  WriteWithoutRemoved(spirv::kHeaderWords, split, output);
  append(decorations_.added());
  WriteWithoutRemoved(split, module_->globals_end(), output);
  append(added_declarations_.words());
}

}  // namespace spvs::rewrite
