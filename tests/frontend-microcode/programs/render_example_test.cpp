#include <stb_image.h>

#include <memory>

#include "frontend-microcode/programs/fixture.h"

namespace spvs::test {
namespace {

using testing::ElementsAre;
using RenderExample = ProgramOnDevice;

TEST_F(RenderExample, DrawsItsPicture) {
  ASSERT_THAT(OnDevice("xenos-render-example out.png"), SucceedsQuietly());
  int width = 0;
  int height = 0;
  const std::unique_ptr<uint8_t[], void (*)(void*)> pixels(stbi_load("out.png", &width, &height, nullptr, 3),
                                                           stbi_image_free);
  ASSERT_EQ(std::pair(width, height), std::pair(800, 500));
  const auto color = [&](size_t x, size_t y) {
    const uint8_t* pixel = &pixels[3 * (y * width + x)];
    return std::vector<int>(pixel, pixel + 3);
  };
  EXPECT_THAT(color(5, 5), ElementsAre(31, 31, 36));   // Beside the card.
  EXPECT_THAT(color(50, 70), ElementsAre(0, 5, 51));   // z escapes at once: the palette's first colour.
  EXPECT_THAT(color(405, 208), ElementsAre(0, 0, 0));  // It never does: the last.
}

}  // namespace
}  // namespace spvs::test
