// A fixture that runs vertex shaders on the trusted device and holds them to the reference interpreter.
#pragma once

#include <gmock/gmock.h>

#include <optional>
#include <string>

#include "conformance/vectors.h"
#include "frontend-microcode/execution/reference.h"
#include "support/trusted_device.h"

namespace spvs::test {

using tools::conformance::Tolerance;

class ExecutionTest : public testing::Test {
 protected:
  void SetUp() override {
    if (!TrustedDevice()) GTEST_SKIP() << kNoTrustedDevice;
  }

  // Puts `vectors` in the vertex buffer vf0.
  void SetVertices(const std::vector<Vec4>& vectors);

  // Compares o0 to o7 of vertices 0 to `count` - 1, but for those whose results are not portable. Fails if
  // none is left.
  testing::AssertionResult MatchesReference(const std::string& listing, uint32_t count,
                                            Tolerance tolerance = Tolerance::kExact);

  // Vertex 0's o0, for values that are worked out in the test itself.
  Vec4 FirstOutput(const std::string& listing);

  GuestState state_;
  xenos::Key key_;
  std::vector<uint32_t> literals_;           // The float constants that the translator is told.
  std::optional<xenos::Features> features_;  // In place of the device's.
  // Also compares results that are not portable, taking a denormal in an export for a zero.
  bool compares_denormals_ = false;

 private:
  static constexpr uint16_t kCompared = 0xFF;

  xenos::Shader MakeShader(const std::string& listing) const;
  std::vector<std::map<uint32_t, Vec4>> RunOnDevice(const xenos::Shader& shader, uint32_t count);

  xenos::Translator translator_;
};

}  // namespace spvs::test
