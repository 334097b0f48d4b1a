#include "check/type_rules.h"

#include <algorithm>
#include <array>

namespace spvs::check {

using spv::Capability;

namespace {

bool IsLayout(uint32_t decoration) {
  using enum spv::Decoration;
  return std::ranges::contains(
      std::array{Offset, OffsetIdEXT, ArrayStride, ArrayStrideIdEXT, MatrixStride, Block, BufferBlock},
      spv::Decoration{decoration});
}

}  // namespace

const char* Describe(Restriction restriction) {
  if (restriction == Restriction::kLogicalPointer) return "a logical pointer";
  return restriction == Restriction::kOpaque ? "an image, sampler or acceleration structure"
                                             : "a storage-only 8- or 16-bit number";
}

TypeRules::TypeRules(const spirv::Module& module) : facts_(module.id_count()) {
  for (const Instruction instruction : module.globals()) {
    if (instruction.op() == Op::OpCapability) capabilities_.push_back(Capability{instruction[1]});
    if (instruction.op() == Op::OpMemoryModel) addressing_ = spv::AddressingModel{instruction[1]};
    if (instruction.result() != 0) {
      NoteType(module, instruction);
    } else {
      NoteLayout(instruction);
    }
  }
}

bool TypeRules::Has(Capability capability) const { return std::ranges::contains(capabilities_, capability); }

void TypeRules::NoteLayout(Instruction annotation) {
  const auto mark = [&](Id type) {
    if (type < facts_.size()) facts_[type].has_explicit_layout = true;
  };
  const Op op = annotation.op();
  if (IsDecoration(op) && IsLayout(annotation[2])) mark(annotation[1]);
  if ((op == Op::OpMemberDecorate || op == Op::OpMemberDecorateIdEXT) && IsLayout(annotation[3]))
    mark(annotation[1]);
  if ((op == Op::OpGroupDecorate || op == Op::OpGroupMemberDecorate) && HasExplicitLayout(annotation[1])) {
    for (uint32_t word = 2; word < annotation.size(); word += op == Op::OpGroupDecorate ? 1 : 2)
      mark(annotation[word]);
  }
}

void TypeRules::NoteType(const spirv::Module& module, Instruction type) {
  Facts& facts = facts_[type.result()];
  switch (type.op()) {
    case Op::OpTypeInt:
      facts.restriction = StorageOnlyIf((type[2] == 8 && !Has(Capability::Int8)) ||
                                        (type[2] == 16 && !Has(Capability::Int16)));
      break;
    case Op::OpTypeFloat:  // A further operand names another encoding, which has its own capability.
      facts.restriction = StorageOnlyIf(type[2] == 16 && type.size() == 3 && !Has(Capability::Float16));
      break;
    case Op::OpTypeImage:
    case Op::OpTypeSampler:
      if (!Has(Capability::Kernel)) facts.restriction = Restriction::kOpaque;
      break;
    case Op::OpTypeSampledImage:
    case Op::OpTypeAccelerationStructureKHR:
    case Op::OpTypeBufferEXT:
    case Op::OpTypeTensorARM:
      facts.restriction = Restriction::kOpaque;
      break;
    case Op::OpTypePointer:
    case Op::OpTypeUntypedPointerKHR:
      // A pointer's stride describes what it points to.
      facts = {.restriction = RestrictionOfPointer(spv::StorageClass{type[2]}),
               .is_address = spv::StorageClass{type[2]} == spv::StorageClass::PhysicalStorageBuffer};
      break;
    case Op::OpTypeArray:
      facts.is_address = IsAddress(type[2]);
      [[fallthrough]];
    case Op::OpTypeVector:
    case Op::OpTypeMatrix:
    case Op::OpTypeStruct:
      module.ForEachIdOperand(type, [&](uint32_t word) {
        facts.restriction = std::max(facts.restriction, RestrictionOf(type[word]));
        facts.has_explicit_layout |= HasExplicitLayout(type[word]);
      });
      break;
    default:
      break;
  }
}

Restriction TypeRules::StorageOnlyIf(bool lacks_arithmetic) const {
  return lacks_arithmetic && Has(Capability::Shader) ? Restriction::kStorageOnly : Restriction::kFree;
}

Restriction TypeRules::RestrictionOfPointer(spv::StorageClass storage) const {
  if (addressing_ == spv::AddressingModel::Physical32 || addressing_ == spv::AddressingModel::Physical64 ||
      storage == spv::StorageClass::PhysicalStorageBuffer) {
    return Restriction::kFree;
  }
  const bool all = Has(Capability::VariablePointers);
  const bool excused = (storage == spv::StorageClass::Workgroup && all) ||
                       (storage == spv::StorageClass::StorageBuffer &&
                        (all || Has(Capability::VariablePointersStorageBuffer)));
  return excused ? Restriction::kFree : Restriction::kLogicalPointer;
}

}  // namespace spvs::check
