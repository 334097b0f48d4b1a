// Both forms of the toy recompiler's output are valid, and do what the guest program does.

#include <gtest/gtest.h>

#include <format>

#include "gpu/compute.h"
#include "io/load_module.h"
#include "io/spirv_tools.h"
#include "io/temporary_folder.h"
#include "support/module_edits.h"
#include "support/trusted_device.h"

namespace spvs::test {
namespace {

Words Recompiled(std::string_view form) {
  const tools::TemporaryFolder folder;
  const std::filesystem::path output = folder.path() / "out.spv";
  EXPECT_EQ(std::system(std::format("'{}' {} '{}'", SPVS_RECOMPILE, form, output.string()).c_str()), 0);
  return tools::LoadModule(output);
}

uint32_t Count(const Words& module, spv::Op wanted) {
  uint32_t count = 0;
  EditInstructions(module, [&](spv::Op op, Words&) { count += op == wanted; });
  return count;
}

uint32_t CollatzSteps(uint32_t number) {
  uint32_t steps = 0;
  for (; number > 1; ++steps) number = number % 2 == 0 ? number / 2 : 3 * number + 1;
  return steps;
}

TEST(Recompile, BothFormsAreValidAndOnlyTheDispatcherSwitches) {
  const Words dispatcher = Recompiled("dispatcher"), jumps = Recompiled("jumps");
  EXPECT_EQ(tools::Validate(dispatcher), std::nullopt);
  EXPECT_EQ(tools::Validate(jumps), std::nullopt);
  EXPECT_EQ(Count(dispatcher, spv::Op::OpSwitch), 1u);
  EXPECT_EQ(Count(jumps, spv::Op::OpSwitch), 0u);
  EXPECT_EQ(Count(jumps, spv::Op::OpLoopMerge), 1u);
}

TEST(Recompile, BothFormsRunTheGuestProgram) {
  const auto* device = TrustedDevice();
  if (!device) GTEST_SKIP() << kNoTrustedDevice;
  constexpr uint32_t kWorkgroups = 4, kInvocations = 64 * kWorkgroups;
  for (const char* form : {"dispatcher", "jumps"}) {
    Words cells(kInvocations), expected(kInvocations);
    for (uint32_t i = 0; i < kInvocations; ++i) {
      cells[i] = i;
      expected[i] = CollatzSteps(i);
    }
    tools::gpu::ComputeProgram(*device, Recompiled(form)).Run(cells, kWorkgroups);
    EXPECT_EQ(cells, expected) << form;
  }
}

}  // namespace
}  // namespace spvs::test
