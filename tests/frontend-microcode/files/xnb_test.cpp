#include "xnb/xnb.h"

#include <numeric>

#include "frontend-microcode/files/read_results.h"

namespace spvs::test {
namespace {

using testing::HasSubstr;

std::string UnpackError(const FileBytes& file) {
  const auto result = tools::UnpackXnb(file);
  return result ? "no error" : result.error().message;
}

FileBytes Counting(size_t size) {
  FileBytes bytes(size);
  std::iota(bytes.begin(), bytes.end(), 1);
  return bytes;
}

TEST(Xnb, OnlyPackedXboxFilesNeedUnpacking) {
  EXPECT_TRUE(tools::IsPackedXnb(WritePackedXnb({1})));
  EXPECT_FALSE(tools::IsPackedXnb(FileBytes{'X', 'N', 'B'}));
  const FileBytes plain = Join({{'X', 'N', 'B', 'x', 5, 0, 0, 0, 0, 0}, WriteContainer(SamplePixelShader())});
  EXPECT_FALSE(tools::IsPackedXnb(plain));
  EXPECT_EQ(Read(plain).shaders.at(0).offset, 10U);
}

TEST(Xnb, UnpacksAnyNumberOfFrames) {
  if (!SPVS_HAS_MSPACK) GTEST_SKIP() << "built without libmspack";
  for (const size_t size : {1, 32767, 32768, 32769, 65536, 200001}) {
    const FileBytes content = Counting(size);
    EXPECT_TRUE(tools::Unwrap(tools::UnpackXnb(WritePackedXnb(content))) == content) << size;
  }
}

TEST(Xnb, DamagedDataIsRefused) {
  if (!SPVS_HAS_MSPACK) GTEST_SKIP() << "built without libmspack";
  FileBytes file = WritePackedXnb(Counting(100));
  file[20] = 0x70;  // Block type 7.
  EXPECT_THAT(UnpackError(file), HasSubstr("damaged after 0 unpacked bytes"));
}

TEST(Xnb, EveryTruncationIsRefused) {
  FileBytes file = WritePackedXnb(Counting(100));
  for (file.pop_back(); !file.empty(); file.pop_back()) {
    ASSERT_THAT(UnpackError(file),
                HasSubstr(file.size() < 14 ? "header" : "offset 0xe: the file ends inside"));
  }
}

TEST(Xnb, ClaimedSizesAreCheckedBeforeUnpacking) {
  FileBytes file = WritePackedXnb(Counting(100));
  file[10] = 101;
  EXPECT_THAT(UnpackError(file), HasSubstr("unpacks to 100 bytes, not 101"));
  SetBigEndianWord(file, 10, 0xFFFFFFFF);
  EXPECT_EQ(tools::UnpackXnb(file).error().code, ErrorCode::kLimitExceeded);
}

}  // namespace
}  // namespace spvs::test
