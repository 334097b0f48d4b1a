#include "dot/dot.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "io/failure.h"
#include "support/round_trip.h"
#include "support/shader_text.h"

namespace spvs::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

TEST(Dot, NestsConstructsAndMarksAddedBlocks) {
  Assembler assemble;
  const Words before =
      assemble(Shader{.body = Sketch("goto h; h: goto s; s: if t h; t: if h out; out: return")});
  const Words after = assemble(Shader{.body = Sketch("goto h; h: loop out c goto s; s: merge j if t j; t: if "
                                                     "j out; j: goto c; c: goto h; out: return")});
  const std::string dot = tools::Unwrap(tools::DrawDot(before, after));
  EXPECT_THAT(dot, HasSubstr(fmt::format("before_{} -> before_{} [label=\" F\", dir=back", assemble["h"],
                                         assemble["s"])));
  EXPECT_THAT(dot, HasSubstr(fmt::format("after_{0} [label=\"+ %{0}\", style=", assemble["j"])));
  EXPECT_THAT(dot, HasSubstr(fmt::format("after_{0} [label=\"%{0}\"]", assemble["t"])));
  EXPECT_THAT(dot,
              ContainsRegex(fmt::format(
                  "cluster_loop[^}}]*cluster_continue[^}}]*after_{} [^}}]*}}[^}}]*cluster_if[^}}]*after_{} ",
                  assemble["c"], assemble["t"])));
  EXPECT_THAT(Complaint(tools::DrawDot(before, before)), HasSubstr("OpLoopMerge"));
}

TEST(Dot, ShowsNamesAsPlainText) {
  const Words module = Assembler()(
      Shader{.annotations = "OpName %entry \"a\\\"];x\\\\N\n&lt;\xFF\xC3\xA9\"", .body = "OpReturn"});
  const std::string dot = tools::Unwrap(tools::DrawDot(module, module));
  EXPECT_THAT(dot, HasSubstr("[label=\"a\\\"];x\\\\N?&amp;lt;\xEF\xBF\xBD\xC3\xA9\"]"));
  EXPECT_THAT(dot, Not(HasSubstr("\xFF")));
}

}  // namespace
}  // namespace spvs::test
