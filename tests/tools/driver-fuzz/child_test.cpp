#include "driver-fuzz/child.h"

#include <gmock/gmock.h>

#include "io/failure.h"

namespace spvs::tools::fuzz {
namespace {

Ending Shell(const std::string& script, const Caps& caps = {}) {
  const Deadline never;
  return Child({"sh", "-c", script}, caps, never).Wait();
}

TEST(Child, ReportsHowItEnded) {
  EXPECT_EQ(Shell("exit 3").Name(), "exit-3");
  EXPECT_EQ(Shell("kill -SEGV $$").Name(), "SIGSEGV");
  const Deadline never;
  EXPECT_THROW(Child({"no-such-program"}, {}, never), Failure);
}

TEST(Child, CountsTheTimeOfItsDescendants) {
  EXPECT_EQ(Shell("(while :; do :; done) & wait", {.seconds = 0.2}).Name(), "hang");
  EXPECT_EQ(Shell("sleep 100; true", {.seconds = 0.2}).Name(), "hang");
}

TEST(Child, KeepsTheEndOfAFloodOfOutput) {
  const Deadline never;
  Child child({"sh", "-c", "head -c 9000000 /dev/zero; echo end"}, {.seconds = 60}, never);
  EXPECT_EQ(child.Wait(), Ending{});
  EXPECT_LT(child.output().size(), 3'000'000);
  EXPECT_TRUE(child.output().ends_with("end\n"));
}

TEST(Child, CarriesMessagesLargerThanAnyBuffer) {
  const Deadline never;
  const std::string message(3'000'000, 'm');
  EXPECT_TRUE(Child({"sh", "-c", "cat <&3 >&3"}, {.seconds = 60}, never).Exchange(message) == message);
}

TEST(Child, GivesWayToTheDeadline) {
  const Deadline soon(0.05);
  EXPECT_THROW(Child({"sleep", "100"}, {.seconds = 200}, soon).Wait(), Stopped);
}

}  // namespace
}  // namespace spvs::tools::fuzz
