// The operations of the instruction set, and what the decoder and the analyses need to know about each.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace spvs::xenos {

// clang-format off
enum class VectorOp : uint8_t {
  kAdd, kMul, kMax, kMin, kSeq, kSgt, kSge, kSne, kFrc, kTrunc, kFloor, kMad, kCndeq, kCndge, kCndgt, kDp4,
  kDp3, kDp2add, kCube, kMax4, kSetpEqPush, kSetpNePush, kSetpGtPush, kSetpGePush, kKillEq, kKillGt, kKillGe,
  kKillNe, kDst, kMaxa,
};

// mulsc, addsc and subsc have two opcodes each, which decode to one enumerator.
enum class ScalarOp : uint8_t {
  kAdds, kAddsPrev, kMuls, kMulsPrev, kMulsPrev2, kMaxs, kMins, kSeqs, kSgts, kSges, kSnes, kFrcs, kTruncs,
  kFloors, kExp, kLogc, kLog, kRcpc, kRcpf, kRcp, kRsqc, kRsqf, kRsq, kMaxas, kMaxasf, kSubs, kSubsPrev,
  kSetpEq, kSetpNe, kSetpGt, kSetpGe, kSetpInv, kSetpPop, kSetpClr, kSetpRstr, kKillsEq, kKillsGt, kKillsGe,
  kKillsNe, kKillsOne, kSqrt, kMulsc = 42, kAddsc = 44, kSubsc = 46, kSin = 48, kCos, kRetainPrev,
};
// clang-format on

enum class TextureOp : uint8_t {
  kFetch = 1,
  kGetBorderFraction = 16,
  kGetComputedLod,
  kGetGradients,
  kGetWeights,
  kSetLod = 24,
  kSetGradientH,
  kSetGradientV,
};

// What an operation does besides giving a result.
enum class Effect : uint8_t { kNone, kPredicate, kAddress, kKill };

struct OpInfo {
  std::string_view name;  // Empty for an undefined opcode.
  uint8_t source_count = 0;
  Effect effect = Effect::kNone;
  bool reads_previous = false;
};

inline constexpr std::array<OpInfo, 32> kVectorOps{{
    {"add", 2},
    {"mul", 2},
    {"max", 2},
    {"min", 2},
    {"seq", 2},
    {"sgt", 2},
    {"sge", 2},
    {"sne", 2},
    {"frc", 1},
    {"trunc", 1},
    {"floor", 1},
    {"mad", 3},
    {"cndeq", 3},
    {"cndge", 3},
    {"cndgt", 3},
    {"dp4", 2},
    {"dp3", 2},
    {"dp2add", 3},
    {"cube", 2},
    {"max4", 1},
    {"setp_eq_push", 2, Effect::kPredicate},
    {"setp_ne_push", 2, Effect::kPredicate},
    {"setp_gt_push", 2, Effect::kPredicate},
    {"setp_ge_push", 2, Effect::kPredicate},
    {"kill_eq", 2, Effect::kKill},
    {"kill_gt", 2, Effect::kKill},
    {"kill_ge", 2, Effect::kKill},
    {"kill_ne", 2, Effect::kKill},
    {"dst", 2},
    {"maxa", 2, Effect::kAddress},
}};

inline constexpr std::array<OpInfo, 64> kScalarOps{{
    {"adds", 2},
    {"adds_prev", 1, Effect::kNone, true},
    {"muls", 2},
    {"muls_prev", 1, Effect::kNone, true},
    {"muls_prev2", 2, Effect::kNone, true},
    {"maxs", 2},
    {"mins", 2},
    {"seqs", 1},
    {"sgts", 1},
    {"sges", 1},
    {"snes", 1},
    {"frcs", 1},
    {"truncs", 1},
    {"floors", 1},
    {"exp", 1},
    {"logc", 1},
    {"log", 1},
    {"rcpc", 1},
    {"rcpf", 1},
    {"rcp", 1},
    {"rsqc", 1},
    {"rsqf", 1},
    {"rsq", 1},
    {"maxas", 2, Effect::kAddress},
    {"maxasf", 2, Effect::kAddress},
    {"subs", 2},
    {"subs_prev", 1, Effect::kNone, true},
    {"setp_eq", 1, Effect::kPredicate},
    {"setp_ne", 1, Effect::kPredicate},
    {"setp_gt", 1, Effect::kPredicate},
    {"setp_ge", 1, Effect::kPredicate},
    {"setp_inv", 1, Effect::kPredicate},
    {"setp_pop", 1, Effect::kPredicate},
    {"setp_clr", 0, Effect::kPredicate},
    {"setp_rstr", 1, Effect::kPredicate},
    {"kills_eq", 1, Effect::kKill},
    {"kills_gt", 1, Effect::kKill},
    {"kills_ge", 1, Effect::kKill},
    {"kills_ne", 1, Effect::kKill},
    {"kills_one", 1, Effect::kKill},
    {"sqrt", 1},
    {},
    {"mulsc", 2},
    {"mulsc", 2},
    {"addsc", 2},
    {"addsc", 2},
    {"subsc", 2},
    {"subsc", 2},
    {"sin", 1},
    {"cos", 1},
    {"retain_prev", 0, Effect::kNone, true},
}};

constexpr const OpInfo& Info(VectorOp op) { return kVectorOps[static_cast<size_t>(op)]; }
constexpr const OpInfo& Info(ScalarOp op) { return kScalarOps[static_cast<size_t>(op)]; }

struct VertexFormat {
  uint8_t number;
  std::string_view name;
  std::array<uint8_t, 4> widths;  // Of the lanes, from the low bits up; 0 for a lane that it lacks.
  bool is_float = false;
};

inline constexpr std::array<VertexFormat, 15> kVertexFormats{{
    {6, "FMT_8_8_8_8", {8, 8, 8, 8}},
    {7, "FMT_2_10_10_10", {10, 10, 10, 2}},
    {16, "FMT_10_11_11", {11, 11, 10}},
    {17, "FMT_11_11_10", {10, 11, 11}},
    {25, "FMT_16_16", {16, 16}},
    {26, "FMT_16_16_16_16", {16, 16, 16, 16}},
    {31, "FMT_16_16_FLOAT", {16, 16}, true},
    {32, "FMT_16_16_16_16_FLOAT", {16, 16, 16, 16}, true},
    {33, "FMT_32", {32}},
    {34, "FMT_32_32", {32, 32}},
    {35, "FMT_32_32_32_32", {32, 32, 32, 32}},
    {36, "FMT_32_FLOAT", {32}, true},
    {37, "FMT_32_32_FLOAT", {32, 32}, true},
    {38, "FMT_32_32_32_32_FLOAT", {32, 32, 32, 32}, true},
    {57, "FMT_32_32_32_FLOAT", {32, 32, 32}, true},
}};

// Null if there is no such format.
constexpr const VertexFormat* FindVertexFormat(uint32_t number) {
  for (const VertexFormat& format : kVertexFormats) {
    if (format.number == number) return &format;
  }
  return nullptr;
}

}  // namespace spvs::xenos
