// The components of each texture format.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>

namespace spvs::xenos {

enum SignMode : uint8_t { kUnsigned, kTwosComplement, kBiased, kGamma };

// The gamma curve gives a number of 10 bits.
inline constexpr double kGammaStep = 1.0 / 1023;

// The console widens components of these widths by repeating their bits.
constexpr bool IsNarrowWidth(uint32_t width) { return width >= 4 && width <= 6; }

// A format's layout is one word. It has a width for each of the four components, then a width of 0 for the
// constant lanes, then a flag for the narrow formats, and at the top the number of the last component.
inline constexpr uint32_t kWidthBits = 5;
inline constexpr uint32_t kWidthMask = (1U << kWidthBits) - 1;
inline constexpr uint32_t kNarrowFlag = 1U << 5 * kWidthBits;
inline constexpr uint32_t kLastComponentBit = 30;
inline constexpr uint32_t kTextureFormatCount = 64;

inline constexpr std::array<uint32_t, kTextureFormatCount> kTextureLayouts = [] {
  std::array<uint32_t, kTextureFormatCount> layouts{};
  const auto define = [&](std::initializer_list<uint32_t> formats, std::initializer_list<uint32_t> widths) {
    const auto last = static_cast<uint32_t>(widths.size() - 1);
    uint32_t layout = last << kLastComponentBit;
    for (uint32_t i = 0; i < 4; ++i) {
      const uint32_t width = widths.begin()[i < last ? i : last];
      layout |= width << i * kWidthBits | (IsNarrowWidth(width) ? kNarrowFlag : 0);
    }
    for (const uint32_t format : formats) layouts[format] = layout;
  };
  define({2, 8, 9, 58, 59}, {8});
  define({10, 49, 60}, {8, 8});
  define({6, 14, 50, 62}, {8, 8, 8, 8});
  define({3}, {5, 5, 5, 1});
  define({4}, {5, 6, 5});
  define({5}, {5, 5, 6});
  define({7, 54}, {10, 10, 10, 2});
  define({15}, {4, 4, 4, 4});
  define({16, 55}, {11, 11, 10});
  define({17, 56}, {10, 11, 11});
  define({24}, {16});
  define({13, 25}, {16, 16});
  define({21, 26}, {16, 16, 16, 16});
  // The rest are never scaled. Format 0 has one bit, but it is also what a host that fills in only some
  // fields leaves there, so it keeps all that its view gives.
  define({1, 22, 23, 27, 30, 33, 36, 39, 41, 43, 44, 46, 47}, {0});
  define({28, 31, 34, 37, 40, 42, 45, 48}, {0, 0});
  define({11, 12, 57}, {0, 0, 0});
  define({0, 18, 19, 20, 29, 32, 35, 38, 51, 52, 53, 61, 63}, {0, 0, 0, 0});
  return layouts;
}();

}  // namespace spvs::xenos
