#include "assembler/assembler.h"
#include "conformance/vectors.h"
#include "frontend-microcode/files/read_results.h"
#include "support/outside.h"

namespace spvs::test {
namespace {

using xenos::Stage;

std::string Relist(Stage stage, std::string_view listing) {
  return tools::Unwrap(xenos::Disassemble({stage, tools::AssembleMicrocode(listing)}));
}

TEST(Listing, ControlFlow) {
  const std::string listing = R"(/*    0.0 */       alloc position
/*    0.1 */       exec Yield=true    // PredicateClean=false
/*    9   */          setp_gt r0._, r1.z
/*    1.0 */       loop i31, L6, Repeat=true
                label L3
/*    1.1 */       cexec !b4, Yield=true
/*   10   */          serialize
                      nop
/*    2.0 */ (!p0) endloop i31, L3
/*    2.1 */  (p0) jmp L3
                label L6
/*    3.0 */       cjmp b255, L11
/*    3.1 */       ccall !b0, L15
/*    4.0 */ (!p0) call L15
/*    4.1 */       alloc export = 2
/*    5.0 */       jmp L6
                label L11
/*    5.1 */       alloc interpolators
/*    6.0 */       cexece b7    // PredicateClean=false
/*    6.1 */  (p0) exece
/*    7.0 */       exece
                label L15
/*    7.1 */       call L15
/*    8.0 */       ret
/*    8.1 */       cnop
)";
  EXPECT_EQ(Relist(Stage::kVertex, listing), listing);
}

TEST(Listing, ArithmeticAndVertexFetches) {
  const std::string listing = R"(/*    0.0 */       exec
/*    1   */          mul_sat r2.xy__, -r_abs[1].yxzw, c[8+a0]
              +       sqrt r[3+aL].___w, c[9+a0].z
/*    2   */    (!p0) mad oPos.x01w, c_abs[0], r[63+aL], -c_abs[255+aL].wwww
/*    3   */     (p0) dp3 o15.x___, r1, r2
              +  (p0) subs_sat o15._y__, r7.zx
/*    4   */          mulsc eM4.__z_, -c9.y, -r39.w
/*    5   */          max oPts._, r0, r0
/*    6   */          setp_clr r1.x___
/*    0.1 */       exece
/*    7   */          vfetch_full r1.x01_, r[2+aL].w, vf94, RoundIndex=true, ExpAdjust=-32, Offset=-3, DataFormat=FMT_16_16, Stride=255, Signed=true, NumFormat=integer, PrefetchCount=8
/*    8   */     (p0) vfetch_mini r[5+aL], Offset=4, DataFormat=FMT_32_32_32_FLOAT
/*    9   */          vfetch_full r3._, r0.x, vf0
)";
  EXPECT_EQ(Relist(Stage::kVertex, listing), listing);
}

TEST(Listing, TexturesAndPixelExports) {
  const std::string listing = R"(/*    0.0 */       exec
/*    2   */          tfetch1D r0, r1.y, tf31, FetchValidOnly=false, UnnormalizedTextureCoords=true, OffsetX=-0.5
/*    3   */          tfetch3D r0.wz__, r1.zyx, tf0, MagFilter=point, MinFilter=linear, MipFilter=basemap, AnisoFilter=max16to1, VolMagFilter=linear, VolMinFilter=point, OffsetY=7.5, OffsetZ=-8
/*    4   */    (!p0) tfetchCube r0, r1.xyw, tf2, UseComputedLOD=false, UseRegisterLOD=true, UseRegisterGradients=true, LODBias=-0.0625
/*    5   */          getBCF2D r0.x___, r1.xy, tf1, LODBias=3.9375
/*    6   */          getCompTexLOD2D r0.x___, r1.xy, tf1
/*    7   */          getWeightsCube r0, r1.xyz, tf1
/*    0.1 */       exec
/*    8   */          getGradients r0, r1.zw, tf0
/*    9   */          setTexLOD r1.w
/*   10   */          setGradientH r1.xyz
/*   11   */          setGradientV r[1+aL].zzx
/*    1.0 */       alloc colors
/*    1.1 */       exece
/*   12   */          max oC3, r0, r0
/*   13   */          maxs oDepth.x___, r0.zz
/*   14   */          mad eA, r0, c1, c2
)";
  EXPECT_EQ(Relist(Stage::kPixel, listing), listing);
}

TEST(Listing, ShowsWhatXeniasWouldLose) {
  const std::string listing = R"(/*    0.0 */       exece
/*    1   */          tfetch1D r0, r1.xy, tf0
/*    2   */          tfetch1D r0, r1.xxy, tf0
/*    3   */          vfetch_full r1, r0.x, vf0, DataFormat=FMT_16_16, Signed=true, NoZero=true
/*    0.1 */       cnop
)";
  EXPECT_EQ(Relist(Stage::kVertex, listing), listing);
}

TEST(Listing, RefusesWhatIsNoMicrocode) { EXPECT_FALSE(xenos::Disassemble({Stage::kPixel, {1, 2, 3}})); }

std::string WithoutOurAdditions(std::string listing) {
  constexpr std::string_view kNoZero = ", NoZero=true";
  for (size_t at = 0; (at = listing.find(kNoZero, at)) != listing.npos;) listing.erase(at, kNoZero.size());
  return listing;
}

TEST(Listing, IsXeniasForEveryVector) {
  const auto folder = SharedPath("xenos/vectors");
  if (!folder) GTEST_SKIP() << kNoSharedData;
  const auto lines = tools::conformance::ReadVectorLines(*folder);
  ASSERT_FALSE(lines.empty());
  for (const auto& [place, text] : lines) {
    const auto vector = tools::conformance::ParseVector(text);
    const std::string listing = tools::Unwrap(xenos::Disassemble(vector.shader));
    ASSERT_EQ(WithoutOurAdditions(listing), vector.disassembly) << place;
    const Result<xenos::Shader> again = xenos::Assemble(listing, vector.shader.stage);
    ASSERT_TRUE(again) << place << ": " << again.error().message;
    ASSERT_EQ(tools::Unwrap(xenos::Disassemble(*again)), listing) << place;
  }
}

}  // namespace
}  // namespace spvs::test
