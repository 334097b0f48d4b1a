#include "check/added_values.h"

#include <optional>
#include <vector>

#include "check/cfg.h"
#include "check/decorations.h"
#include "check/type_rules.h"

namespace spvs::check {

namespace {

using spirv::Module;

// From this version on, Vulkan forbids an explicit layout in a Function variable.
constexpr uint32_t kVersionWithoutLocalLayouts = 0x10500;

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
      : input_(input),
        output_(output),
        types_(output),
        decorations_(output),
        held_by_input_(output.id_count()) {
    for (const Instruction instruction : input.globals()) {
      const bool is_private = instruction.op() == Op::OpVariable &&
                              spv::StorageClass{instruction[3]} == spv::StorageClass::Private;
      if (is_private) NoteHeld(HeldType(input, instruction));
    }
    for (const Instruction instruction : input.Between(input.globals_end(), input.words().size())) {
      NoteHeld(HeldType(input, instruction));
      if (IsIllTypedPhi(input, instruction)) input_is_well_typed_ = false;
    }
  }

  Status Run() const {
    for (const Instruction instruction : output_.globals()) {
      const auto fault = FaultOf(instruction, kNone);
      if (!fault) continue;
      // Only an annotation's target and debug information may name what a function defines.
      const bool is_ours = IsAdded(instruction.result()) || spirv::IsExtInst(instruction.op());
      if (is_ours) return MakeError(ErrorCode::kCheckFailed, *fault);
      return MakeError(ErrorCode::kMalformed,
                       "in the input, a declaration uses an id of a function: ", *fault);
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

  void NoteHeld(Id type) {
    if (type < held_by_input_.size()) held_by_input_[type] = true;
  }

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
    if (types_.RestrictionOf(type) != Restriction::kFree && !held_by_input_[type]) {
      return Concat("the added ", subject(), " holds ", Describe(types_.RestrictionOf(type)));
    }
    if (is_added && instruction.op() == Op::OpVariable) {
      if (const char* fault = FaultOfVariable(instruction.result(), type))
        return Concat("the added ", subject(), fault);
    }
    if (IsIllTypedPhi(output_, instruction)) {
      // What an ill-typed phi of the input holds has to be carried all the same.
      if (!input_is_well_typed_) return std::nullopt;
      return Concat(subject(), " has an input of another type");
    }
    std::optional<std::string> fault;
    output_.ForEachIdOperand(instruction, [&](uint32_t word) {
      const Id operand = instruction[word];
      if (Defines(input_, operand) && !Defines(output_, operand)) {
        fault = Concat(subject(), " refers to the removed ", input_.Describe(operand));
      } else if (block != kNone && (is_added || IsAdded(operand) || WritesAddedVariable(instruction))) {
        if (const char* rule = FaultOfUse(instruction, word, block))
          fault = Concat(subject(), " uses ", output_.Describe(operand), rule);
      }
    });
    return fault;
  }

  bool WritesAddedVariable(Instruction instruction) const {
    return instruction.op() == Op::OpStore && IsAdded(instruction[1]) &&
           IsVariable(output_.OpOf(instruction[1]));
  }

  // Each of these returns the end of a message, or null.
  const char* FaultOfVariable(Id variable, Id type) const {
    if (types_.HasExplicitLayout(type) && output_.version() >= kVersionWithoutLocalLayouts)
      return " holds a type with an explicit layout";
    if (types_.IsAddress(type) && !decorations_.Has(variable, spv::Decoration::AliasedPointer))
      return " holds a buffer address, but lacks AliasedPointer";
    return nullptr;
  }

  const char* FaultOfUse(Instruction user, uint32_t word, uint32_t block) const {
    const Id operand = user[word];
    const Op op = user.op(), source = output_.OpOf(operand);
    if (MustShareBlock(operand) && output_.DefinitionOf(operand).block != block)
      return ", an image or sampler of another block";
    // The rest bind only the instructions that pass a value on. Any other use is one that the input has too.
    if (op != Op::OpPhi && !(WritesAddedVariable(user) && word == 2)) return nullptr;
    if (source == Op::OpRawAccessChainNV)
      return ", a raw access chain, which only loads and stores may go through";
    if (source == Op::OpFConvert && types_.Has(spv::Capability::Shader) &&
        decorations_.Has(operand, spv::Decoration::FPRoundingMode) && IsHalf(output_.TypeOf(operand))) {
      return ", which has FPRoundingMode and so may only be stored to a buffer or an output";
    }
    return nullptr;
  }

  bool IsHalf(Id type) const {
    if (output_.OpOf(type) == Op::OpTypeVector) type = Defining(output_, type)[2];
    return output_.OpOf(type) == Op::OpTypeFloat && Defining(output_, type)[2] == 16;
  }

  bool MustShareBlock(Id value) const {
    const Op op = output_.OpOf(value);
    const Op type = output_.OpOf(output_.TypeOf(value));
    if (types_.RestrictionOf(output_.TypeOf(value)) != Restriction::kOpaque) return false;
    const bool is_image =
        type == Op::OpTypeImage || type == Op::OpTypeSampler || type == Op::OpTypeSampledImage;
    return is_image && (op == Op::OpSampledImage || op == Op::OpLoad) &&
           !held_by_input_[output_.TypeOf(value)];
  }

  const Module& input_;
  const Module& output_;
  const TypeRules types_;
  const Decorations decorations_;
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
