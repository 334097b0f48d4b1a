#include "frontend-microcode/files/read_results.h"

namespace spvs::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using xenos::Stage;

std::vector<Stage> Stages(const xenos::ShaderFile& file) {
  std::vector<Stage> stages;
  stages.reserve(file.shaders.size());
  for (const xenos::StoredShader& stored : file.shaders) stages.push_back(stored.shader.stage);
  return stages;
}

class StorageTest : public testing::Test {
 protected:
  const xenos::Shader vertex_ = SampleVertexShader().shader;
  const xenos::Shader pixel_ = SamplePixelShader().shader;
  const size_t second_record_ = WriteStorage({vertex_}).size();
  FileBytes both_ = WriteStorage({vertex_, pixel_});
};

TEST_F(StorageTest, RecordsAreReadInOrder) {
  const xenos::ShaderFile file = Read(both_);
  EXPECT_EQ(file.kind, xenos::FileKind::kStorage);
  ASSERT_THAT(Stages(file), ElementsAre(Stage::kVertex, Stage::kPixel));
  EXPECT_EQ(file.shaders[1].shader.microcode, pixel_.microcode);
  EXPECT_EQ(file.shaders[1].offset, second_record_);
  EXPECT_THAT(file.warnings, IsEmpty());
}

TEST_F(StorageTest, EmptyAndRepeatedRecordsAreLeftOut) {
  const xenos::Shader other_stage{Stage::kPixel, vertex_.microcode};
  const xenos::ShaderFile file = Read(WriteStorage({vertex_, {}, vertex_, other_stage}));
  EXPECT_THAT(Stages(file), ElementsAre(Stage::kVertex, Stage::kPixel));
  EXPECT_THAT(file.damaged, IsEmpty());
  EXPECT_THAT(Read(WriteStorage({})).shaders, IsEmpty());
}

TEST_F(StorageTest, ACutOffLastRecordCostsNoOther) {
  for (both_.pop_back(); both_.size() > second_record_; both_.pop_back()) {
    const xenos::ShaderFile file = Read(both_);
    ASSERT_THAT(Stages(file), ElementsAre(Stage::kVertex));
    ASSERT_THAT(file.damaged, IsEmpty());
    ASSERT_THAT(file.warnings,
                ElementsAre(HasSubstr(fmt::format("{:#x}: the last record is cut off", second_record_))));
  }
}

TEST_F(StorageTest, AWrongHashCostsNoOtherRecord) {
  both_[30] ^= 1;
  const xenos::ShaderFile file = Read(both_);
  EXPECT_THAT(Stages(file), ElementsAre(Stage::kPixel));
  EXPECT_THAT(file.damaged.at(0).message, HasSubstr("offset 0x8"));
}

TEST_F(StorageTest, TheListOfDamageIsBounded) {
  std::vector<xenos::Shader> shaders(xenos::kMaxListedDamage + 10, vertex_);
  shaders.push_back(pixel_);
  FileBytes bytes = WriteStorage(shaders);
  for (size_t i = 0; i + 1 < shaders.size(); ++i) bytes[8 + i * (second_record_ - 8)] ^= 1;
  const xenos::ShaderFile file = Read(bytes);
  EXPECT_THAT(Stages(file), ElementsAre(Stage::kPixel));
  ASSERT_EQ(file.damaged.size(), xenos::kMaxListedDamage);
  EXPECT_THAT(file.damaged.back().message, HasSubstr("later damage is not listed"));
}

TEST_F(StorageTest, AnAbsurdLengthIsDamage) {
  SetBigEndianWord(both_, second_record_ + 8, 0xFFFFFFFF);
  const xenos::ShaderFile file = Read(both_);
  EXPECT_THAT(Stages(file), ElementsAre(Stage::kVertex));
  EXPECT_THAT(file.damaged.at(0).message, HasSubstr("claims 2147483647 words"));
}

TEST_F(StorageTest, OtherVersionsAreRefused) {
  SetBigEndianWord(both_, 4, 0x20200405);
  EXPECT_THAT(ReadError(both_), HasSubstr("version 0x20200405"));
  both_.resize(6);
  EXPECT_THAT(ReadError(both_), HasSubstr("inside its header"));
}

}  // namespace
}  // namespace spvs::test
