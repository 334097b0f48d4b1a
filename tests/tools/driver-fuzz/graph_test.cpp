#include "probe/graph.h"

#include <gmock/gmock.h>

#include "io/failure.h"
#include "probe/families.h"
#include "probe/probe.h"

namespace spvs::tools::probe {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(GraphText, RoundTrips) {
  const Graph graph{{1, 2}, {2, 1, 3}, {3}, {}};
  EXPECT_EQ(FormatGraph(graph), "0: 1 2\n1: 2 1 3\n2: 3\n3:\n");
  EXPECT_EQ(ParseGraph(FormatGraph(graph)), graph);
  EXPECT_EQ(ParseGraph("# a: b\r\n\r\n0:1\t2 # c\r\n 1 : 2 1 3\r\n2: 3\r\n3:"), graph);
}

TEST(GraphText, NamesTheLineOfAnError) {
  const std::pair<const char*, const char*> cases[] = {
      {"0: 1\n2:", "line 2: expected '1:'"},     {"0 1", "line 1: expected '0:'"},
      {"\n0: 7", "line 2: there is no block 7"}, {"0: -1", "line 1: '-1' is no block number"},
      {"0: 99999999999", "no block number"},     {"# nothing", "no blocks"}};
  for (const auto& bad : cases) {
    EXPECT_THAT([&] { ParseGraph(bad.first); }, ThrowsMessage<Failure>(HasSubstr(bad.second)));
  }
}

TEST(Graph, TidyDropsWhatIsDeadOrRepeated) {
  EXPECT_EQ(Tidy({{3, 3, 2}, {2}, {}, {2}}), (Graph{{1, 2}, {2}, {}}));
}

TEST(Families, GiveTidyProbesOfAboutTheAskedSize) {
  for (const std::string_view family : FamilyNames()) {
    for (const uint32_t blocks : {1u, 2u, 3u, 5u, 12u, 100u, 100'000u}) {
      SCOPED_TRACE(fmt::format("{} {}", family, blocks));
      const Graph graph = Generate(family, blocks, 1);
      EXPECT_NEAR(static_cast<double>(graph.size()), blocks, 4 + blocks / 20.0);
      EXPECT_TRUE(Tidy(graph) == graph);
      EXPECT_NO_THROW(WaysOut(graph));
    }
  }
}

TEST(Families, DependOnTheSeedAlone) {
  EXPECT_EQ(Generate("reducible", 80, 7), Generate("reducible", 80, 7));
  EXPECT_NE(Generate("reducible", 80, 7), Generate("reducible", 80, 8));
  EXPECT_THROW(Generate("spaghetti", 80, 7), Failure);
}

TEST(Model, RefusesGraphsThatMakeNoProbe) {
  EXPECT_THAT([] { WaysOut({{1, 2}, {1}, {}}); }, ThrowsMessage<Failure>(HasSubstr("block 1 never")));
  EXPECT_THAT([] { WaysOut({{1}, {0, 2}, {}}); }, ThrowsMessage<Failure>(HasSubstr("to the entry")));
}

}  // namespace
}  // namespace spvs::tools::probe
