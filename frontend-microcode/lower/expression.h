// Arithmetic on Expr, as in GLSL: each operator writes one instruction to the open block.
//
// C++ leaves the order of a call's arguments to the compiler, and ids must not depend on it. So at most one
// argument or operand may itself write anything. Name the others first, or put them in braces.
#pragma once

#include <initializer_list>

#include "lower/module.h"

namespace spvs::xenos {

// An Expr or a number. A number or a scalar is widened to match the other operands.
class Operand {
 public:
  Operand(Expr value) : id_(value.id), width_(value.type.width) {}
  Operand(double number) : number_(number) {}

  bool IsVector() const { return width_ > 1; }
  Id IdAs(Module& module, Shape type) const {
    if (width_ == type.width) return id_;
    return id_ == 0 ? module.Literal(type, number_).id : Widen(module, type);
  }

 private:
  Id Widen(Module& module, Shape type) const;

  Id id_ = 0;
  uint32_t width_ = 0;
  double number_ = 0;
};

Expr Binary(Op op, Expr a, Operand b);
Expr Comparison(Op op, Expr a, Operand b);
Expr Glsl(spv::GlslStd450 instruction, Expr a);
Expr Glsl(spv::GlslStd450 instruction, Expr a, Operand b);
Expr Glsl(spv::GlslStd450 instruction, Expr a, Operand b, Operand c);

inline Op Pick(Expr a, Op for_floats, Op otherwise) {
  return a.type.scalar == Scalar::kFloat ? for_floats : otherwise;
}
inline Expr Unary(Op op, Expr a, Scalar result) { return a.module->Compute(op, a.type.As(result), a.id); }
inline Expr Unary(Op op, Expr a) { return Unary(op, a, a.type.scalar); }

inline Expr operator+(Expr a, Operand b) { return Binary(Pick(a, Op::OpFAdd, Op::OpIAdd), a, b); }
inline Expr operator-(Expr a, Operand b) { return Binary(Pick(a, Op::OpFSub, Op::OpISub), a, b); }
Expr operator*(Expr a, Operand b);
inline Expr operator/(Expr a, Operand b) { return Binary(Op::OpFDiv, a, b); }
inline Expr operator-(Expr a) { return Unary(Op::OpFNegate, a); }

inline Expr operator&(Expr a, Operand b) { return Binary(Op::OpBitwiseAnd, a, b); }
inline Expr operator|(Expr a, Operand b) { return Binary(Op::OpBitwiseOr, a, b); }
inline Expr operator^(Expr a, Operand b) { return Binary(Op::OpBitwiseXor, a, b); }
inline Expr operator<<(Expr a, Operand b) { return Binary(Op::OpShiftLeftLogical, a, b); }
inline Expr operator>>(Expr a, Operand b) { return Binary(Op::OpShiftRightLogical, a, b); }

// These never short-circuit, but C++ does order their operands.
inline Expr operator&&(Expr a, Operand b) { return Binary(Op::OpLogicalAnd, a, b); }
inline Expr operator||(Expr a, Operand b) { return Binary(Op::OpLogicalOr, a, b); }
inline Expr operator!(Expr a) { return Unary(Op::OpLogicalNot, a); }

inline Expr operator<(Expr a, Operand b) {
  return Comparison(Pick(a, Op::OpFOrdLessThan, Op::OpULessThan), a, b);
}
inline Expr operator>(Expr a, Operand b) {
  return Comparison(Pick(a, Op::OpFOrdGreaterThan, Op::OpUGreaterThan), a, b);
}
inline Expr operator<=(Expr a, Operand b) {
  return Comparison(Pick(a, Op::OpFOrdLessThanEqual, Op::OpULessThanEqual), a, b);
}
inline Expr operator>=(Expr a, Operand b) {
  return Comparison(Pick(a, Op::OpFOrdGreaterThanEqual, Op::OpUGreaterThanEqual), a, b);
}
inline Expr Equal(Expr a, Operand b) { return Comparison(Pick(a, Op::OpFOrdEqual, Op::OpIEqual), a, b); }
// True of NaN.
inline Expr NotEqual(Expr a, Operand b) {
  return Comparison(Pick(a, Op::OpFUnordNotEqual, Op::OpINotEqual), a, b);
}
inline Expr AnyBits(Expr a, Operand mask) { return NotEqual(a & mask, 0); }

Expr Select(Expr condition, Shape type, Operand if_true, Operand if_false);
inline Expr Select(Expr condition, Expr if_true, Operand if_false) {
  return Select(condition, if_true.type, if_true, if_false);
}
inline Expr Select(Expr condition, double if_true, Expr if_false) {
  return Select(condition, if_false.type, if_true, if_false);
}
// 1.0 where the condition holds, and otherwise 0.0.
inline Expr OneIf(Expr condition) { return Select(condition, Floats(condition.width()), 1, 0); }

inline Expr Abs(Expr a) { return Glsl(spv::GlslStd450::FAbs, a); }
inline Expr Floor(Expr a) { return Glsl(spv::GlslStd450::Floor, a); }
inline Expr RoundEven(Expr a) { return Glsl(spv::GlslStd450::RoundEven, a); }
inline Expr Trunc(Expr a) { return Glsl(spv::GlslStd450::Trunc, a); }
// NaN gives `low`.
inline Expr Clamp(Expr a, Operand low, Operand high) { return Glsl(spv::GlslStd450::NClamp, a, low, high); }
inline Expr Any(Expr a) { return a.module->Compute(Op::OpAny, kBool, a.id); }

// Keeps a driver from fusing or regrouping the instruction that gave the value.
inline Expr Precise(Expr value) {
  value.module->Decorate(value.id, spv::Decoration::NoContraction);
  return value;
}

inline Expr BitsOf(Expr a) { return Unary(Op::OpBitcast, a, Scalar::kUint); }
inline Expr FloatFromBits(Expr a) { return Unary(Op::OpBitcast, a, Scalar::kFloat); }
inline Expr ToFloat(Expr a) { return Unary(Op::OpConvertUToF, a, Scalar::kFloat); }
inline Expr SignedToFloat(Expr a) { return Unary(Op::OpConvertSToF, a, Scalar::kFloat); }
inline Expr ToSigned(Expr a) { return Unary(Op::OpConvertFToS, a, Scalar::kUint); }
Expr Field(Expr word, uint32_t first_bit, uint32_t count);
Expr SignedField(Expr word, uint32_t first_bit, uint32_t count);

// A vector of the parts' lanes, in order.
Expr Join(std::initializer_list<Expr> parts);
Expr Shuffle(Expr a, std::initializer_list<uint32_t> lanes);
inline Expr Splat(Expr scalar, uint32_t width) {
  const Shape type{scalar.type.scalar, static_cast<uint8_t>(width)};
  return {scalar.module, Operand(scalar).IdAs(*scalar.module, type), type};
}
// One field of `word` in each lane.
Expr Fields(Expr word, std::initializer_list<double> first_bits, Operand mask);

}  // namespace spvs::xenos
