#include "hooks/module_check.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/message.h"

namespace spvs::xenos {
namespace {

using spirv::Instruction;
using Storage = spv::StorageClass;

bool IsBetween(Op op, Op first, Op last) { return op >= first && op <= last; }

class Types {
 public:
  explicit Types(const spirv::Module& module) : module_(module) {}

  // Word `index` of the type's definition, or 0 unless that is an `op`.
  uint32_t Operand(Id type, Op op, uint32_t index) const {
    if (module_.OpOf(type) != op) return 0;
    const Instruction definition = module_.At(module_.DefinitionOf(type).offset);
    return index < definition.size() ? definition[index] : 0;
  }
  Id Pointee(Id type) const { return Operand(type, Op::OpTypePointer, 3); }
  bool IsVector(Id type) const { return module_.OpOf(type) == Op::OpTypeVector; }
  Id ComponentOf(Id type) const { return IsVector(type) ? Operand(type, Op::OpTypeVector, 2) : type; }
  uint32_t Width(Id type) const { return IsVector(type) ? Operand(type, Op::OpTypeVector, 3) : 1; }
  Op Kind(Id type) const { return module_.OpOf(ComponentOf(type)); }

 private:
  const spirv::Module& module_;
};

// An operation on each component: all its operands are of one kind, and as wide as the result.
struct Elementwise {
  Op first;
  Op last;
  uint32_t operand_count;
  Op operand_kind;
  Op result_kind;
};

constexpr Op kFloats = Op::OpTypeFloat, kIntegers = Op::OpTypeInt, kBools = Op::OpTypeBool;
constexpr Elementwise kElementwise[] = {
    {Op::OpConvertFToU, Op::OpConvertFToS, 1, kFloats, kIntegers},
    {Op::OpConvertSToF, Op::OpConvertUToF, 1, kIntegers, kFloats},
    {Op::OpSNegate, Op::OpSNegate, 1, kIntegers, kIntegers},
    {Op::OpFNegate, Op::OpFNegate, 1, kFloats, kFloats},
    {Op::OpIAdd, Op::OpIAdd, 2, kIntegers, kIntegers},
    {Op::OpFAdd, Op::OpFAdd, 2, kFloats, kFloats},
    {Op::OpISub, Op::OpISub, 2, kIntegers, kIntegers},
    {Op::OpFSub, Op::OpFSub, 2, kFloats, kFloats},
    {Op::OpIMul, Op::OpIMul, 2, kIntegers, kIntegers},
    {Op::OpFMul, Op::OpFMul, 2, kFloats, kFloats},
    {Op::OpUDiv, Op::OpSDiv, 2, kIntegers, kIntegers},
    {Op::OpFDiv, Op::OpFDiv, 2, kFloats, kFloats},
    {Op::OpUMod, Op::OpSMod, 2, kIntegers, kIntegers},
    {Op::OpFRem, Op::OpFMod, 2, kFloats, kFloats},
    {Op::OpIsNan, Op::OpIsInf, 1, kFloats, kBools},
    {Op::OpLogicalEqual, Op::OpLogicalAnd, 2, kBools, kBools},
    {Op::OpLogicalNot, Op::OpLogicalNot, 1, kBools, kBools},
    {Op::OpIEqual, Op::OpSLessThanEqual, 2, kIntegers, kBools},
    {Op::OpFOrdEqual, Op::OpFUnordGreaterThanEqual, 2, kFloats, kBools},
    {Op::OpShiftRightLogical, Op::OpBitwiseAnd, 2, kIntegers, kIntegers},
    {Op::OpNot, Op::OpNot, 1, kIntegers, kIntegers},
    {Op::OpDPdx, Op::OpFwidthCoarse, 1, kFloats, kFloats},
};

// The reader has made sure that each instruction has its required operands.
class TypeChecker {
 public:
  TypeChecker(const spirv::Module& module, Instruction instruction)
      : module_(module), types_(module), instruction_(instruction) {}

  bool Passes() const {
    for (const Elementwise& rule : kElementwise) {
      if (IsBetween(instruction_.op(), rule.first, rule.last)) return Follows(rule);
    }
    switch (instruction_.op()) {
      case Op::OpLoad:
        return PointsTo(TypeAt(3), result());
      case Op::OpStore:
        return PointsTo(TypeAt(1), TypeAt(2));
      case Op::OpBranchConditional:
        return module_.OpOf(TypeAt(1)) == kBools;
      case Op::OpSelect:
        return types_.Kind(TypeAt(3)) == kBools && TypeAt(4) == result() && TypeAt(5) == result() &&
               (types_.Width(TypeAt(3)) == types_.Width(result()) ||
                (!types_.IsVector(TypeAt(3)) && module_.version() >= 0x10400));
      case Op::OpVectorTimesScalar:
        return types_.IsVector(result()) && TypeAt(3) == result() &&
               TypeAt(4) == types_.ComponentOf(result());
      case Op::OpDot:
        return types_.IsVector(TypeAt(3)) && TypeAt(4) == TypeAt(3) &&
               types_.ComponentOf(TypeAt(3)) == result();
      case Op::OpVectorShuffle:
        return IsRightShuffle();
      case Op::OpCompositeConstruct:
      case Op::OpConstantComposite:
        return !types_.IsVector(result()) || FillsVector();
      case Op::OpCompositeExtract:
        return IsRightPart(TypeAt(3), 4, result());
      case Op::OpCompositeInsert:
        return TypeAt(4) == result() && IsRightPart(result(), 5, TypeAt(3));
      case Op::OpConstant:
        return (module_.OpOf(result()) == kFloats || module_.OpOf(result()) == kIntegers) &&
               instruction_.size() == 3 + (types_.Operand(result(), module_.OpOf(result()), 2) + 31) / 32;
      case Op::OpExtInst:
        return IsRightMath();
      default:
        return true;
    }
  }

 private:
  Id result() const { return instruction_[1]; }
  Id TypeAt(uint32_t word) const { return module_.TypeOf(instruction_[word]); }

  bool PointsTo(Id pointer, Id type) const {
    return module_.OpOf(pointer) == Op::OpTypeUntypedPointerKHR ||
           (type != 0 && types_.Pointee(pointer) == type);
  }

  bool Follows(const Elementwise& rule) const {
    if (instruction_.size() != 3 + rule.operand_count || types_.Kind(result()) != rule.result_kind)
      return false;
    for (uint32_t word = 3; word < instruction_.size(); ++word) {
      const Id type = TypeAt(word);
      if (types_.Kind(type) != rule.operand_kind || types_.Width(type) != types_.Width(result()))
        return false;
    }
    return true;
  }

  bool IsRightShuffle() const {
    const auto is_source = [&](Id type) {
      return types_.IsVector(type) && types_.ComponentOf(type) == types_.ComponentOf(result());
    };
    const uint32_t count = types_.Width(TypeAt(3)) + types_.Width(TypeAt(4));
    return is_source(TypeAt(3)) && is_source(TypeAt(4)) &&
           instruction_.size() == 5 + types_.Width(result()) &&
           std::all_of(instruction_.begin() + 5, instruction_.end(),
                       [&](uint32_t lane) { return lane < count || lane == UINT32_MAX; });
  }

  bool FillsVector() const {
    uint32_t count = 0;
    for (uint32_t word = 3; word < instruction_.size(); ++word) {
      if (types_.ComponentOf(TypeAt(word)) != types_.ComponentOf(result())) return false;
      count += types_.Width(TypeAt(word));
    }
    return count == types_.Width(result());
  }

  // Only vectors and scalars are judged, and the latter have no parts.
  bool IsRightPart(Id whole, uint32_t index_word, Id part) const {
    if (!types_.IsVector(whole)) return !IsBetween(module_.OpOf(whole), Op::OpTypeVoid, Op::OpTypeFloat);
    return instruction_.size() == index_word + 1 && instruction_[index_word] < types_.Width(whole) &&
           part == types_.ComponentOf(whole);
  }

  // The operands of most of GLSL's functions are as wide as their result.
  bool IsRightMath() const {
    if (module_.OpOf(instruction_[3]) != Op::OpExtInstImport) return false;
    if (module_.At(module_.DefinitionOf(instruction_[3]).offset).StringAt(2) != "GLSL.std.450") return true;
    using Math = spv::GlslStd450;
    const Math function{instruction_[4]};
    if (function > Math::InverseSqrt && (function < Math::FMin || function > Math::Fma) &&
        function != Math::NMin && function != Math::NMax && function != Math::NClamp) {
      return true;
    }
    return instruction_.size() > 5 &&
           std::all_of(instruction_.begin() + 5, instruction_.end(), [&](Id operand) {
             const Id type = module_.TypeOf(operand);
             return types_.Kind(type) == types_.Kind(result()) &&
                    types_.Width(type) == types_.Width(result());
           });
  }

  const spirv::Module& module_;
  Types types_;
  Instruction instruction_;
};

template <typename... Parts>
Error Mistake(const spirv::Module& module, Instruction instruction, const Parts&... parts) {
  const std::string result = instruction.result() != 0 ? module.Describe(instruction.result()) + " = " : "";
  return MakeError(ErrorCode::kMalformed, result, spirv::OpcodeName(instruction.op()), parts...);
}

}  // namespace

bool HasShape(const spirv::Module& module, Id type, Shape shape) {
  const Types types(module);
  const Id component = types.ComponentOf(type);
  if (types.Width(type) != shape.width) return false;
  if (shape.scalar == Scalar::kBool) return types.Kind(type) == kBools;
  if (shape.scalar == Scalar::kFloat) return types.Operand(component, kFloats, 2) == 32;
  return types.Operand(component, kIntegers, 2) == 32 && types.Operand(component, kIntegers, 3) == 0;
}

std::string GlslNameOf(Shape type) {
  const auto scalar = static_cast<size_t>(type.scalar);
  if (type.width == 1) return std::array{"float", "uint", "bool"}[scalar];
  return Concat(std::array{"vec", "uvec", "bvec"}[scalar], +type.width);
}

Status CheckOperands(const spirv::Module& module) {
  for (const Instruction instruction : module.Between(spirv::kHeaderWords, module.words().size())) {
    const spirv::OpcodeInfo info = spirv::InfoOf(instruction.op());
    if (!info.known()) return Mistake(module, instruction, " is unknown");
    std::optional<Id> undefined;
    const auto check = [&](uint32_t word) {
      if (module.DefinitionOf(instruction[word]).offset == 0) undefined = instruction[word];
    };
    if (info.has_type()) check(1);
    module.ForEachIdOperand(instruction, check);
    if (undefined) return Mistake(module, instruction, " uses %", *undefined, ", which nothing defines");
    if (info.has_type() && spirv::InfoOf(module.OpOf(instruction[1])).has_type())
      return Mistake(module, instruction, " has a value where its type belongs");
    if (!TypeChecker(module, instruction).Passes())
      return Mistake(module, instruction, " has operands of the wrong type or number");
  }
  return {};
}

Status CheckVariables(const spirv::Module& module) {
  const auto storage_of = [&](Id id) {
    return module.OpOf(id) == Op::OpVariable ? Storage{module.At(module.DefinitionOf(id).offset)[3]}
                                             : Storage::Function;
  };
  // Variables that say which components or which blend source they are may share a location.
  std::vector<Id> sharers;
  for (const Instruction annotation : module.globals()) {
    if (annotation.op() != Op::OpDecorate) continue;
    const spv::Decoration decoration{annotation[2]};
    if (decoration == spv::Decoration::Component || decoration == spv::Decoration::Index)
      sharers.push_back(annotation[1]);
  }

  std::vector<std::array<uint32_t, 3>> taken;
  uint32_t push_constant_blocks = 0;
  for (const Instruction instruction : module.globals()) {
    if (instruction.op() == Op::OpVariable && Storage{instruction[3]} == Storage::PushConstant &&
        ++push_constant_blocks > 1) {
      return Error{ErrorCode::kMalformed, "there are two blocks of push constants"};
    }
    if (instruction.op() != Op::OpDecorate || instruction.size() != 4) continue;
    const spv::Decoration decoration{instruction[2]};
    const Storage storage = storage_of(instruction[1]);
    if ((decoration != spv::Decoration::Location && decoration != spv::Decoration::BuiltIn) ||
        (storage != Storage::Input && storage != Storage::Output) ||
        std::ranges::contains(sharers, instruction[1])) {
      continue;
    }
    const std::array place{static_cast<uint32_t>(storage), instruction[2], instruction[3]};
    if (std::ranges::contains(taken, place)) {
      return MakeError(ErrorCode::kMalformed, "two ", storage == Storage::Input ? "inputs" : "outputs",
                       decoration == spv::Decoration::Location ? " are at location " : " are built-in ",
                       instruction[3]);
    }
    taken.push_back(place);
  }
  return {};
}

}  // namespace spvs::xenos
