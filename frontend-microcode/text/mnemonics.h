// The words of Xenos assembly for texture instructions, indexed by the value of the field that each names.
// Undefined values are empty. The other operations' names are in decode/opcodes.h.
#pragma once

#include <array>
#include <string_view>

namespace spvs::xenos {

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

inline constexpr std::array<std::string_view, 4> kDimensionMnemonics = {"1D", "2D", "3D", "Cube"};
inline constexpr std::array<std::string_view, 4> kFilterMnemonics = {"point", "linear", "basemap", "keep"};
inline constexpr std::array<std::string_view, 8> kAnisotropyMnemonics = {
    "disabled", "max1to1", "max2to1", "max4to1", "max8to1", "max16to1", "", "keep"};

}  // namespace spvs::xenos
