// The module being written, and typed values in it.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include "lower/names.h"
#include "spirv/builder.h"
// GCC says that RegisterSet::kFloat shadows the kFloat below, unless it is declared first.
#include "spv_structurize/xenos.h"

namespace spvs::xenos {

using spirv::Id;
using Op = spv::Op;

// There is no signed type: the few signed operations are asked for by name.
enum class Scalar : uint8_t { kFloat, kUint, kBool };

struct Shape {
  Scalar scalar = Scalar::kFloat;
  uint8_t width = 1;

  constexpr Shape As(Scalar other) const { return {other, width}; }
};

constexpr Shape Floats(uint32_t width) { return {Scalar::kFloat, static_cast<uint8_t>(width)}; }
constexpr Shape Uints(uint32_t width) { return {Scalar::kUint, static_cast<uint8_t>(width)}; }
inline constexpr Shape kFloat = Floats(1), kVec4 = Floats(4), kUint = Uints(1), kBool{Scalar::kBool};

class Module;

// A scalar or a vector. expression.h has the arithmetic.
struct Expr {
  Module* module = nullptr;
  Id id = 0;  // 0 for no value.
  Shape type;

  uint32_t width() const { return type.width; }
  Expr operator[](uint32_t lane) const;
};

// Keeps its memory across Begin.
class Module : public spirv::Builder {
 public:
  static constexpr size_t kMaxParameters = 6;
  using Parameters = std::array<Expr, kMaxParameters>;

  void Begin(uint32_t version);
  // Ends the entry point's function too.
  void End(spv::ExecutionModel model, std::vector<uint32_t>& words);

  uint32_t version() const { return version_; }
  Id entry_point() const { return entry_point_; }
  uint32_t function_count() const { return function_count_; }
  // How often If was called, and whether there is any branch besides those.
  uint32_t selection_count() const { return selection_count_; }
  bool has_other_branches() const { return has_other_branches_; }

  // Says what an id stands for, and returns it. Notes are kept only from KeepNotes to the next Begin.
  Id Note(Id id, Named kind, uint32_t number = 0) {
    if (keeps_notes_) [[unlikely]]
      notes_.push_back({id, kind, number});
    return id;
  }
  void KeepNotes() { keeps_notes_ = true; }
  bool keeps_notes() const { return keeps_notes_; }
  const std::vector<NameNote>& notes() const { return notes_; }

  // Declares an extension unless the module's version includes it.
  void ExtensionBefore(uint32_t core_version, std::string_view name) {
    if (version_ < core_version) Extension(name);
  }
  template <typename... Operands>
  void ExecutionMode(const Operands&... operands) {
    Emit(spirv::Section::kExecutionModes, Op::OpExecutionMode, entry_point_, operands...);
  }

  Id TypeId(Shape type) {
    const Id known = types_[Slot(type)];
    return known != 0 ? known : DeclareType(type);
  }

  // A constant with `number` in every lane.
  Expr Literal(Shape type, double number) {
    if (number != 1) return number == 0 ? Zero(type) : DeclareLiteral(type, number);
    Id& one = ones_[Slot(type)];
    if (one == 0) one = DeclareLiteral(type, 1).id;
    return {this, one, type};
  }
  Expr Literals(Scalar scalar, std::initializer_list<double> lanes);
  Expr FromBits(Scalar scalar, std::span<const uint32_t> lanes);
  Expr Zero(Shape type) {
    Id& zero = zeros_[Slot(type)];
    if (zero == 0) zero = Constant(Op::OpConstantNull, TypeId(type));
    return {this, zero, type};
  }
  // An unsigned constant, found quickly if it is small.
  Id Index(uint32_t index) {
    if (index >= indices_.size()) return UintConstant(index);
    return indices_[index] != 0 ? indices_[index] : indices_[index] = UintConstant(index);
  }

  template <typename... Operands>
  Expr Compute(Op op, Shape type, const Operands&... operands) {
    const Id type_id = TypeId(type);
    const Id result = NewId();
    Code(op, type_id, result, operands...);
    return {this, result, type};
  }

  // The same with the first `count` of `operands`. Writing all and taking some back is quicker than a loop.
  template <size_t kCapacity>
  Expr ComputeWithFirst(Op op, Shape type, const std::array<uint32_t, kCapacity>& operands, uint32_t count) {
    const Id type_id = TypeId(type);
    const Id result = NewId();
    const size_t start = body().size();
    uint32_t* const words = body().Extend(3 + kCapacity);
    words[0] = (3 + count) << spv::WordCountShift | static_cast<uint32_t>(op);
    words[1] = type_id;
    words[2] = result;
    for (size_t i = 0; i < kCapacity; ++i) words[3 + i] = operands[i];
    body().Truncate(start + 3 + count);
    return {this, result, type};
  }

  // A variable, which the entry point lists if it must.
  Id Declare(spv::StorageClass storage, Id type, Id initializer = 0);
  // Hooks share these variables, so integers must be signed, as they are in GLSL.
  Id BuiltIn(spv::BuiltIn built_in, spv::StorageClass storage, Id type, bool is_flat = false);
  bool HasInput(spv::BuiltIn built_in) const;
  // A variable that a descriptor backs.
  Id Bind(spv::StorageClass storage, Id type, Binding binding);
  // Fails if some binding would need a descriptor of two kinds. Resources of one kind may share theirs.
  Status CheckBindings() const;
  // A Function variable that starts as zero.
  Id Local(Shape type);
  // A pointer to a value of `type` within `base`.
  Id Chain(spv::StorageClass storage, Shape type, Id base, spirv::WordList indices);
  // Indexes a table of constants.
  Expr LookUp(Shape type, spirv::Words entries, Expr index);
  Expr Load(Shape type, Id pointer) { return Compute(Op::OpLoad, type, pointer); }
  void Store(Id pointer, Expr value) { Code(Op::OpStore, pointer, value.id); }

  void Jump(Id target) {
    NoteBranch();
    Code(Op::OpBranch, target);
  }
  void Branch(Expr condition, Id if_true, Id if_false) {
    NoteBranch();
    Code(Op::OpBranchConditional, condition.id, if_true, if_false);
  }
  void NoteFunction() { ++function_count_; }
  void NoteBranch() { has_other_branches_ = true; }

  template <typename Body>
  void If(Expr condition, const Body& body) {
    const Id labels = NewIds(2);
    ++selection_count_;
    Code(Op::OpBranchConditional, condition.id, labels, labels + 1);
    Label(labels);
    body();
    Code(Op::OpBranch, labels + 1);
    Label(labels + 1);
  }

  // What `body` returns if the condition holds, and otherwise `value`.
  template <typename Body>
  Expr ReplaceIf(Expr condition, Expr value, const Body& body) {
    const Id variable = Local(value.type);
    Store(variable, value);
    If(condition, [&] { Store(variable, body()); });
    return Load(value.type, variable);
  }

  // Calls a helper function, first writing it if `function` is still 0. `body` takes its Parameters, and
  // returns an Expr of type `result`. Helpers keep modules small, and drivers inline them.
  template <typename Body>
  Expr Call(Id& function, Shape result, std::initializer_list<Expr> arguments, const Body& body) {
    const Id result_type = TypeId(result);
    if (function == 0) [[unlikely]] {
      Code(Op::OpReturnValue, body(BeginHelper(function, result_type, arguments)).id);
      EndFunction();
    }
    return {this, EmitCall(function, result_type, arguments), result};
  }

  // The same for a body that returns nothing.
  template <typename Body>
  void Call(Id& function, std::initializer_list<Expr> arguments, const Body& body) {
    if (function == 0) {
      body(BeginHelper(function, Void(), arguments));
      Code(Op::OpReturn);
      EndFunction();
    }
    EmitCall(function, Void(), arguments);
  }

  // Opens a function that returns nothing, for a caller that writes its labels itself. Returns its parameter.
  Expr BeginProcedure(Id& function, Shape parameter) {
    const std::array types{TypeId(parameter)};
    function = NewId();
    ++function_count_;
    return {this, BeginFunction(function, Void(), types), parameter};
  }

 private:
  struct BoundVariable {
    spv::StorageClass storage;
    Binding binding;
  };
  struct DeclaredBuiltIn {
    spv::BuiltIn built_in;
    spv::StorageClass storage;
    Id variable;
  };

  struct PointerType {
    spv::StorageClass storage;
    Id id;
  };

  static constexpr size_t kTypeSlots = 12;
  static size_t Slot(Shape type) { return static_cast<size_t>(type.scalar) * 4 + type.width - 1; }

  Id DeclareType(Shape type);
  Expr DeclareLiteral(Shape type, double number);
  Id ScalarFromBits(Scalar scalar, uint32_t bits);
  Parameters BeginHelper(Id& function, Id result_type, std::initializer_list<Expr> arguments);
  Id EmitCall(Id function, Id result_type, std::initializer_list<Expr> arguments) {
    const Id result = NewId();
    const auto count = static_cast<uint32_t>(4 + arguments.size());
    uint32_t* out = body().Extend(count);
    *out++ = count << spv::WordCountShift | static_cast<uint32_t>(Op::OpFunctionCall);
    for (const Id id : {result_type, result, function}) *out++ = id;
    for (const Expr& argument : arguments) *out++ = argument.id;
    return result;
  }

  uint32_t version_ = 0;
  Id entry_point_ = 0;
  uint32_t function_count_ = 0;
  uint32_t selection_count_ = 0;
  bool has_other_branches_ = false;
  std::array<Id, kTypeSlots> types_{};
  std::array<Id, kTypeSlots> zeros_{};
  std::array<Id, kTypeSlots> ones_{};
  std::array<PointerType, kTypeSlots> pointer_types_{};  // The last that Chain used for each type.
  std::array<Id, 256> indices_{};
  bool keeps_notes_ = false;
  std::vector<NameNote> notes_;
  std::vector<Id> interface_;
  std::vector<DeclaredBuiltIn> built_ins_;
  std::vector<BoundVariable> bound_variables_;
};

inline Expr Expr::operator[](uint32_t lane) const {
  return type.width == 1 ? *this : module->Compute(Op::OpCompositeExtract, {type.scalar}, id, lane);
}

}  // namespace spvs::xenos
