#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "bench/compiler.h"
#include "bench/pixel_shaders.h"
#include "bench/scene.h"
#include "io/failure.h"
#include "io/files.h"
#include "io/temporary_folder.h"
#include "io/text.h"
#include "support/trusted_device.h"

namespace spvs::tools::bench {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

class BesideGlsl : public testing::TestWithParam<size_t> {};

TEST_P(BesideGlsl, AListingDrawsWhatItsGlslDraws) {
  const gpu::Device* device = test::TrustedDevice();
  if (!device) GTEST_SKIP() << test::kNoTrustedDevice;
  const PixelShader shader = ReadBesideGlsl().at(GetParam());
  const gpu::RenderTarget target = Scene::CreateTarget(*device, 32);
  const Scene scene(target, shader);
  const auto draw = [&](const xenos::Host& host, const Words& module) {
    Scene::Form(scene, host, module).Draw();
    return target.ReadColor();
  };
  const Picture expected = draw({}, shader.other);
  // Two blank pictures would agree too.
  EXPECT_GT(std::set(expected.begin(), expected.end()).size(), expected.size() / 8) << shader.input.name;
  for (const Variant variant : {Variant::kKnown, Variant::kPrepared}) {
    EXPECT_EQ(Disagreement(draw(HostFor(variant), scene.Translate(variant)), expected), std::nullopt)
        << shader.input.name << ", " << NameOf(variant);
  }
}

INSTANTIATE_TEST_SUITE_P(, BesideGlsl, testing::Range<size_t>(0, 5));

TEST(Disagreement, AllowsRoundingAndOnePixelInAHundred) {
  const Picture gray(200, {0.5, 0.5, 0.5, 0.5});
  Picture other(200, {0.5, 0.5F + 3.0F / 255, 0.5, 0.5});
  other[0][0] = other[1][3] = 1;
  EXPECT_EQ(Disagreement(gray, other), std::nullopt);
  other[2][2] = 0.5F - 4.0F / 255;
  EXPECT_EQ(Disagreement(gray, other), "3 of 200 pixels differ");
}

TEST(Spread, TakesTheMiddleOfEachEqualPart) {
  const std::vector<int> all = {0, 1, 2, 3, 4, 5, 6, 7, 8};
  EXPECT_THAT(Spread({.sample = 3}, all), ElementsAre(1, 4, 7));
  EXPECT_EQ(Spread({.sample = 20}, all), all);
  EXPECT_EQ(Spread({}, all), all);
}

TEST(Batch, CompilesEqualModulesOnceAndReadsTheDriversOwnNames) {
  Batch batch;
  const size_t first = batch.Add("first", {1});
  const size_t second = batch.Add("second", {2});
  const size_t failing = batch.Add("failing", {3});
  EXPECT_EQ(batch.Add("first again", {1}), first);

  const std::string answer = R"([
    {"device": {"name": "Adreno", "driver": "turnip Mesa driver", "driver_version": "1"},
     "compile_ms": 2, "statistics": {"Instruction Count": 30, "Registers used": 4}},
    {"compile_ms": 5, "statistics": {"Instruction Count": 70}},
    {"error": "out of memory"}])";
  const Batch::Results results = batch.Compile({}, "printf %s " + ShellWord(answer) + "; :");
  EXPECT_EQ(results.driver, Driver::kTurnip);
  const std::vector<Batch::Pair> pairs = {{"a", first, second, 0.25, 0.5}, {"b", first, failing}};
  EXPECT_THAT(results.Samples(pairs, &Cost::milliseconds), ElementsAre(FieldsAre("a", 2.25, 5.5, 1)));
  EXPECT_THAT(results.Samples(pairs, &Cost::instructions), ElementsAre(FieldsAre("a", 30, 70, 1)));
  EXPECT_THAT(results.Samples(pairs, &Cost::registers), ElementsAre());
  EXPECT_THROW(batch.Compile({}, "false"), Failure);
}

TEST(ReadBesidePeer, RefusesAPeerThatLeavesInterpolatorsOut) {
  const TemporaryFolder shaders, outputs;
  const std::filesystem::path output = outputs.path() / "two_interpolators.spv";
  WriteFile(output, ReadBesideGlsl().at(3).other);
  const Settings settings{.translator_peer = "peer() { cp " + ShellWord(output.string()) +
                                             " \"$2\"; echo $INTERPOLATORS; }; peer"};

  WriteFile(shaders.path() / "a.frag.txt", std::string_view("alloc colors; exece; add oC0, r0, r2"));
  EXPECT_EQ(ReadBesidePeer(settings, shaders.path()).at(0).other_milliseconds, 0b101 * 1000);
  WriteFile(shaders.path() / "a.frag.txt", std::string_view("alloc colors; exece; mad oC0, r0, r1, r2"));
  EXPECT_THROW(ReadBesidePeer(settings, shaders.path()), Failure);
}

}  // namespace
}  // namespace spvs::tools::bench
