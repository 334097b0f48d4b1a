// Writes SPIR-V modules straight to words. It checks nothing and knows no control-flow rules.
//
//   Builder b;
//   const Id main = b.NewId();
//   b.Capability(spv::Capability::Shader);
//   b.Emit(Section::kEntryPoints, spv::Op::OpEntryPoint, spv::ExecutionModel::GLCompute, main, "main");
//   b.BeginFunction(main, b.Void());
//   b.Label(b.NewId());
//   const Id sum = b.Value(spv::Op::OpIAdd, b.Uint(), {b.UintConstant(1), b.UintConstant(2)});
//   b.Code(spv::Op::OpReturn);
//   b.EndFunction();
//
// Calls that make ids are safe inside braces, which C++ evaluates in order. Two of them in one parenthesized
// argument list would number their ids differently from one compiler to the next.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "spirv/generated/enums.h"

namespace spvs::spirv {

using Id = uint32_t;
using Words = std::span<const uint32_t>;
using WordList = std::initializer_list<uint32_t>;

// A growing array of words that, unlike std::vector, does not clear what is about to be written.
class WordBuffer {
 public:
  // Makes room for `count` more.
  void Reserve(size_t count) {
    if (capacity_ - size_ < count) [[unlikely]] {
      Grow(count);
    }
  }
  uint32_t* Extend(size_t count) {
    Reserve(count);
    size_ += count;
    return data_.get() + size_ - count;
  }
  void Append(Words words);
  void Truncate(size_t size) { size_ = size; }

  size_t size() const { return size_; }
  uint32_t& operator[](size_t index) { return data_[index]; }
  Words words() const { return {data_.get(), size_}; }

  // Appends an instruction. An operand is an integer, an enumerant, a string or a span of words.
  template <typename... Operands>
  void Emit(spv::Op op, const Operands&... operands) {
    const size_t count = (size_t{1} + ... + Length(operands));
    uint32_t* out = Extend(count);
    *out++ = static_cast<uint32_t>(count) << spv::WordCountShift | static_cast<uint32_t>(op);
    ((out = Put(out, operands)), ...);
  }

 private:
  template <typename T>
  static constexpr bool kIsWord = std::is_integral_v<T> || std::is_enum_v<T>;

  template <typename T, typename = std::enable_if_t<kIsWord<T>>>
  static constexpr size_t Length(T /*word*/) {
    return 1;
  }
  static size_t Length(Words words) { return words.size(); }
  static size_t Length(std::string_view text) { return text.size() / 4 + 1; }

  template <typename T, typename = std::enable_if_t<kIsWord<T>>>
  static uint32_t* Put(uint32_t* out, T word) {
    *out = static_cast<uint32_t>(word);
    return out + 1;
  }
  static uint32_t* Put(uint32_t* out, Words words) {
    for (const uint32_t word : words) *out++ = word;
    return out;
  }
  static uint32_t* Put(uint32_t* out, std::string_view text);

  void Grow(size_t count);

  std::unique_ptr<uint32_t[]> data_;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

// The parts of a module, in the order that the specification gives them.
enum class Section : uint8_t {
  kCapabilities,
  kExtensions,
  kImports,
  kMemoryModel,  // Logical GLSL450 if left empty.
  kEntryPoints,
  kExecutionModes,
  kNames,
  kAnnotations,
  kGlobals,
  kFunctions,
};

// Keeps its memory across Reset.
class Builder {
 public:
  Builder() { Reset(); }

  void Reset();
  // Replaces `module`. `version` is the header's word: 0x10300 is SPIR-V 1.3.
  void Finish(uint32_t version, std::vector<uint32_t>& module);

  Id NewId() { return bound_++; }
  // The first of `count` consecutive ids.
  Id NewIds(uint32_t count) { return (bound_ += count) - count; }
  uint32_t bound() const { return bound_; }

  WordBuffer& section(Section section) { return sections_[static_cast<size_t>(section)]; }
  template <typename... Operands>
  void Emit(Section target, spv::Op op, const Operands&... operands) {
    section(target).Emit(op, operands...);
  }

  // Each of these three is declared once, however often it is asked for.
  void Capability(spv::Capability capability);
  void Extension(std::string_view name);
  Id GlslImport();

  void Name(Id target, std::string_view name) { Emit(Section::kNames, spv::Op::OpName, target, name); }
  template <typename... Operands>
  void Decorate(Id target, spv::Decoration decoration, const Operands&... operands) {
    Emit(Section::kAnnotations, spv::Op::OpDecorate, target, decoration, operands...);
  }
  template <typename... Operands>
  void DecorateMember(Id type, uint32_t member, spv::Decoration decoration, const Operands&... operands) {
    Emit(Section::kAnnotations, spv::Op::OpMemberDecorate, type, member, decoration, operands...);
  }

  // Equal types and constants get one id.
  Id Type(spv::Op op, Words operands) { return Intern(op, 0, operands); }
  Id Type(spv::Op op, WordList operands = {}) { return Intern(op, 0, operands); }
  Id Constant(spv::Op op, Id type, Words operands) { return Intern(op, type, operands); }
  Id Constant(spv::Op op, Id type, WordList operands = {}) { return Intern(op, type, operands); }
  // A struct or array that shares its id with no other, to be decorated.
  Id DistinctType(spv::Op op, Words operands);
  Id DistinctType(spv::Op op, WordList operands) { return DistinctType(op, Words(operands)); }

  Id Void() { return Type(spv::Op::OpTypeVoid); }
  Id Bool() { return bool_ ? bool_ : bool_ = Type(spv::Op::OpTypeBool); }
  Id Int() { return int_ ? int_ : int_ = Type(spv::Op::OpTypeInt, {32, 1}); }
  Id Uint() { return uint_ ? uint_ : uint_ = Type(spv::Op::OpTypeInt, {32, 0}); }
  Id Float() { return float_ ? float_ : float_ = Type(spv::Op::OpTypeFloat, {32}); }
  Id Vector(Id component, uint32_t count) { return Type(spv::Op::OpTypeVector, {component, count}); }
  Id Array(Id element, uint32_t length) {
    return Type(spv::Op::OpTypeArray, {element, UintConstant(length)});
  }
  Id Pointer(spv::StorageClass storage, Id pointee) {
    return Type(spv::Op::OpTypePointer, {static_cast<uint32_t>(storage), pointee});
  }

  Id BoolConstant(bool value) {
    return Constant(value ? spv::Op::OpConstantTrue : spv::Op::OpConstantFalse, Bool());
  }
  Id IntConstant(int32_t value) {
    return Constant(spv::Op::OpConstant, Int(), {static_cast<uint32_t>(value)});
  }
  Id UintConstant(uint32_t value) { return Constant(spv::Op::OpConstant, Uint(), {value}); }
  Id FloatConstant(float value) {
    return Constant(spv::Op::OpConstant, Float(), {std::bit_cast<uint32_t>(value)});
  }

  // A variable holding `type`. One of the Function class moves to the top of the open function.
  Id Variable(spv::StorageClass storage, Id type, Id initializer = 0);

  // Opens a function. Its parameters have consecutive ids, and the first is returned. A function that is
  // already open is set aside until this one ends, so a callee can be written on first need.
  Id BeginFunction(Id function, Id return_type, Words parameter_types = {},
                   spv::FunctionControlMask control = spv::FunctionControlMask::MaskNone);
  void EndFunction();

  // The blocks of the open function. An offset in it stays valid until EndFunction, for patching.
  WordBuffer& body() { return body_; }
  void Label(Id label) { body_.Emit(spv::Op::OpLabel, label); }
  // An instruction with no result, or whose result id is among the operands.
  template <typename... Operands>
  void Code(spv::Op op, const Operands&... operands) {
    body_.Emit(op, operands...);
  }
  // An instruction with a type and a new result id.
  Id Value(spv::Op op, Id type, Words operands) {
    const Id result = NewId();
    body_.Emit(op, type, result, operands);
    return result;
  }
  Id Value(spv::Op op, Id type, WordList operands) { return Value(op, type, Words(operands)); }
  // A GLSL.std.450 instruction.
  Id Glsl(spv::GlslStd450 instruction, Id type, WordList operands);

 private:
  Id Intern(spv::Op op, Id type, Words operands);
  void GrowInterned();
  void DropIfRepeated(Section target, size_t offset);

  struct Interned {
    uint32_t hash = 0;  // Never 0 in a slot that is taken.
    uint32_t offset = 0;
  };

  // Where a function's parts begin. Its blocks follow its signature in `body_`.
  struct OpenFunction {
    size_t signature;
    size_t blocks;
    size_t locals;
  };

  std::array<WordBuffer, static_cast<size_t>(Section::kFunctions) + 1> sections_;
  WordBuffer locals_;
  WordBuffer body_;
  std::vector<OpenFunction> open_functions_;
  std::vector<Interned> interned_;  // An open-addressed index of the globals.
  size_t interned_count_ = 0;
  uint32_t bound_ = 1;
  Id glsl_ = 0;
  Id bool_ = 0;
  Id int_ = 0;
  Id uint_ = 0;
  Id float_ = 0;
};

}  // namespace spvs::spirv
