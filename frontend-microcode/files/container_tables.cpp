#include "files/container_tables.h"

#include <algorithm>

#include "decode/program.h"

namespace spvs::xenos {
namespace {

// Byte addresses in the console's file of constants.
constexpr uint32_t kFloatAddress = 0x300;
constexpr uint32_t kBoolAddress = 0x2300;
constexpr uint32_t kLoopAddress = 0x2320;
constexpr uint32_t kEndAddress = kLoopAddress + 4 * kLoopConstantCount;

// Both generations put the byte length of their literal lists here, and the lists soon after.
constexpr size_t kListLengthOffset = 16;

// The first word of an entry of any literal list.
struct ListEntry {
  explicit ListEntry(uint32_t word) : place(word >> 16), count(word & 0xFFFF) {}
  uint32_t place;  // A register or an address.
  uint32_t count;  // Of the values, in words.
};

// `first` counts across both stages. `entry` is only for errors.
Status AddFloats(const Bytes& entry, uint32_t first, const Bytes& values, Shader& shader) {
  const uint32_t base = shader.stage == Stage::kPixel ? kFloatConstantCount : 0;
  const size_t count = values.size() / 16;
  if (values.size() % 16 != 0) return entry.Malformed(0, "the float literals do not fill whole registers");
  if (first < base || first - base + count > kFloatConstantCount) {
    return entry.Malformed(0, "the float literals from register ", first,
                           " lie outside the stage's registers");
  }
  if (shader.float_literals.size() + count > kFloatConstantCount) {
    return entry.Malformed(0, "there are more float literals than registers");
  }
  for (uint32_t i = 0; i < count; ++i) {
    FloatLiteral& literal = shader.float_literals.emplace_back(FloatLiteral{first - base + i});
    for (uint32_t lane = 0; lane < 4; ++lane) literal.bits[lane] = values.Word(16 * i + 4 * lane);
  }
  return {};
}

Status AddBoolsAndLoops(const Bytes& entry, uint32_t address, const Bytes& values, Shader& shader) {
  if (address % 4 != 0) return entry.Malformed(0, "the literals' address is no multiple of 4");
  for (size_t at = 0; at < values.size() && address < kEndAddress; at += 4, address += 4) {
    const uint32_t value = values.Word(at);
    if (address >= kLoopAddress) {
      shader.loop_literals.push_back({(address - kLoopAddress) / 4, value});
      continue;
    }
    if (shader.bool_literals.size() == kBoolConstantCount) {
      return entry.Malformed(0, "there are more bool literals than registers");
    }
    for (uint32_t bit = 0; bit < 32; ++bit) {
      shader.bool_literals.push_back({(address - kBoolAddress) * 8 + bit, (value >> bit & 1) != 0});
    }
  }
  return {};
}

// Some readers skip a word after each entry, and no known file shows whether it is there. So a zero that is
// followed by a loop constant is taken for that word, and not for the end of the list.
bool IsPadding(const Bytes& list) {
  const uint32_t next = ListEntry(list.Word(4)).place;
  return list.Word(0) == 0 && next >= kLoopAddress && next < kEndAddress;
}

// Entries that hold an address, a count and that many values, up to a zero word.
Status ReadInlineWords(Bytes list, Shader& shader) {
  while (list.Word(0) != 0) {
    const ListEntry entry(list.Word(0));
    if (!list.Has(4, 4 * entry.count)) return list.Malformed(0, "the literals run past their table");
    const Bytes values = list.Part(4, 4 * entry.count);
    Status status;
    if (entry.place >= kBoolAddress) {
      status = AddBoolsAndLoops(list, entry.place, values, shader);
    } else if (entry.place >= kFloatAddress) {
      if (entry.place % 16 != 0) return list.Malformed(0, "the float literals start inside a register");
      status = AddFloats(list, (entry.place - kFloatAddress) / 16, values, shader);
    }
    if (!status) return status;
    list = list.Part(4 + values.size());
    if (IsPadding(list)) list = list.Part(4);
  }
  return {};
}

Result<Bytes> LiteralLists(const Bytes& table, size_t start) {
  const uint32_t length = table.Word(kListLengthOffset);
  if (!table.Has(start, length))
    return table.Malformed(0, "the literal table runs past the descriptive part");
  return table.Part(start, length);
}

Result<Semantic> MakeSemantic(const Bytes& entry, uint32_t usage, uint32_t index) {
  if (usage > static_cast<uint32_t>(Usage::kSample))
    return entry.Malformed(0, "usage ", usage, " is undefined");
  return Semantic{static_cast<Usage>(usage), static_cast<uint8_t>(index)};
}

std::string PrintableName(const Bytes& text) {
  std::string name(text.chars().substr(0, text.chars().find('\0')));
  std::ranges::replace_if(name, [](char c) { return c < ' ' || c > '~'; }, '?');
  return name;
}

}  // namespace

Status ReadLiteralTable(const Bytes& table, const Bytes& gpu_part, Shader& shader) {
  const auto lists = LiteralLists(table, 20);
  if (!lists) return lists.error();
  Bytes list = *lists;
  for (; list.Word(0) != 0; list = list.Part(8)) {
    const ListEntry entry(list.Word(0));
    if (!list.Has(0, 8) || !gpu_part.Has(list.Word(4), 4 * entry.count)) {
      return list.Malformed(0, "the float literals lie outside the container");
    }
    const Status status = AddFloats(list, entry.place, gpu_part.Part(list.Word(4), 4 * entry.count), shader);
    if (!status) return status.error();
  }
  return ReadInlineWords(list.Part(4), shader);
}

Status ReadLiteralBlock(const Bytes& block, Shader& shader) {
  const auto lists = LiteralLists(block, 24);
  return lists ? ReadInlineWords(*lists, shader) : lists.error();
}

Status ReadInterpolators(const Bytes& entries, uint32_t count, uint32_t centroid_mask, Shader& shader) {
  if (count > kInterpolatorCount)
    return entries.Malformed(0, count, " interpolators are more than the 16 there are");
  if (!entries.Has(0, 4 * count))
    return entries.Malformed(0, "the interpolators run past the descriptive part");
  shader.interpolators.emplace();
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t word = entries.Word(4 * i);
    const auto semantic = MakeSemantic(entries.Part(4 * i), word >> 4 & 15, word & 15);
    if (!semantic) return semantic.error();
    const auto index = static_cast<uint8_t>(word >> 8 & 15);
    shader.interpolators->push_back({index, *semantic, (centroid_mask >> index & 1) != 0});
  }
  return {};
}

Status ReadVertexElements(const Bytes& entries, uint32_t count, Shader& shader) {
  if (!entries.Has(0, uint64_t{4} * count)) {
    return entries.Malformed(0, "the vertex elements run past the descriptive part");
  }
  if (count > kMaxVertexFetches) {
    return entries.Malformed(0, count, " vertex elements are more than the limit of ", kMaxVertexFetches);
  }
  for (size_t i = 0; i < count; ++i) {
    const uint32_t word = entries.Word(4 * i);
    const auto semantic = MakeSemantic(entries.Part(4 * i), word >> 12 & 15, word >> 16 & 15);
    if (!semantic) return semantic.error();
    shader.vertex_elements.push_back({word & 0xFFF, *semantic});
  }
  return {};
}

// Direct3D 9's constant table, after a word that gives its length.
std::vector<NamedConstant> ReadConstantNames(const Bytes& table, Stage stage) {
  constexpr size_t kEntryBytes = 20;
  constexpr size_t kMaxEntries = 512;  // More than a stage has registers.
  constexpr size_t kMaxNameLength = 255;
  constexpr uint32_t kPixelBase[] = {kBoolConstantCount / 2, kLoopConstantCount / 2, 0, 0};
  constexpr uint32_t kVertexBase[] = {0, 0, 0, 16};  // A vertex shader's s0 is tf16.

  const Bytes body = table.Part(4, table.Word(0));
  const Bytes entries = body.Part(body.Word(16), kEntryBytes * std::min<size_t>(body.Word(12), kMaxEntries));
  std::vector<NamedConstant> constants;
  for (size_t at = 0; entries.Has(at, kEntryBytes); at += kEntryBytes) {
    const uint32_t set = entries.Word(at + 4) >> 16;
    std::string name = PrintableName(body.Part(entries.Word(at), kMaxNameLength));
    if (set > static_cast<uint32_t>(RegisterSet::kSampler) || name.empty()) continue;
    const uint32_t first =
        (entries.Word(at + 4) & 0xFFFF) + (stage == Stage::kPixel ? kPixelBase : kVertexBase)[set];
    constants.push_back({std::move(name), static_cast<RegisterSet>(set), first, entries.Word(at + 8) >> 16});
  }
  return constants;
}

}  // namespace spvs::xenos
