// A fixture that fetches from tf7.
#pragma once

#include <cstdint>
#include <string>

#include "frontend-microcode/rendering/fixture.h"

namespace spvs::test {

// r1 is the pixel's centre in a texture of 8 by 8, times c1. c2 is free for the test.
class TextureTest : public RenderingTest {
 protected:
  TextureTest() {
    state_.pixel_floats[0] = {0.125, 0.125, 1, 1};
    state_.pixel_floats[1] = {1, 1, 1, 1};
  }

  void Fetch(const GuestTexture& texture, const std::string& fetch_to_r2) {
    state_.SetTexture(7, texture);
    Draw("exece; mul r1, r0, c0; mul r1, r1, c1\n" + fetch_to_r2 + "\nmov oC0, r2");
  }

  // Changes the fetch constant that Fetch has set, for the fields that a GuestTexture does not have.
  void SetField(uint32_t word, uint32_t first_bit, uint32_t count, uint32_t value) {
    uint32_t& bits = state_.fetch_constants.at(6 * 7 + word);
    bits = (bits & ~(((1U << count) - 1) << first_bit)) | value << first_bit;
  }
  void SetDrawWord(uint32_t offset, uint32_t value) { state_.draw_words.at(offset / 4) = value; }
  void SetFormat(uint32_t format, bool is_integer) {
    SetField(1, 0, 6, format);
    SetField(3, 0, 1, is_integer);
  }

  // The level that is sampled when a pixel spans `texels` texels along each axis.
  testing::AssertionResult SamplesLevel(float level, float texels, const std::string& fetch) {
    state_.pixel_floats[1] = {texels / 8, texels / 8, 0, 0};
    Fetch(mipmapped_, fetch + "; mov r2, r2.w");
    return Shows({level, level, level, level}, 0.1F);
  }

  GuestTexture flat_ = CoordinateTexture({.width = 8, .height = 8});
  GuestTexture mipmapped_ = CoordinateTexture({.width = 64, .height = 64, .levels = 7});
  GuestTexture volume_ =
      CoordinateTexture({.type = VK_IMAGE_VIEW_TYPE_3D, .width = 8, .height = 8, .depth = 4});
  GuestTexture stacked_ =
      CoordinateTexture({.type = VK_IMAGE_VIEW_TYPE_2D_ARRAY, .width = 8, .height = 8, .layers = 4});
  GuestTexture cube_ =
      CoordinateTexture({.type = VK_IMAGE_VIEW_TYPE_CUBE, .width = 8, .height = 8, .layers = 6});
};

}  // namespace spvs::test
