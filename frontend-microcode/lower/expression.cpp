#include "lower/expression.h"

namespace spvs::xenos {

Id Operand::Widen(Module& module, Shape type) const {
  return module.ComputeWithFirst(Op::OpCompositeConstruct, type, std::array{id_, id_, id_, id_}, type.width)
      .id;
}

Expr Binary(Op op, Expr a, Operand b) {
  return a.module->Compute(op, a.type, a.id, b.IdAs(*a.module, a.type));
}

Expr operator*(Expr a, Operand b) {
  if (a.type.scalar != Scalar::kFloat) return Binary(Op::OpIMul, a, b);
  if (a.width() == 1 || b.IsVector()) return Binary(Op::OpFMul, a, b);
  return a.module->Compute(Op::OpVectorTimesScalar, a.type, a.id, b.IdAs(*a.module, kFloat));
}

Expr Comparison(Op op, Expr a, Operand b) {
  return a.module->Compute(op, a.type.As(Scalar::kBool), a.id, b.IdAs(*a.module, a.type));
}

Expr Glsl(spv::GlslStd450 instruction, Expr a) {
  return a.module->Compute(Op::OpExtInst, a.type, a.module->GlslImport(), instruction, a.id);
}

Expr Glsl(spv::GlslStd450 instruction, Expr a, Operand b) {
  const Id second = b.IdAs(*a.module, a.type);
  return a.module->Compute(Op::OpExtInst, a.type, a.module->GlslImport(), instruction, a.id, second);
}

Expr Glsl(spv::GlslStd450 instruction, Expr a, Operand b, Operand c) {
  const Id second = b.IdAs(*a.module, a.type);
  const Id third = c.IdAs(*a.module, a.type);
  return a.module->Compute(Op::OpExtInst, a.type, a.module->GlslImport(), instruction, a.id, second, third);
}

Expr Select(Expr condition, Shape type, Operand if_true, Operand if_false) {
  Module& module = *condition.module;
  const Id lanes = Operand(condition).IdAs(module, type.As(Scalar::kBool));
  const Id first = if_true.IdAs(module, type);
  const Id second = if_false.IdAs(module, type);
  return module.Compute(Op::OpSelect, type, lanes, first, second);
}

namespace {

Expr ExtractField(Op op, Expr word, uint32_t first_bit, uint32_t count) {
  const Id offset = word.module->Index(first_bit);
  return word.module->Compute(op, word.type, word.id, offset, word.module->Index(count));
}

}  // namespace

Expr Field(Expr word, uint32_t first_bit, uint32_t count) {
  return ExtractField(Op::OpBitFieldUExtract, word, first_bit, count);
}

Expr SignedField(Expr word, uint32_t first_bit, uint32_t count) {
  return ExtractField(Op::OpBitFieldSExtract, word, first_bit, count);
}

Expr Join(std::initializer_list<Expr> parts) {
  const Expr& first = *parts.begin();
  Shape type{first.type.scalar, 0};
  std::array<Id, 4> ids{};
  uint32_t count = 0;
  for (const Expr& part : parts) {
    ids[count++] = part.id;
    type.width += part.type.width;
  }
  return first.module->ComputeWithFirst(Op::OpCompositeConstruct, type, ids, count);
}

Expr Shuffle(Expr a, std::initializer_list<uint32_t> lanes) {
  return a.module->Compute(Op::OpVectorShuffle, {a.type.scalar, static_cast<uint8_t>(lanes.size())}, a.id,
                           a.id, spirv::Words(lanes));
}

Expr Fields(Expr word, std::initializer_list<double> first_bits, Operand mask) {
  const Expr shifts = word.module->Literals(Scalar::kUint, first_bits);
  return Splat(word, shifts.width()) >> shifts & mask;
}

}  // namespace spvs::xenos
