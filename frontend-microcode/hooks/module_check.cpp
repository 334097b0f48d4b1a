#include "hooks/module_check.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/message.h"

namespace spvs::xenos {
namespace {

using spirv::Instruction;
using Storage = spv::StorageClass;

bool IsBetween(Op op, Op first, Op last) { return op >= first && op <= last; }

bool IsGlslImport(Instruction import) {
  constexpr std::array kName{0x4C534C47U, 0x6474732EU, 0x3035342EU, 0U};  // "GLSL.std.450"
  return std::ranges::equal(std::span(import.begin() + 2, import.end()), kName);
}

class Types {
 public:
  explicit Types(const spirv::Module& module) : module_(module) {}

  // Word `index` of the type's definition, or 0 unless that is an `op`.
  uint32_t Operand(Id type, Op op, uint32_t index) const {
    const Instruction definition = Defining(type);
    return definition.op() == op && index < definition.size() ? definition[index] : 0;
  }
  Id Pointee(Id type) const { return Operand(type, Op::OpTypePointer, 3); }
  bool IsVector(Id type) const { return Defining(type).op() == Op::OpTypeVector; }
  Id ComponentOf(Id type) const { return IsVector(type) ? Defining(type)[2] : type; }
  uint32_t Width(Id type) const { return IsVector(type) ? Defining(type)[3] : 1; }
  Op Kind(Id type) const { return Defining(ComponentOf(type)).op(); }

 private:
  // An OpNop stands in for a definition that is missing.
  Instruction Defining(Id id) const {
    static constexpr std::array kNop{spirv::FirstWord(Op::OpNop, 1), 0U, 0U, 0U};
    const uint32_t offset = module_.DefinitionOf(id).offset;
    return offset != 0 ? module_.At(offset) : Instruction(kNop.data());
  }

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

// The rule for each opcode, or null. Every instruction of a module asks, so a search would be too slow.
constexpr auto kElementwiseByOpcode = [] {
  std::array<const Elementwise*, std::to_underlying(std::end(kElementwise)[-1].last) + 1> rules{};
  for (const Elementwise& rule : kElementwise)
    std::fill(rules.begin() + std::to_underlying(rule.first),
              rules.begin() + std::to_underlying(rule.last) + 1, &rule);
  return rules;
}();

// The reader has made sure that each instruction has its required operands.
class TypeChecker {
 public:
  TypeChecker(const spirv::Module& module, Instruction instruction)
      : module_(module), types_(module), instruction_(instruction) {}

  bool Passes() const {
    const size_t opcode = std::to_underlying(instruction_.op());
    if (opcode < kElementwiseByOpcode.size() && kElementwiseByOpcode[opcode] != nullptr)
      return Follows(*kElementwiseByOpcode[opcode]);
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
      if (type == result() && rule.operand_kind == rule.result_kind) continue;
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
    if (!IsGlslImport(module_.At(module_.DefinitionOf(instruction_[3]).offset))) return true;
    using Math = spv::GlslStd450;
    const Math function{instruction_[4]};
    if (function > Math::InverseSqrt && (function < Math::FMin || function > Math::Fma) &&
        function != Math::NMin && function != Math::NMax && function != Math::NClamp) {
      return true;
    }
    return instruction_.size() > 5 &&
           std::all_of(instruction_.begin() + 5, instruction_.end(), [&](Id operand) {
             const Id type = module_.TypeOf(operand);
             return type == result() || (types_.Kind(type) == types_.Kind(result()) &&
                                         types_.Width(type) == types_.Width(result()));
           });
  }

  const spirv::Module& module_;
  Types types_;
  Instruction instruction_;
};

// What the decorations say of a variable, or of a member of a struct.
struct Placing {
  std::optional<uint32_t> location;
  std::optional<spv::BuiltIn> built_in;
  uint32_t component = 0;
  uint32_t blend_source = 0;
  bool is_patch = false;
  bool is_per_vertex = false;
};

class VariableChecker {
 public:
  explicit VariableChecker(const spirv::Module& module) : module_(module), types_(module) {}

  // A module has its entry point and its decorations before its variables, so one pass is enough.
  Status Run() {
    for (const Instruction global : module_.globals()) {
      if (global.op() == Op::OpEntryPoint) model_ = spv::ExecutionModel{global[1]};
      if (global.op() == Op::OpDecorate) Note(global, 2, placings_[{global[1], kWhole}]);
      if (global.op() == Op::OpMemberDecorate) Note(global, 3, placings_[{global[1], global[2]}]);
      if (global.op() != Op::OpVariable) continue;
      if (Status status = CheckVariable(global); !status) return status;
    }
    return {};
  }

 private:
  static constexpr uint32_t kWhole = UINT32_MAX;
  // This is far more than any device has room for. It also ends the walk of a type that contains itself.
  static constexpr uint64_t kMaxParts = 16384;

  struct Part {
    Id type;
    Placing placing;
  };

  template <typename... Parts>
  static Error Fault(const Parts&... parts) {
    return MakeError(ErrorCode::kMalformed, parts...);
  }

  static const char* Plural(Storage storage) { return storage == Storage::Input ? "inputs" : "outputs"; }

  static void Note(Instruction annotation, uint32_t word, Placing& placing) {
    const spv::Decoration decoration{annotation[word]};
    const uint32_t value = word + 1 < annotation.size() ? annotation[word + 1] : 0;
    if (decoration == spv::Decoration::Location) placing.location = value;
    if (decoration == spv::Decoration::BuiltIn) placing.built_in = spv::BuiltIn{value};
    if (decoration == spv::Decoration::Component) placing.component = value;
    if (decoration == spv::Decoration::Index) placing.blend_source = value;
    placing.is_patch |= decoration == spv::Decoration::Patch;
    placing.is_per_vertex |= decoration == spv::Decoration::PerVertexKHR;
  }

  static bool NeedsTessellation(const Placing& placing) {
    using enum spv::BuiltIn;
    return placing.is_patch || std::ranges::contains(std::array{TessCoord, TessLevelOuter, TessLevelInner,
                                                                PatchVertices, PrimitiveId},
                                                     placing.built_in);
  }

  Status CheckVariable(Instruction variable) {
    const Storage storage{variable[3]};
    if (storage == Storage::PushConstant && std::exchange(has_push_constants_, true))
      return Fault("there are two blocks of push constants");
    if (storage != Storage::Input && storage != Storage::Output) return {};

    Part whole{types_.Pointee(variable[1]), placings_[{variable[2], kWhole}]};
    const Placing& placing = whole.placing;
    if (model_ == spv::ExecutionModel::Vertex && NeedsTessellation(placing))
      return Fault("it reads an input of tessellation, and the shader is not tessellated");
    if (placing.built_in) {
      if (built_ins_.emplace(storage, *placing.built_in).second) return {};
      return Fault("two ", Plural(storage), " are built-in ", std::to_underlying(*placing.built_in));
    }
    // An array with an element for each vertex takes only the locations of one element.
    const bool is_of_control_points = model_ == spv::ExecutionModel::TessellationEvaluation &&
                                      storage == Storage::Input && !placing.is_patch;
    if (is_of_control_points || placing.is_per_vertex) {
      const Id element = types_.Operand(whole.type, Op::OpTypeArray, 2);
      if (element == 0 && is_of_control_points)
        return Fault("it reads an attribute, and a tessellated shader has none");
      if (element != 0) whole.type = element;
    }
    return TakeLocations(storage, whole);
  }

  Status TakeLocations(Storage storage, const Part& whole) {
    std::optional<uint32_t> location;
    for (std::vector<Part> pending{whole}; !pending.empty();) {
      const auto [type, placing] = pending.back();
      pending.pop_back();
      if (placing.built_in) continue;
      if (placing.location) location = placing.location;
      const uint64_t count = PartCount(type);
      parts_ += count;
      if (parts_ > kMaxParts) return Fault("its ", Plural(storage), " are too large");
      if (IsBetween(module_.OpOf(type), Op::OpTypeInt, Op::OpTypeVector)) {
        if (!location) return Fault("one of its ", Plural(storage), " has no location");
        const uint64_t end = placing.component + count;
        for (uint64_t word = placing.component; word < end; ++word) {
          const uint64_t at = *location + word / 4;
          if (!taken_.insert({std::to_underlying(storage), whole.placing.blend_source, at, word % 4}).second)
            return Fault("two ", Plural(storage), " are at location ", at);
        }
        *location += static_cast<uint32_t>((end + 3) / 4);
        continue;
      }
      for (auto index = static_cast<uint32_t>(count); index-- > 0;)
        pending.push_back(PartOf(type, index, placing.component));
    }
    return {};
  }

  // How many members, elements or columns a type has. A scalar or a vector counts its 32-bit components.
  uint64_t PartCount(Id type) const {
    switch (const Op op = module_.OpOf(type)) {
      case Op::OpTypeStruct:
        return module_.At(module_.DefinitionOf(type).offset).size() - 2;
      case Op::OpTypeMatrix:
        return types_.Operand(type, op, 3);
      case Op::OpTypeArray:
        // A length that specialization can change is sure to cover only the first element.
        return std::max(types_.Operand(types_.Operand(type, op, 3), Op::OpConstant, 3), 1U);
      case Op::OpTypeInt:
      case Op::OpTypeFloat:
      case Op::OpTypeVector:
        return uint64_t{types_.Width(type)} *
               (types_.Operand(types_.ComponentOf(type), types_.Kind(type), 2) == 64 ? 2 : 1);
      default:
        return 0;
    }
  }

  Part PartOf(Id type, uint32_t index, uint32_t component) {
    const Op op = module_.OpOf(type);
    if (op == Op::OpTypeStruct) return {types_.Operand(type, op, 2 + index), placings_[{type, index}]};
    return {types_.Operand(type, op, 2), {.component = component}};
  }

  const spirv::Module& module_;
  Types types_;
  spv::ExecutionModel model_{};
  std::map<std::pair<Id, uint32_t>, Placing> placings_;
  std::set<std::pair<Storage, spv::BuiltIn>> built_ins_;
  std::set<std::array<uint64_t, 4>> taken_;  // Storage class, blend source, location and component.
  uint64_t parts_ = 0;
  bool has_push_constants_ = false;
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

Status CheckVariables(const spirv::Module& module) { return VariableChecker(module).Run(); }

Status CheckExecutionModes(const spirv::Module& module) {
  uint32_t depth_modes = 0;
  for (const Instruction global : module.globals()) {
    if (global.op() != Op::OpExecutionMode) continue;
    using enum spv::ExecutionMode;
    depth_modes += std::ranges::contains(std::array{DepthGreater, DepthLess, DepthUnchanged},
                                         spv::ExecutionMode{global[2]});
  }
  if (depth_modes <= 1) return {};
  return Error{ErrorCode::kMalformed, "the layout of gl_FragDepth contradicts the key's depth"};
}

}  // namespace spvs::xenos
