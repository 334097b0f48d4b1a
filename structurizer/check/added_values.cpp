#include "check/added_values.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "check/cfg.h"

namespace spvs::check {

namespace {

using spirv::Module;
using spv::Capability;

constexpr Op kOpTypeUntypedPointerKHR{4417};  // Older headers lack it.

// What keeps a type out of phis and variables. A composite has the restrictions of its parts.
enum class Restriction : uint8_t { kFree, kLogicalPointer, kOpaque, kStorageOnly };

class TypeRestrictions {
 public:
  explicit TypeRestrictions(const Module& module) : of_type_(module.id_count()) {
    for (const Instruction instruction : module.globals()) {
      if (instruction.op() == Op::OpCapability) capabilities_.push_back(Capability{instruction[1]});
      if (instruction.op() == Op::OpMemoryModel) addressing_ = spv::AddressingModel{instruction[1]};
      if (const Id type = instruction.result()) of_type_[type] = Classify(instruction);
    }
  }

  Restriction operator[](Id type) const {
    return type < of_type_.size() ? of_type_[type] : Restriction::kFree;
  }

 private:
  bool Has(Capability capability) const { return std::ranges::count(capabilities_, capability) != 0; }

  Restriction Classify(Instruction type) const {
    switch (type.op()) {
      case Op::OpTypeInt:
        return StorageOnlyIf((type[2] == 8 && !Has(Capability::Int8)) ||
                             (type[2] == 16 && !Has(Capability::Int16)));
      case Op::OpTypeFloat:  // A further operand names another encoding, which has its own capability.
        return StorageOnlyIf(type[2] == 16 && type.size() == 3 && !Has(Capability::Float16));
      case Op::OpTypeImage:
      case Op::OpTypeSampler:
      case Op::OpTypeSampledImage:
      case Op::OpTypeAccelerationStructureKHR:
        return Restriction::kOpaque;
      case Op::OpTypePointer:
        return ClassifyPointer(spv::StorageClass{type[2]});
      case Op::OpTypeVector:
      case Op::OpTypeMatrix:
      case Op::OpTypeArray:
      case Op::OpTypeStruct: {
        Restriction worst = Restriction::kFree;
        type.ForEachIdOperand([&](uint32_t word) { worst = std::max(worst, (*this)[type[word]]); });
        return worst;
      }
      default:
        return type.op() == kOpTypeUntypedPointerKHR ? ClassifyPointer(spv::StorageClass{type[2]})
                                                     : Restriction::kFree;
    }
  }

  Restriction StorageOnlyIf(bool lacks_arithmetic) const {
    return lacks_arithmetic && Has(Capability::Shader) ? Restriction::kStorageOnly : Restriction::kFree;
  }

  Restriction ClassifyPointer(spv::StorageClass storage) const {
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

  std::vector<Capability> capabilities_;
  spv::AddressingModel addressing_ = spv::AddressingModel::Logical;
  std::vector<Restriction> of_type_;
};

const char* Describe(Restriction restriction) {
  if (restriction == Restriction::kLogicalPointer) return "a logical pointer";
  return restriction == Restriction::kOpaque ? "an image, sampler or acceleration structure"
                                             : "a storage-only 8- or 16-bit number";
}

bool IsIllTypedPhi(const Module& module, Instruction phi) {
  for (uint32_t word = 3; phi.op() == Op::OpPhi && word < phi.size(); word += 2) {
    if (module.TypeOf(phi[word]) != phi[1]) return true;
  }
  return false;
}

Status CheckVariablesComeFirst(const Module& module) {
  for (const spirv::Function& function : module.functions()) {
    bool allowed = true;
    for (uint32_t index = 0; index < function.block_count; ++index) {
      const spirv::Block& block = module.blocks(function)[index];
      for (const Instruction instruction : module.Between(block.phis_end, block.end)) {
        const Op op = instruction.op();
        if (IsVariable(op) && (!allowed || index != 0)) {
          return Cfg(module, function)
              .Violation(index, "variable ", module.Describe(instruction.result()),
                         " is not at the start of the first block");
        }
        allowed = allowed && (IsVariable(op) || op == Op::OpLine || op == Op::OpNoLine ||
                              !spirv::InfoOf(op).known() || module.IsDebugExtInst(instruction));
      }
    }
  }
  return {};
}

Status CheckAnnotations(const Module& input, const Module& output) {
  for (const Instruction annotation : output.globals()) {
    const Op op = annotation.op();
    const uint32_t end = op == Op::OpGroupDecorate              ? annotation.size()
                         : op == Op::OpName || IsDecoration(op) ? 2
                                                                : 1;
    for (uint32_t word = 1; word < end; ++word) {
      if (!Defines(input, annotation[word]) || Defines(output, annotation[word])) continue;
      return MakeError(ErrorCode::kCheckFailed, "an ", spirv::OpcodeName(op), " refers to the removed ",
                       input.Describe(annotation[word]));
    }
  }
  return {};
}

class AddedValueChecker {
 public:
  AddedValueChecker(const Module& input, const Module& output)
      : input_(input), output_(output), restrictions_(output), held_by_input_(output.id_count()) {
    for (const Instruction instruction : input.Between(input.globals_end(), input.words().size())) {
      const Id type = HeldType(input, instruction);
      if (type < held_by_input_.size()) held_by_input_[type] = true;
      if (IsIllTypedPhi(input, instruction)) input_is_well_typed_ = false;
    }
  }

  Status Run() const {
    for (const Instruction instruction : output_.globals()) {
      if (auto fault = FaultOf(instruction, kNone)) return MakeError(ErrorCode::kCheckFailed, *fault);
    }
    for (const spirv::Function& function : output_.functions()) {
      for (uint32_t index = 0; index < function.block_count; ++index) {
        const spirv::Block& block = output_.blocks(function)[index];
        for (const Instruction instruction : output_.Between(block.begin, block.end)) {
          const auto fault = FaultOf(instruction, function.first_block + index);
          if (fault) return Cfg(output_, function).Violation(index, *fault);
        }
      }
    }
    return {};
  }

 private:
  bool IsAdded(Id id) const { return !Defines(input_, id) && Defines(output_, id); }

  // The type of what an instruction chooses, makes up or keeps in memory; 0 for other instructions.
  static Id HeldType(const Module& module, Instruction instruction) {
    const Op op = instruction.op();
    if (op == Op::OpPhi || op == Op::OpSelect || op == Op::OpUndef) return instruction[1];
    const bool is_variable = op == Op::OpVariable && module.OpOf(instruction[1]) == Op::OpTypePointer;
    return is_variable ? Defining(module, instruction[1])[3] : 0;
  }

  // `block` is an index into the module's blocks.
  std::optional<std::string> FaultOf(Instruction instruction, uint32_t block) const {
    const auto subject = [&] {
      const std::string name = spirv::OpcodeName(instruction.op());
      return instruction.result() != 0 ? Concat(name, " ", output_.Describe(instruction.result())) : name;
    };
    const bool is_added = IsAdded(instruction.result());
    const Id type = is_added ? HeldType(output_, instruction) : 0;
    if (restrictions_[type] != Restriction::kFree && !held_by_input_[type]) {
      return Concat("the added ", subject(), " holds ", Describe(restrictions_[type]));
    }
    if (IsIllTypedPhi(output_, instruction)) {
      // What an ill-typed phi of the input holds has to be carried all the same.
      if (!input_is_well_typed_) return std::nullopt;
      return Concat(subject(), " has an input of another type");
    }
    std::optional<std::string> fault;
    instruction.ForEachIdOperand([&](uint32_t word) {
      const Id operand = instruction[word];
      if ((is_added || IsAdded(operand)) && block != kNone && MustShareBlock(operand) &&
          output_.DefinitionOf(operand).block != block) {
        fault =
            Concat(subject(), " uses the image or sampler ", output_.Describe(operand), " of another block");
      }
    });
    return fault;
  }

  bool MustShareBlock(Id value) const {
    const Op op = output_.OpOf(value);
    const Op type = output_.OpOf(output_.TypeOf(value));
    const bool is_image =
        type == Op::OpTypeImage || type == Op::OpTypeSampler || type == Op::OpTypeSampledImage;
    return is_image && (op == Op::OpSampledImage || op == Op::OpLoad) &&
           !held_by_input_[output_.TypeOf(value)];
  }

  const Module& input_;
  const Module& output_;
  const TypeRestrictions restrictions_;
  std::vector<bool> held_by_input_;  // The types that the input's own phis, selects and variables hold.
  bool input_is_well_typed_ = true;
};

}  // namespace

Status CheckAddedValues(const Module& input, const Module& output) {
  if (Status status = CheckVariablesComeFirst(output); !status && CheckVariablesComeFirst(input))
    return status;
  if (Status status = CheckAnnotations(input, output); !status) return status;
  return AddedValueChecker(input, output).Run();
}

}  // namespace spvs::check
