#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>

#include "frontend-microcode/rendering/fixture.h"
#include "support/trusted_device.h"

namespace spvs::test {
namespace {

TEST_F(RenderingTest, TheValidationLayerFailsATestThatMisusesVulkan) {
  if (TrustedDeviceOptions().validation_manifest.empty())
    GTEST_SKIP() << "SPVS_VALIDATION_LAYER does not name the manifest of the validation layer";
  const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO, .minLod = 2, .maxLod = 1};
  EXPECT_NONFATAL_FAILURE(TrustedDevice()->Create(vkCreateSampler, vkDestroySampler, info), "maxLod");
}

}  // namespace
}  // namespace spvs::test
