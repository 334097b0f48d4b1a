#include "io/load_module.h"
#include "io/spirv_tools.h"
#include "probe/families.h"
#include "probe/form.h"
#include "probe/lower/module.h"
#include "spv_structurize/check.h"
#include "spv_structurize/structurize.h"
#include "tools/driver-fuzz/fuzzer_fixture.h"

namespace spvs::tools::fuzz {
namespace {

using testing::HasSubstr;

class Reduce : public FuzzerTest {
 protected:
  // The command fails while the module holds an OpPhi of two inputs.
  std::vector<uint32_t> KeepingAPhi(const std::vector<uint32_t>& input) {
    WriteFile(Path("in put.spv"), input);
    EXPECT_EQ(Fuzzer({"reduce", Path("in put.spv"), "-o", Path("out.spv"), "--", "sh", "-c",
                      "! od -An -v -tx4 \"$0\" | grep -q 000700f5", "{}"}),
              0)
        << printed;
    return LoadModule(Path("out.spv"));
  }

  static size_t CountBlocks(const std::vector<uint32_t>& module) {
    return probe::lower::Module(module).functions.at(0).blocks.size();
  }

  const probe::Probe irreducible{probe::Generate("irreducible", 40, 3)};
};

TEST_F(Reduce, KeepsAStructuredModuleValid) {
  const auto reduced = KeepingAPhi(probe::Lower(irreducible, {probe::Lowering::kFlow}));
  EXPECT_EQ(Validate(reduced), std::nullopt);
  EXPECT_THAT(CountBlocks(reduced), testing::AllOf(testing::Ge(3), testing::Le(5)));  // An if, or a loop.
}

TEST_F(Reduce, TakesBareJumps) {
  const auto reduced = KeepingAPhi(BuildShader(irreducible));
  EXPECT_EQ(Validate(Unwrap(Structurize(reduced))), std::nullopt);
  EXPECT_EQ(CountBlocks(reduced), 3);
}

TEST_F(Reduce, KeepsTheStructureOfAModuleThatTheValidatorRefuses) {
  probe::lower::Module module(probe::Lower(irreducible, {probe::Lowering::kFlow}));
  module.AddToPreamble({spv::Op::OpCapability, {static_cast<uint32_t>(spv::Capability::Kernel)}});
  ASSERT_NE(Validate(module.Words()), std::nullopt);
  const auto reduced = KeepingAPhi(module.Words());
  EXPECT_TRUE(Check(reduced));
  EXPECT_LE(CountBlocks(reduced), 5);
}

TEST_F(Reduce, DoesNotSlipToAnotherFailure) {
  WriteFile(Path("in.spv"), BuildShader(irreducible));
  const std::string big = "[ $(wc -c < \"$0\") -gt 5000 ]";
  ASSERT_EQ(
      Fuzzer({"reduce", Path("in.spv"), "-o", Path("a.spv"), "--", "sh", "-c", big + " && exit 3; exit 4"}),
      0);
  ASSERT_EQ(Fuzzer({"reduce", Path("in.spv"), "-o", Path("b.spv"), "--match", "big", "--", "sh", "-c",
                    big + " && echo big; exit 1"}),
            0);
  for (const char* name : {"a.spv", "b.spv"}) {
    EXPECT_THAT(std::filesystem::file_size(Path(name)), testing::AllOf(testing::Gt(5000), testing::Lt(5200)));
  }
}

TEST_F(Reduce, RefusesWhatItCannotHelpWith) {
  WriteFile(Path("in.spv"), BuildShader(irreducible));
  EXPECT_EQ(Fuzzer({"reduce", Path("in.spv"), "-o", Path("out.spv"), "--", "true"}), 2);
  EXPECT_THAT(printed, HasSubstr("succeeds on the input"));
  EXPECT_EQ(Fuzzer({"reduce", Path("in.spv"), "-o", Path("out.spv"), "--", "no-such-program"}), 2);
  EXPECT_EQ(Fuzzer({"reduce", Path("in.spv"), "-o", Path("./in.spv"), "--", "false"}), 2);
  EXPECT_FALSE(std::filesystem::exists(Path("out.spv")));
}

}  // namespace
}  // namespace spvs::tools::fuzz
