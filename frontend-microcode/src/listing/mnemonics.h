// The words of Xenos assembly, indexed by the value of the field that each names. Undefined values are empty.
#pragma once

#include <array>
#include <string_view>

namespace spvs::xenos {

// clang-format off
inline constexpr std::array<std::string_view, 32> kVectorMnemonics = {
    "add", "mul", "max", "min", "seq", "sgt", "sge", "sne",
    "frc", "trunc", "floor", "mad", "cndeq", "cndge", "cndgt", "dp4",
    "dp3", "dp2add", "cube", "max4", "setp_eq_push", "setp_ne_push", "setp_gt_push", "setp_ge_push",
    "kill_eq", "kill_gt", "kill_ge", "kill_ne", "dst", "maxa"};

inline constexpr std::array<std::string_view, 64> kScalarMnemonics = {
    "adds", "adds_prev", "muls", "muls_prev", "muls_prev2", "maxs", "mins", "seqs",
    "sgts", "sges", "snes", "frcs", "truncs", "floors", "exp", "logc",
    "log", "rcpc", "rcpf", "rcp", "rsqc", "rsqf", "rsq", "maxas",
    "maxasf", "subs", "subs_prev", "setp_eq", "setp_ne", "setp_gt", "setp_ge", "setp_inv",
    "setp_pop", "setp_clr", "setp_rstr", "kills_eq", "kills_gt", "kills_ge", "kills_ne", "kills_one",
    "sqrt", "", "mulsc", "mulsc", "addsc", "addsc", "subsc", "subsc",
    "sin", "cos", "retain_prev"};
// clang-format on

inline constexpr auto kTextureMnemonics = [] {
  std::array<std::string_view, 32> names{};
  names[1] = "tfetch";
  names[16] = "getBCF";
  names[17] = "getCompTexLOD";
  names[18] = "getGradients";
  names[19] = "getWeights";
  names[24] = "setTexLOD";
  names[25] = "setGradientH";
  names[26] = "setGradientV";
  return names;
}();

inline constexpr auto kVertexFormatMnemonics = [] {
  std::array<std::string_view, 64> names{};
  names[6] = "FMT_8_8_8_8";
  names[7] = "FMT_2_10_10_10";
  names[16] = "FMT_10_11_11";
  names[17] = "FMT_11_11_10";
  names[25] = "FMT_16_16";
  names[26] = "FMT_16_16_16_16";
  names[31] = "FMT_16_16_FLOAT";
  names[32] = "FMT_16_16_16_16_FLOAT";
  names[33] = "FMT_32";
  names[34] = "FMT_32_32";
  names[35] = "FMT_32_32_32_32";
  names[36] = "FMT_32_FLOAT";
  names[37] = "FMT_32_32_FLOAT";
  names[38] = "FMT_32_32_32_32_FLOAT";
  names[57] = "FMT_32_32_32_FLOAT";
  return names;
}();

inline constexpr std::array<std::string_view, 4> kDimensionMnemonics = {"1D", "2D", "3D", "Cube"};
inline constexpr std::array<std::string_view, 4> kFilterMnemonics = {"point", "linear", "basemap", "keep"};
inline constexpr std::array<std::string_view, 8> kAnisotropyMnemonics = {
    "disabled", "max1to1", "max2to1", "max4to1", "max8to1", "max16to1", "", "keep"};

}  // namespace spvs::xenos
