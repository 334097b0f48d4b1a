#include <algorithm>
#include <cfloat>
#include <cmath>

#include "frontend-microcode/execution/reference.h"

namespace spvs::test {
namespace {

using xenos::ScalarOp;
using xenos::VectorOp;

class Arithmetic {
 public:
  explicit Arithmetic(AluState& state) : state_(state) {}

  // Not every device does this.
  float Flush(float value) const {
    if (std::fpclassify(value) != FP_SUBNORMAL) return value;
    state_.is_portable = false;
    return std::copysign(0.0F, value);
  }

  Vec4 Vector(VectorOp op, const Vec4& a, const Vec4& b, const Vec4& c) const {
    using enum VectorOp;
    switch (op) {
      case kDp4:
        return All(Dot(a, b, 4));
      case kDp3:
        return All(Dot(a, b, 3));
      case kDp2add:
        return All(Dot(a, b, 2) + c[0]);
      case kCube:
        return Cube(WithoutNan(a)[2], a[3], a[0]);
      case kMax4:
        return All(std::ranges::max(WithoutNan(a)));
      case kSetpEqPush:
      case kSetpNePush:
      case kSetpGtPush:
      case kSetpGePush: {
        const char relation = "=!>G"[Distance(kSetpEqPush, op)];
        state_.p0 = a[3] == 0 && Holds(b[3], relation, 0);
        return All(a[0] == 0 && Holds(b[0], relation, 0) ? 0 : a[0] + 1);
      }
      case kKillEq:
      case kKillGt:
      case kKillGe:
      case kKillNe: {
        const auto holds = [&](int lane) { return Holds(a[lane], "=>G!"[Distance(kKillEq, op)], b[lane]); };
        return All(holds(0) || holds(1) || holds(2) || holds(3));
      }
      case kDst:
        return {1, Mul(a[1], b[1]), a[2], b[3]};
      case kMaxa:
        SetAddress(a[3] + 0.5F);
        return Vector(kMax, a, b, c);
      default:
        return {Lane(op, a[0], b[0], c[0]), Lane(op, a[1], b[1], c[1]), Lane(op, a[2], b[2], c[2]),
                Lane(op, a[3], b[3], c[3])};
    }
  }

  float Scalar(ScalarOp op, float a, float b) const {
    using enum ScalarOp;
    const float ps = state_.ps;
    // clang-format off
    switch (op) {
      case kAdds: case kAddsc: return a + b;
      case kSubs: case kSubsc: return a - b;
      case kMuls: case kMulsc: return Mul(a, b);
      case kAddsPrev: return a + ps;
      case kSubsPrev: return a - ps;
      case kMulsPrev: return Mul(a, ps);
      case kMulsPrev2: return std::isfinite(ps) && ps != -FLT_MAX && std::isfinite(b) && b > 0 ? Mul(a, ps) : -FLT_MAX;
      case kMaxas: SetAddress(a + 0.5F); return Lane(VectorOp::kMax, a, b);
      case kMaxasf: SetAddress(a); return Lane(VectorOp::kMax, a, b);
      case kMaxs: return Lane(VectorOp::kMax, a, b);
      case kMins: return Lane(VectorOp::kMin, a, b);
      case kSeqs: case kKillsEq: return a == 0;
      case kSgts: case kKillsGt: return a > 0;
      case kSges: case kKillsGe: return a >= 0;
      case kSnes: case kKillsNe: return a != 0;
      case kKillsOne: return a == 1;
      case kFrcs: return Lane(VectorOp::kFrc, a);
      case kTruncs: return std::trunc(a);
      case kFloors: return std::floor(a);
      case kExp: return std::exp2(a);
      case kLog: return std::log2(a);
      case kLogc: return a == 0 ? -FLT_MAX : std::log2(a);
      case kRcp: return 1 / a;
      case kRcpc: return ReplaceInfinity(1 / a, FLT_MAX);
      case kRcpf: return ReplaceInfinity(1 / a, 0);
      case kRsq: return 1 / std::sqrt(a);
      case kRsqc: return ReplaceInfinity(1 / std::sqrt(a), FLT_MAX);
      case kRsqf: return ReplaceInfinity(1 / std::sqrt(a), 0);
      case kSqrt: return std::sqrt(a);
      case kSin: return std::sin(a);
      case kCos: return std::cos(a);
      case kSetpEq: return SetPredicate(a == 0, 1);
      case kSetpNe: return SetPredicate(a != 0, 1);
      case kSetpGt: return SetPredicate(a > 0, 1);
      case kSetpGe: return SetPredicate(a >= 0, 1);
      case kSetpInv: return SetPredicate(a == 1, a == 0 ? 1 : a);
      case kSetpPop: return SetPredicate(a - 1 <= 0, a - 1);
      case kSetpClr: return SetPredicate(false, FLT_MAX);
      case kSetpRstr: return SetPredicate(a == 0, a);
      case kRetainPrev: break;
    }
    // clang-format on
    return ps;
  }

 private:
  static Vec4 All(float value) { return {value, value, value, value}; }
  static int Distance(VectorOp from, VectorOp to) { return static_cast<int>(to) - static_cast<int>(from); }
  static float ReplaceInfinity(float value, float by) {
    return std::isinf(value) ? std::copysign(by, value) : value;
  }

  // G is greater or equal.
  static bool Holds(float a, char relation, float b) {
    return relation == '=' ? a == b : relation == '!' ? a != b : relation == '>' ? a > b : a >= b;
  }

  static Vec4 Cube(float x, float y, float z) {
    if (std::abs(z) >= std::abs(x) && std::abs(z) >= std::abs(y))
      return {-y, z < 0 ? -x : x, 2 * z, z < 0 ? 5.0F : 4};
    if (std::abs(y) >= std::abs(x)) return {y < 0 ? -z : z, x, 2 * y, y < 0 ? 3.0F : 2};
    return {-y, x < 0 ? z : -z, 2 * x, x < 0 ? 1.0F : 0};
  }

  Vec4 WithoutNan(const Vec4& value) const {
    if (std::ranges::any_of(value, [](float lane) { return std::isnan(lane); })) state_.is_portable = false;
    return value;
  }

  float Mul(float a, float b) const { return a == 0 || b == 0 ? 0 : Flush(a * b); }

  float Dot(const Vec4& a, const Vec4& b, int lanes) const {
    float sum = Mul(a[0], b[0]);
    for (int lane = 1; lane < lanes; ++lane) sum = Flush(sum + Mul(a[lane], b[lane]));
    return sum;
  }

  float Lane(VectorOp op, float a, float b = 0, float c = 0) const {
    using enum VectorOp;
    // clang-format off
    switch (op) {
      case kAdd: return a + b;
      case kMul: return Mul(a, b);
      case kMad: return Mul(a, b) + c;
      case kMax: return a >= b ? a : b;
      case kMin: return a < b ? a : b;
      case kFrc: return a - std::floor(a);
      case kTrunc: return std::trunc(a);
      case kFloor: return std::floor(a);
      case kCndeq: case kCndge: case kCndgt: return Holds(a, "=G>"[Distance(kCndeq, op)], 0) ? b : c;
      default: return Holds(a, "=>G!"[Distance(kSeq, op)], b);
    }
    // clang-format on
  }

  void SetAddress(float value) const {
    state_.a0 = std::isnan(value) ? -256 : static_cast<int>(std::clamp(std::floor(value), -256.0F, 255.0F));
  }

  float SetPredicate(bool value, float result_if_false) const {
    state_.p0 = value;
    return value ? 0 : result_if_false;
  }

  AluState& state_;
};

}  // namespace

Vec4 EvaluateVector(VectorOp op, const std::array<Vec4, 3>& sources, AluState& state) {
  const Arithmetic arithmetic(state);
  const auto flush = [&](Vec4 value) {
    for (float& lane : value) lane = arithmetic.Flush(lane);
    return value;
  };
  return flush(arithmetic.Vector(op, flush(sources[0]), flush(sources[1]), flush(sources[2])));
}

float EvaluateScalar(ScalarOp op, float a, float b, AluState& state) {
  const Arithmetic arithmetic(state);
  return state.ps = arithmetic.Flush(arithmetic.Scalar(op, arithmetic.Flush(a), arithmetic.Flush(b)));
}

}  // namespace spvs::test
