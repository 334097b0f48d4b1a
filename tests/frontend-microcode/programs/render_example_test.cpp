#include <stb_image.h>

#include <memory>

#include "frontend-microcode/programs/fixture.h"

namespace spvs::test {
namespace {

using testing::ElementsAre;
using testing::Gt;
using testing::Lt;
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
  EXPECT_THAT(color(600, 150), ElementsAre(31, 31, 36));  // The bones curl the mesh around this point.
  EXPECT_THAT(color(233, 303), ElementsAre(Gt(220), Gt(200), Gt(130)));  // A spot of the texture.
  EXPECT_THAT(color(210, 275), ElementsAre(Gt(190), Lt(70), Lt(50)));    // The ground between spots.
  EXPECT_THAT(color(740, 125), ElementsAre(Gt(140), Lt(130), Gt(100)));  // The same, in the hook's blue fog.
}

}  // namespace
}  // namespace spvs::test
