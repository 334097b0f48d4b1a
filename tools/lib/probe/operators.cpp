#include "probe/operators.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace spvs::tools::probe {
namespace {

int32_t Signed(uint32_t word) { return std::bit_cast<int32_t>(word); }
float Real(uint32_t word) { return std::bit_cast<float>(word); }
uint32_t Bits(auto value) { return std::bit_cast<uint32_t>(value); }

}  // namespace

#define SPVS_OPERATOR(result) \
  [](uint32_t a, [[maybe_unused]] uint32_t b, [[maybe_unused]] uint32_t c) -> uint64_t { return (result); }

// clang-format off
Operator OperatorOf(spv::Op op) {
  using enum spv::Op;
  switch (op) {
    case OpIAdd: return SPVS_OPERATOR(a + b);
    case OpISub: return SPVS_OPERATOR(a - b);
    case OpIMul: return SPVS_OPERATOR(a * b);
    case OpSNegate: return SPVS_OPERATOR(0 - a);
    case OpNot: return SPVS_OPERATOR(~a);
    case OpUDiv: return SPVS_OPERATOR(b ? a / b : kUndefinedResult);
    case OpUMod: return SPVS_OPERATOR(b ? a % b : kUndefinedResult);
    case OpShiftLeftLogical: return SPVS_OPERATOR(b < 32 ? a << b : kUndefinedResult);
    case OpShiftRightLogical: return SPVS_OPERATOR(b < 32 ? a >> b : kUndefinedResult);
    case OpShiftRightArithmetic: return SPVS_OPERATOR(b < 32 ? Bits(Signed(a) >> b) : kUndefinedResult);
    case OpBitwiseAnd: case OpLogicalAnd: return SPVS_OPERATOR(a & b);
    case OpBitwiseOr: case OpLogicalOr: return SPVS_OPERATOR(a | b);
    case OpBitwiseXor: return SPVS_OPERATOR(a ^ b);
    case OpLogicalNot: return SPVS_OPERATOR(!a);
    case OpIEqual: case OpLogicalEqual: return SPVS_OPERATOR(a == b);
    case OpINotEqual: case OpLogicalNotEqual: return SPVS_OPERATOR(a != b);
    case OpULessThan: return SPVS_OPERATOR(a < b);
    case OpULessThanEqual: return SPVS_OPERATOR(a <= b);
    case OpUGreaterThan: return SPVS_OPERATOR(a > b);
    case OpUGreaterThanEqual: return SPVS_OPERATOR(a >= b);
    case OpSLessThan: return SPVS_OPERATOR(Signed(a) < Signed(b));
    case OpSLessThanEqual: return SPVS_OPERATOR(Signed(a) <= Signed(b));
    case OpSGreaterThan: return SPVS_OPERATOR(Signed(a) > Signed(b));
    case OpSGreaterThanEqual: return SPVS_OPERATOR(Signed(a) >= Signed(b));
    case OpConvertFToU: return SPVS_OPERATOR(Real(a) > -1 && Real(a) < 0x1p32f ? static_cast<uint32_t>(Real(a)) : kUndefinedResult);
    case OpConvertUToF: return SPVS_OPERATOR(Bits(static_cast<float>(a)));
    case OpFAdd: return SPVS_OPERATOR(Bits(Real(a) + Real(b)));
    case OpFSub: return SPVS_OPERATOR(Bits(Real(a) - Real(b)));
    case OpFMul: return SPVS_OPERATOR(Bits(Real(a) * Real(b)));
    case OpFDiv: return SPVS_OPERATOR(Bits(Real(a) / Real(b)));
    default: return nullptr;
  }
}

Operator OperatorOf(spv::GlslStd450 instruction) {
  using enum spv::GlslStd450;
  switch (instruction) {
    case UMin: return SPVS_OPERATOR(std::min(a, b));
    case UMax: return SPVS_OPERATOR(std::max(a, b));
    case SMin: return SPVS_OPERATOR(Bits(std::min(Signed(a), Signed(b))));
    case SMax: return SPVS_OPERATOR(Bits(std::max(Signed(a), Signed(b))));
    case UClamp: return SPVS_OPERATOR(b <= c ? std::clamp(a, b, c) : kUndefinedResult);
    case FClamp: case NClamp: return SPVS_OPERATOR(Bits(std::fmin(std::fmax(Real(a), Real(b)), Real(c))));
    default: return nullptr;
  }
}
// clang-format on

}  // namespace spvs::tools::probe
