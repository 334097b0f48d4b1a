#include <algorithm>
#include <cmath>
#include <span>

#include "assembler/statement.h"
#include "decode/opcodes.h"
#include "text/mnemonics.h"

namespace spvs::tools::assembly {
namespace {

constexpr std::array<std::string_view, 2> kBooleans = {"false", "true"};
constexpr std::array<std::string_view, 2> kNumberFormats = {"fraction", "integer"};
constexpr auto kDataFormats = [] {
  std::array<std::string_view, 64> names{};
  for (const xenos::VertexFormat& format : xenos::kVertexFormats) names[format.number] = format.name;
  return names;
}();

struct Attribute {
  std::string_view name;
  uint32_t word, first_bit, width;
  std::span<const std::string_view> choices;  // Empty for a number.
  int default_bits = 0;
  int scale = 1;
  int offset = 0;
};

constexpr Attribute kVertexAttributes[] = {
    {"PrefetchCount", 0, 27, 3, {}, 0, 1, -1},
    {"Signed", 1, 12, 1, kBooleans},
    {"NumFormat", 1, 13, 1, kNumberFormats},
    {"NoZero", 1, 14, 1, kBooleans},
    {"RoundIndex", 1, 15, 1, kBooleans},
    {"DataFormat", 1, 16, 6, kDataFormats},
    {"ExpAdjust", 1, 24, 6},
    {"Stride", 2, 0, 8},
    {"Offset", 2, 8, 23},
};

constexpr Attribute kTextureAttributes[] = {
    {"FetchValidOnly", 0, 19, 1, kBooleans, 1},
    {"UnnormalizedTextureCoords", 0, 25, 1, kBooleans},
    {"MagFilter", 1, 12, 2, xenos::kFilterMnemonics, 3},
    {"MinFilter", 1, 14, 2, xenos::kFilterMnemonics, 3},
    {"MipFilter", 1, 16, 2, xenos::kFilterMnemonics, 3},
    {"AnisoFilter", 1, 18, 3, xenos::kAnisotropyMnemonics, 7},
    {"VolMagFilter", 1, 24, 2, xenos::kFilterMnemonics, 3},
    {"VolMinFilter", 1, 26, 2, xenos::kFilterMnemonics, 3},
    {"UseComputedLOD", 1, 28, 1, kBooleans, 1},
    {"UseRegisterLOD", 1, 29, 1, kBooleans},
    {"UseRegisterGradients", 2, 0, 1, kBooleans},
    {"LODBias", 2, 2, 7, {}, 0, 16},
    {"OffsetX", 2, 16, 5, {}, 0, 2},
    {"OffsetY", 2, 21, 5, {}, 0, 2},
    {"OffsetZ", 2, 26, 5, {}, 0, 2},
};

long AttributeBits(const Statement& statement, const Attribute& attribute, const std::string& value) {
  if (attribute.choices.empty()) return std::lround(std::stod(value) * attribute.scale) + attribute.offset;
  const auto found = std::ranges::find(attribute.choices, value);
  if (found == attribute.choices.end()) statement.Fail("no such value: " + value);
  return found - attribute.choices.begin();
}

void EncodeAttributes(const Statement& statement, std::span<const Attribute> attributes, Slot& slot) {
  auto unused = statement.attributes;
  for (const Attribute& attribute : attributes) {
    const auto given = unused.extract(std::string(attribute.name));
    const long bits = given ? AttributeBits(statement, attribute, given.mapped()) : attribute.default_bits;
    slot[attribute.word] |= (static_cast<uint32_t>(bits) & ((1u << attribute.width) - 1))
                            << attribute.first_bit;
  }
  if (!unused.empty()) statement.Fail("no such attribute: " + unused.begin()->first);
}

void EncodeDestination(const Statement& statement, Slot& slot) {
  const Register target = ParseRegister(statement, 0);
  slot[0] |= target.number << 12 | uint32_t{!target.index.empty()} << 18;
  std::string lanes = target.lanes.empty() ? "xyzw" : target.lanes;
  lanes.resize(4, '_');
  for (uint32_t lane = 0; lane < 4; ++lane) {
    const size_t selector = std::string_view("xyzw01?_").find(lanes[lane]);
    if (selector > 7) statement.Fail("bad selector");
    slot[1] |= selector << (3 * lane);
  }
}

// The swizzle's `lanes` fields end at the top of word 0.
void EncodeSource(const Statement& statement, size_t operand, uint32_t lanes, Slot& slot) {
  const Register source = ParseRegister(statement, operand);
  slot[0] |= source.number << 5 | uint32_t{!source.index.empty()} << 11;
  for (uint32_t lane = 0; lane < lanes; ++lane) {
    slot[0] |= Component(statement, source.lanes, lane) << (32 - 2 * (lanes - lane));
  }
}

Slot EncodeVertexFetch(const Statement& statement) {
  Slot slot = {1u << 19, 0, 0};
  EncodeDestination(statement, slot);
  if (statement.name == "vfetch_mini") {
    slot[1] |= 1u << 30;
  } else {
    EncodeSource(statement, 1, 1, slot);
    const uint32_t constant = 95 - statement.Number(statement.Operand(2), "vf", 96);
    slot[0] |= constant / 3 << 20 | constant % 3 << 25;
  }
  EncodeAttributes(statement, kVertexAttributes, slot);
  return slot;
}

Slot EncodeTextureFetch(const Statement& statement) {
  Slot slot = {0, 0, 1u << 1};  // Samples at the pixel's centre.
  std::string_view name = statement.name;
  for (uint32_t dimension = 0; dimension < 4; ++dimension) {
    if (!name.ends_with(xenos::kDimensionMnemonics[dimension])) continue;
    name.remove_suffix(xenos::kDimensionMnemonics[dimension].size());
    slot[2] |= dimension << 14;
  }
  if (name == "getGradients") slot[2] |= 1u << 14;
  const auto found = std::ranges::find(xenos::kTextureMnemonics, name);
  if (found == xenos::kTextureMnemonics.end()) statement.Fail("no such operation");
  slot[0] |= found - xenos::kTextureMnemonics.begin();

  if (name.starts_with("set")) {
    EncodeSource(statement, 0, 3, slot);
    slot[1] |= 0xFFF;  // Keeps every lane.
  } else {
    EncodeDestination(statement, slot);
    EncodeSource(statement, 1, 3, slot);
    slot[0] |= statement.Number(statement.Operand(2), "tf", 32) << 20;
  }
  EncodeAttributes(statement, kTextureAttributes, slot);
  return slot;
}

}  // namespace

bool IsFetch(const Statement& statement) {
  return std::ranges::any_of(std::array{"vfetch_", "tfetch", "get", "setTex", "setGradient"},
                             [&](const char* prefix) { return statement.name.starts_with(prefix); });
}

Slot EncodeFetch(const Statement& statement) {
  Slot slot = statement.name[0] == 'v' ? EncodeVertexFetch(statement) : EncodeTextureFetch(statement);
  if (statement.predicate) {
    slot[1] |= 1u << 31;
    slot[2] |= uint32_t{*statement.predicate} << 31;
  }
  return slot;
}

}  // namespace spvs::tools::assembly
