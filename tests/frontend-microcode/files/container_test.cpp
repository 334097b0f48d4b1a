#define XXH_INLINE_ALL
#include <fmt/format.h>
#include <xxhash.h>

#include <utility>

#include "assembler/assembler.h"
#include "frontend-microcode/files/read_results.h"

namespace spvs::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

std::string Describe(const xenos::StoredShader& stored) {
  const xenos::Shader& shader = stored.shader;
  const auto semantic = [](xenos::Semantic s) {
    return fmt::format("{}.{}", static_cast<int>(s.usage), s.index);
  };
  std::string text = fmt::format("stage {}, {} registers, parameters in {}\n{:x}\n",
                                 static_cast<int>(shader.stage), shader.register_count,
                                 shader.parameter_register.value_or(255), fmt::join(shader.microcode, " "));
  for (const auto& [index, bits] : shader.float_literals)
    text += fmt::format("c{} {:x}\n", index, fmt::join(bits, " "));
  for (const auto& [index, value] : shader.bool_literals) text += fmt::format("b{} {}\n", index, value);
  for (const auto& [index, value] : shader.loop_literals) text += fmt::format("i{} {:x}\n", index, value);
  for (const auto& [slot, meaning] : shader.vertex_elements)
    text += fmt::format("slot {} {}\n", slot, semantic(meaning));
  for (const auto& [index, meaning, centroid] : shader.interpolators.value()) {
    text += fmt::format("interpolator {} {} {}\n", index, semantic(meaning), centroid);
  }
  for (const auto& [name, set, first, count] : stored.constants) {
    text += fmt::format("{} {} {} {}\n", name, static_cast<int>(set), first, count);
  }
  return text;
}

size_t TableOffset(const FileBytes& container, size_t header_offset) {
  return container[header_offset + 2] << 8 | container[header_offset + 3];
}

class ContainerTest : public testing::TestWithParam<Generation> {
 protected:
  const FileBytes vertex_ = WriteContainer(SampleVertexShader(), GetParam());
  const FileBytes pixel_ = WriteContainer(SamplePixelShader(), GetParam());
};

INSTANTIATE_TEST_SUITE_P(BothGenerations, ContainerTest,
                         testing::Values(Generation::k2005, Generation::kCurrent), [](const auto& test) {
                           return test.param == Generation::k2005 ? "Of2005" : "Current";
                         });

TEST_P(ContainerTest, EveryTableIsRead) {
  EXPECT_EQ(Describe(Read(vertex_).shaders.at(0)), Describe(SampleVertexShader()));
  EXPECT_EQ(Describe(Read(pixel_).shaders.at(0)), Describe(SamplePixelShader()));
}

TEST_P(ContainerTest, IsFoundAtAnyOffsetAmongFalseStarts) {
  const FileBytes junk = {0x7F, 0x10, 0x2A, 0x11, 0x01, 0x10, 0x2A, 0x0E, 0x00, 0x10, 0x2A};
  const xenos::ShaderFile file = Read(Join({junk, vertex_, pixel_, junk, vertex_, junk}));
  EXPECT_EQ(file.kind, xenos::FileKind::kContainers);
  EXPECT_THAT(file.damaged, IsEmpty());
  ASSERT_EQ(file.shaders.size(), 3U);
  EXPECT_EQ(file.shaders[0].offset, 11U);
  EXPECT_EQ(file.shaders[1].offset, 11 + vertex_.size());
  EXPECT_EQ(file.shaders[2].offset, 22 + vertex_.size() + pixel_.size());
  EXPECT_EQ(Describe(file.shaders[1]), Describe(SamplePixelShader()));
}

// The words are those of a real quad patch shader's list of inputs.
TEST(Container, ListsTheInputsOfAPatchShader) {
  const xenos::StoredShader stored = SampleVertexShader();
  const auto read = [&](uint32_t first_input, uint32_t second_input) {
    FileBytes file = WriteContainer(stored);
    // The first vertex element makes way for a second input.
    const size_t record = TableOffset(file, 24);
    SetBigEndianWord(file, record + 24, 2);
    SetBigEndianWord(file, record + 28, static_cast<uint32_t>(stored.shader.vertex_elements.size() - 1));
    SetBigEndianWord(file, record + 36, first_input);
    SetBigEndianWord(file, record + 40, second_input);
    const xenos::Shader shader = Read(file).shaders.at(0).shader;
    return std::pair(shader.is_tessellated, shader.domain);
  };
  EXPECT_FALSE(Read(WriteContainer(stored)).shaders.at(0).shader.is_tessellated);
  EXPECT_EQ(read(0xE90, 0x391), std::pair(true, xenos::Domain::kQuadPatch));
  EXPECT_EQ(read(0xE91, 0xE90), std::pair(true, xenos::Domain::kNone));
}

TEST_P(ContainerTest, IgnoresHints) {
  const xenos::FileHints wrong{"shader_0123456789ABCDEF.ucode.bin.vert", xenos::Stage::kVertex,
                               xenos::ByteOrder::kLittle};
  EXPECT_EQ(Describe(Read(pixel_, wrong).shaders.at(0)), Describe(SamplePixelShader()));
}

TEST_P(ContainerTest, EveryTruncationIsRefusedWithItsOffset) {
  for (auto end = pixel_.begin() + 4; end != pixel_.end(); ++end) {
    ASSERT_THAT(ReadError({pixel_.begin(), end}), HasSubstr("offset 0x0: the container"))
        << end - pixel_.begin();
  }
}

TEST_P(ContainerTest, DamageCostsNoOtherContainer) {
  FileBytes bad_usage = vertex_;
  SetBigEndianWord(bad_usage, TableOffset(vertex_, 4) - 4, 0xF0);
  FileBytes too_long = vertex_;
  SetBigEndianWord(too_long, 8, 12'000'000);
  const xenos::ShaderFile file = Read(Join({bad_usage, too_long, pixel_}));
  ASSERT_EQ(file.shaders.size(), 1U);
  EXPECT_EQ(file.shaders[0].shader.stage, xenos::Stage::kPixel);
  ASSERT_EQ(file.damaged.size(), 2U);
  EXPECT_EQ(file.damaged[0].message,
            fmt::format("offset {:#x}: usage 15 is undefined", TableOffset(vertex_, 4) - 4));
  EXPECT_THAT(file.damaged[1].message,
              HasSubstr(fmt::format("offset {:#x}: the container has", vertex_.size())));
}

TEST_P(ContainerTest, DamagedNamesCostNoShader) {
  xenos::StoredShader stored = SampleVertexShader();
  stored.constants[0].name = "a\n\xFF";
  FileBytes file = WriteContainer(stored, GetParam());
  EXPECT_EQ(Read(file).shaders.at(0).constants.at(0).name, "a??");
  SetBigEndianWord(file, TableOffset(file, 16) + 20, 0xFFFFFFF0);  // Where the entries are.
  EXPECT_THAT(Read(file).shaders.at(0).constants, IsEmpty());
}

TEST(Container, CentroidSamplingIsRead) {
  xenos::StoredShader stored = SamplePixelShader();
  stored.shader.interpolators->at(1).centroid = true;
  EXPECT_EQ(Describe(Read(WriteContainer(stored)).shaders.at(0)), Describe(stored));
}

TEST(Container, HandAssembledOneHasNoOptionalTables) {
  FileBytes file = WriteContainer(SamplePixelShader());
  SetBigEndianWord(file, 0, 0x102A1110);
  SetBigEndianWord(file, 16, 0);
  SetBigEndianWord(file, 20, 0);
  const xenos::StoredShader stored = Read(file).shaders.at(0);
  EXPECT_EQ(stored.shader.microcode, SamplePixelShader().shader.microcode);
  EXPECT_THAT(stored.shader.float_literals, IsEmpty());
  EXPECT_THAT(stored.constants, IsEmpty());
}

TEST(Container, LoopLiteralsMayHaveAWordBetweenThem) {
  xenos::StoredShader stored = SamplePixelShader();
  stored.shader.bool_literals.clear();
  FileBytes file = WriteContainer(stored);
  size_t at = TableOffset(file, 24) - 16;  // The second loop literal, and the two zeros after it.
  for (const uint32_t word : {0U, 0x239C0001U, 0x00010003U, 0U})
    SetBigEndianWord(file, std::exchange(at, at + 4), word);
  EXPECT_EQ(Describe(Read(file).shaders.at(0)), Describe(stored));
}

TEST(Container, BadFieldsAreNamed) {
  const FileBytes good = WriteContainer(SamplePixelShader());
  const size_t literals = TableOffset(good, 20);
  const size_t record = TableOffset(good, 24);
  const std::tuple<size_t, uint32_t, const char*> cases[] = {
      {record, 0xFFFFFFF4, "is not whole slots within a GPU part"},
      {record + 4, 13, "microcode of 13 bytes"},
      {record + 12, 16 << 8, "go to r16"},
      {record + 20, 17 << 5, "17 interpolators"},
      {record + 20, 3 << 5, "interpolators run past"},
      {literals + 16, 0xFFFFFFFF, "literal table runs past"},
      {literals + 20, 0x00FF0004, "from register 255 lie outside"},
      {literals + 20, 0x01FF0008, "from register 511 lie outside"},
      {literals + 20, 0x01FE0003, "whole registers"},
      {literals + 24, 0xFFFFFFFC, "lie outside the container"},
      {literals + 40, 0x2310FFFF, "literals run past"},
      {28, 1, "header"},
  };
  for (const auto& [offset, value, message] : cases) {
    FileBytes file = good;
    SetBigEndianWord(file, offset, value);
    EXPECT_THAT(ReadError(file), HasSubstr(message));
  }
}

TEST(Container, VertexElementsAreCounted) {
  xenos::StoredShader stored = SampleVertexShader();
  stored.shader.vertex_elements.resize(xenos::kMaxVertexFetches + 1);
  EXPECT_THAT(ReadError(WriteContainer(stored)), HasSubstr("1025 vertex elements are more than the limit"));
}

// Were each read in turn, their overlapping microcode would come to the square of the file's size.
TEST(Container, HeadersInsideAContainerAreNotRead) {
  constexpr uint32_t kCount = 5000;
  std::vector<uint32_t> words;
  for (uint32_t left = kCount; left > 0; --left) {
    words.insert(words.end(), {0x102A0E00, 60, 60 * left, 0, 0, 24, 0, 0, 0, 0, 0, 0, 0, 0, 0});
  }
  words.resize(words.size() + 15);
  EXPECT_EQ(Read(tools::BigEndianBytes(words)).shaders.size(), 1U);
}

TEST(Container, HasItsSizeAndTheHashOfAllItsBytes) {
  const FileBytes container = WriteContainer(SamplePixelShader());
  const xenos::StoredShader stored = Read(Join({{1, 2, 3}, container, {4, 5}})).shaders.at(0);
  EXPECT_EQ(stored.container_size, container.size());
  EXPECT_EQ(stored.container_hash, XXH3_64bits(container.data(), container.size()));
  EXPECT_EQ(stored.shader.variables.size(), SamplePixelShader().constants.size());
}

}  // namespace
}  // namespace spvs::test
