#include "frontend-microcode/files/file_writers.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <map>

#include "assembler/assembler.h"

namespace spvs::test {
namespace {

using tools::BigEndianBytes;
using xenos::Shader;
using xenos::Stage;
using xenos::Usage;
using Words = std::vector<uint32_t>;

void Append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }
uint32_t Count(const auto& items) { return static_cast<uint32_t>(items.size()); }

Words ConstantTable(const xenos::StoredShader& stored) {
  const bool is_pixel = stored.shader.stage == Stage::kPixel;
  Words table = {28, 0, is_pixel ? 0xFFFF0300 : 0xFFFE0300, Count(stored.constants), 28, 0, 0};
  Words names;
  for (const xenos::NamedConstant& constant : stored.constants) {
    const uint32_t base = constant.set == xenos::RegisterSet::kBool   ? 128
                          : constant.set == xenos::RegisterSet::kLoop ? 16
                                                                      : 0;
    const uint32_t vertex_base = constant.set == xenos::RegisterSet::kSampler ? 16 : 0;
    Append(table,
           {28 + 20 * Count(stored.constants) + 4 * Count(names),
            static_cast<uint32_t>(constant.set) << 16 | (constant.first - (is_pixel ? base : vertex_base)),
            constant.count << 16, 0, 0});
    for (size_t i = 0; i <= constant.name.size(); ++i) {
      if (i % 4 == 0) names.push_back(0);
      names.back() |= uint32_t{static_cast<uint8_t>(constant.name.c_str()[i])} << (24 - 8 * (i % 4));
    }
  }
  Append(table, names);
  table.insert(table.begin(), 4 * Count(table));
  return table;
}

Words LiteralTable(const Shader& shader, Generation generation, Words& gpu_part) {
  Words lists;
  for (const xenos::FloatLiteral& literal : shader.float_literals) {
    const uint32_t index = literal.index + (shader.stage == Stage::kPixel ? 256 : 0);
    const Words values(literal.bits.begin(), literal.bits.end());
    if (generation == Generation::k2005) {
      lists.push_back((0x300 + 16 * index) << 16 | 4);
      Append(lists, values);
    } else {
      Append(lists, {index << 16 | 4, 4 * Count(gpu_part)});
      Append(gpu_part, values);
    }
  }
  if (generation == Generation::kCurrent) lists.push_back(0);
  std::map<uint32_t, uint32_t> words;
  for (const auto& [index, value] : shader.bool_literals)
    words[0x2300 + index / 32 * 4] |= uint32_t{value} << index % 32;
  for (const auto& [index, value] : shader.loop_literals) words[0x2320 + 4 * index] = value;
  for (const auto& [address, value] : words) Append(lists, {address << 16 | 1, value});
  Append(lists, {0, 0});

  Words table = {0, 0, 0, 0, 4 * Count(lists)};
  if (generation == Generation::k2005) table.push_back(0);
  Append(table, lists);
  return table;
}

Words ProgramRecord(const Shader& shader, Generation generation, uint32_t microcode_offset) {
  Words entries;
  for (const auto& [slot, semantic] : shader.vertex_elements) {
    entries.push_back(slot | static_cast<uint32_t>(semantic.usage) << 12 | semantic.index << 16);
  }
  uint32_t sampling = 0;
  for (const auto& [index, semantic, centroid] : *shader.interpolators) {
    entries.push_back(semantic.index | static_cast<uint32_t>(semantic.usage) << 4 | index << 8 | 0xF000);
    sampling |= (centroid ? 1U : 0x10001U) << index;
  }
  const uint32_t count = Count(*shader.interpolators);
  const uint32_t elements = Count(shader.vertex_elements);
  const bool is_pixel = shader.stage == Stage::kPixel;
  const uint32_t control = is_pixel
                               ? (shader.register_count - 1U) << 8 | (shader.parameter_register ? 1 << 18 : 0)
                               : (shader.register_count - 1U) | (count - 1) << 20;
  Words record = {control, 0, 0, 0, 0, 0};
  if (generation == Generation::kCurrent) {
    record = {microcode_offset,
              4 * Count(shader.microcode),
              control,
              uint32_t{shader.parameter_register.value_or(0)} << 8,
              0,
              count << 5 | count};
  }
  Append(record, is_pixel ? Words{sampling, 1} : Words{1, elements, 0});
  if (!is_pixel) Append(record, generation == Generation::k2005 ? Words{0, 0x290} : Words{0x290});
  Append(record, entries);
  return record;
}

}  // namespace

FileBytes Join(std::initializer_list<FileBytes> parts) {
  FileBytes whole;
  for (const FileBytes& part : parts) whole.insert(whole.end(), part.begin(), part.end());
  return whole;
}

FileBytes LittleEndianBytes(const std::vector<uint32_t>& words) {
  FileBytes bytes = BigEndianBytes({words.rbegin(), words.rend()});
  std::ranges::reverse(bytes);
  return bytes;
}

void SetBigEndianWord(FileBytes& file, size_t offset, uint32_t value) {
  std::ranges::copy(BigEndianBytes({value}), &file.at(offset));
}

FileBytes WriteContainer(const xenos::StoredShader& stored, Generation generation) {
  const Shader& shader = stored.shader;
  const bool is_2005 = generation == Generation::k2005;
  Words words(is_2005 ? 6 : 9);
  Words gpu_part;
  const auto add_table = [&](size_t header_word, const Words& table) {
    words[header_word] = 4 * Count(words);
    Append(words, table);
  };
  add_table(4, ConstantTable(stored));
  add_table(is_2005 ? 3 : 5, LiteralTable(shader, generation, gpu_part));
  add_table(is_2005 ? 5 : 6, ProgramRecord(shader, generation, 4 * Count(gpu_part)));
  Append(gpu_part, shader.microcode);
  words[0] = (is_2005 ? 0x102A0E00 : 0x102A1100) | (shader.stage == Stage::kVertex ? 1 : 0);
  words[1] = 4 * Count(words);
  words[2] = 4 * Count(gpu_part);
  Append(words, gpu_part);
  return BigEndianBytes(words);
}

FileBytes WriteStorage(const std::vector<Shader>& shaders) {
  FileBytes file = {'X', 'E', 'S', 'H', 0x20, 0x20, 0x12, 0x19};
  for (const Shader& shader : shaders) {
    const FileBytes microcode = BigEndianBytes(shader.microcode);
    const uint64_t hash = XXH3_64bits(microcode.data(), microcode.size());
    const uint32_t length = Count(shader.microcode) | (shader.stage == Stage::kPixel ? 1U << 31 : 0);
    file = Join({file,
                 LittleEndianBytes({static_cast<uint32_t>(hash), static_cast<uint32_t>(hash >> 32), length}),
                 microcode});
  }
  return file;
}

FileBytes WritePackedXnb(const FileBytes& content) {
  constexpr size_t kFrameSize = 32768;
  // No call translation, block type 3 and a 24-bit length, in little-endian halves; then three match offsets.
  const uint32_t bits = 3 << 28 | Count(content) << 4;
  FileBytes frame = LittleEndianBytes({bits >> 16 | bits << 16, 1, 1, 1});
  FileBytes frames;
  for (size_t at = 0; at < content.size(); at += kFrameSize, frame.clear()) {
    const size_t size = std::min(kFrameSize, content.size() - at);
    frame.insert(frame.end(), &content[at], &content[at] + size);
    frame.resize(frame.size() + size % 2);
    const FileBytes sizes = BigEndianBytes({static_cast<uint32_t>(size << 16 | frame.size())});
    frames =
        Join({frames, size == kFrameSize ? FileBytes{sizes[2], sizes[3]} : Join({{0xFF}, sizes}), frame});
  }
  return Join(
      {{'X', 'N', 'B', 'x', 5, 0x80}, LittleEndianBytes({Count(frames) + 14, Count(content)}), frames});
}

xenos::StoredShader SampleVertexShader() {
  const Words microcode = tools::AssembleMicrocode(R"(
      vfetch_full r1, r0.x, vf0
      vfetch_full r2, r0.x, vf0
      alloc position
      mul oPos, r1, c255
      alloc interpolators
      exece
      mov o0, r2
      mov o1, c4)");
  return {.shader = {.stage = Stage::kVertex,
                     .microcode = microcode,
                     .float_literals = {{255, {0x3F000000, 0x3F000000, 0x3F800000, 0x3F800000}}},
                     .interpolators = {{{0, {Usage::kTexCoord, 3}}, {1, {Usage::kColor, 0}}}},
                     .vertex_elements = {{3, {Usage::kPosition, 0}}, {4, {Usage::kTexCoord, 3}}},
                     .register_count = 3},
          .constants = {{"tint", xenos::RegisterSet::kFloat, 4, 1},
                        {"heights", xenos::RegisterSet::kSampler, 17, 1}}};
}

xenos::StoredShader SamplePixelShader() {
  const Words microcode = tools::AssembleMicrocode(R"(
      loop i31, Done
      label Body
      add r0, r0, c254
      endloop i31, Body
      label Done
      cexec b129
      mad r0, r1, c255, r0
      alloc colors
      exece
      mov oC0, r0)");
  xenos::StoredShader stored{
      .shader = {.stage = Stage::kPixel,
                 .microcode = microcode,
                 .float_literals = {{254, {0x3F800000, 0, 0, 0}}, {255, {0, 0x40000000, 0x40400000, 0}}},
                 .loop_literals = {{30, 0x00FF0105}, {31, 0x00010003}},
                 .interpolators = {{{0, {Usage::kColor, 0}}, {1, {Usage::kTexCoord, 3}}}},
                 .register_count = 5,
                 .parameter_register = 2},
      .constants = {{"fog", xenos::RegisterSet::kBool, 160, 1},
                    {"lights", xenos::RegisterSet::kLoop, 17, 1},
                    {"bones", xenos::RegisterSet::kFloat, 8, 12},
                    {"diffuse", xenos::RegisterSet::kSampler, 2, 1}}};
  for (uint32_t index = 128; index < 160; ++index)
    stored.shader.bool_literals.push_back({index, index == 129});
  return stored;
}

}  // namespace spvs::test
