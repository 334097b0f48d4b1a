#include "probe/program/program.h"

#include "base/assert.h"

namespace spvs::tools::probe::program {
namespace {

using spv::Op;

constexpr uint32_t kAny = UINT32_MAX;
constexpr uint32_t kLastVariable = kVariables - 1;
constexpr uint32_t kLastHint = 2;  // Loops and selections both have a hint 1 and its opposite, 2.

constexpr KindInfo Statement(std::string_view name, std::string_view children = "",
                             std::array<uint32_t, 3> maxima = {}) {
  return {name, Type::kStatement, children, "", maxima};
}
constexpr KindInfo Word(std::string_view name, std::string_view children = "", Op op = Op::OpNop) {
  return {name, Type::kWord, children, "", {}, op};
}
constexpr KindInfo Condition(std::string_view name, std::string_view children = "", Op op = Op::OpNop) {
  return {name, Type::kCondition, children, "", {}, op};
}

constexpr KindInfo kKinds[] = {
    {"program", Type::kProgram, "b", "b"},
    {"block", Type::kBlock, "", "s"},
    {"case", Type::kCase, "b", "w", {1}},
    Statement("set", "w", {kLastVariable}),
    Statement("set-flag", "c", {kFlags - 1}),
    Statement("set-element", "ww"),
    Statement("swap", "", {kLastVariable, kLastVariable}),
    Statement("store", "w"),
    Statement("step", "w"),
    Statement("call", "w", {kLastVariable, kAny}),
    Statement("exchange", "w", {kLastVariable, 63}),
    Statement("if", "cbb", {1, kLastHint}),
    {"switch", Type::kStatement, "w", "k", {kLastHint}},
    Statement("loop", "wbbc", {kCounters - 1, 1, kLastHint}),
    Statement("scalarize", "wb", {kLastVariable}),
    Statement("break"),
    Statement("continue"),
    Statement("leave"),
    Statement("return", "w"),
    Statement("kill"),
    Statement("terminate"),
    Statement("demote"),
    {"constant", Type::kWord, "", "", {kAny}},
    Word("input"),
    Word("uniform"),
    {"var", Type::kWord, "", "", {kLastVariable}},
    {"counter", Type::kWord, "", "", {kCounters - 1}},
    Word("element", "w"),
    Word("load"),
    Word("ballot", "c"),
    Word("select", "cww", Op::OpSelect),
    Word("add", "ww", Op::OpIAdd),
    Word("sub", "ww", Op::OpISub),
    Word("mul", "ww", Op::OpIMul),
    Word("and", "ww", Op::OpBitwiseAnd),
    Word("or", "ww", Op::OpBitwiseOr),
    Word("xor", "ww", Op::OpBitwiseXor),
    Word("umin", "ww"),
    Word("smax", "ww"),
    Word("shl", "ww", Op::OpShiftLeftLogical),
    Word("shr", "ww", Op::OpShiftRightLogical),
    Word("sar", "ww", Op::OpShiftRightArithmetic),
    Word("udiv", "ww", Op::OpUDiv),
    Word("umod", "ww", Op::OpUMod),
    Condition("true"),
    Condition("false"),
    {"flag", Type::kCondition, "", "", {kFlags - 1}},
    Condition("not", "c", Op::OpLogicalNot),
    Condition("both", "cc", Op::OpLogicalAnd),
    Condition("either", "cc", Op::OpLogicalOr),
    Condition("eq", "ww", Op::OpIEqual),
    Condition("ne", "ww", Op::OpINotEqual),
    Condition("ult", "ww", Op::OpULessThan),
    Condition("ule", "ww", Op::OpULessThanEqual),
    Condition("ugt", "ww", Op::OpUGreaterThan),
    Condition("uge", "ww", Op::OpUGreaterThanEqual),
    Condition("slt", "ww", Op::OpSLessThan),
    Condition("sle", "ww", Op::OpSLessThanEqual),
    Condition("sgt", "ww", Op::OpSGreaterThan),
    Condition("sge", "ww", Op::OpSGreaterThanEqual),
};
static_assert(std::size(kKinds) == kKindCount);

}  // namespace

const KindInfo& InfoOf(Kind kind) { return kKinds[static_cast<size_t>(kind)]; }

bool Contains(const Node& node, Kind kind) {
  return node.kind == kind ||
         std::ranges::any_of(node.children, [&](const Node& child) { return Contains(child, kind); });
}

uint32_t Apply(Kind kind, uint32_t a, uint32_t b) {
  const auto signed_a = static_cast<int32_t>(a);
  const auto signed_b = static_cast<int32_t>(b);
  using enum Kind;
  // clang-format off
  switch (kind) {
    case kAdd: return a + b;
    case kSubtract: return a - b;
    case kMultiply: return a * b;
    case kAnd: case kBoth: return a & b;
    case kOr: case kEither: return a | b;
    case kXor: return a ^ b;
    case kUnsignedMin: return std::min(a, b);
    case kSignedMax: return signed_a > signed_b ? a : b;
    case kShiftLeft: return a << b;
    case kShiftRight: return a >> b;
    case kShiftSigned: return static_cast<uint32_t>(signed_a >> b);
    case kDivide: return a / b;
    case kRemainder: return a % b;
    case kEqual: return a == b;
    case kNotEqual: return a != b;
    case kBelow: return a < b;
    case kBelowOrEqual: return a <= b;
    case kAbove: return a > b;
    case kAboveOrEqual: return a >= b;
    case kLess: return signed_a < signed_b;
    case kLessOrEqual: return signed_a <= signed_b;
    case kGreater: return signed_a > signed_b;
    default: SPVS_ASSERT(kind == kGreaterOrEqual); return signed_a >= signed_b;
  }
  // clang-format on
}

}  // namespace spvs::tools::probe::program
