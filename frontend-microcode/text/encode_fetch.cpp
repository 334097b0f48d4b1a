#include <algorithm>
#include <cmath>
#include <span>
#include <string_view>

#include "decode/opcodes.h"
#include "text/encode.h"
#include "text/mnemonics.h"
#include "text/numbers.h"

namespace spvs::xenos::assembly {
namespace {

constexpr std::array<std::string_view, 2> kBooleans = {"false", "true"};
constexpr std::array<std::string_view, 2> kNumberFormats = {"fraction", "integer"};
constexpr auto kDataFormats = [] {
  std::array<std::string_view, 64> names{};
  for (const VertexFormat& format : kVertexFormats) names[format.number] = format.name;
  return names;
}();

// How a number is kept in its field.
struct Numeric {
  bool is_signed = false;
  int scale = 1;
  int offset = 0;
};

struct AttributeField {
  std::string_view name;
  uint32_t word, first_bit, width;
  std::span<const std::string_view> choices;  // Empty for a number.
  int default_bits = 0;
  Numeric numeric;
};

constexpr AttributeField kVertexAttributes[] = {
    {"PrefetchCount", 0, 27, 3, {}, 0, {.offset = -1}},
    {"Signed", 1, 12, 1, kBooleans},
    {"NumFormat", 1, 13, 1, kNumberFormats},
    {"NoZero", 1, 14, 1, kBooleans},
    {"RoundIndex", 1, 15, 1, kBooleans},
    {"DataFormat", 1, 16, 6, kDataFormats},
    {"ExpAdjust", 1, 24, 6, {}, 0, {.is_signed = true}},
    {"Stride", 2, 0, 8},
    {"Offset", 2, 8, 23, {}, 0, {.is_signed = true}},
};

constexpr AttributeField kTextureAttributes[] = {
    {"FetchValidOnly", 0, 19, 1, kBooleans, 1},
    {"UnnormalizedTextureCoords", 0, 25, 1, kBooleans},
    {"MagFilter", 1, 12, 2, kFilterMnemonics, 3},
    {"MinFilter", 1, 14, 2, kFilterMnemonics, 3},
    {"MipFilter", 1, 16, 2, kFilterMnemonics, 3},
    {"AnisoFilter", 1, 18, 3, kAnisotropyMnemonics, 7},
    {"VolMagFilter", 1, 24, 2, kFilterMnemonics, 3},
    {"VolMinFilter", 1, 26, 2, kFilterMnemonics, 3},
    {"UseComputedLOD", 1, 28, 1, kBooleans, 1},
    {"UseRegisterLOD", 1, 29, 1, kBooleans},
    {"UseRegisterGradients", 2, 0, 1, kBooleans},
    {"LODBias", 2, 2, 7, {}, 0, {.is_signed = true, .scale = 16}},
    {"OffsetX", 2, 16, 5, {}, 0, {.is_signed = true, .scale = 2}},
    {"OffsetY", 2, 21, 5, {}, 0, {.is_signed = true, .scale = 2}},
    {"OffsetZ", 2, 26, 5, {}, 0, {.is_signed = true, .scale = 2}},
};

int NumberBits(Statement& statement, const AttributeField& field, std::string_view value) {
  const auto [is_signed, scale, offset] = field.numeric;
  const int lowest = is_signed ? -(1 << (field.width - 1)) : 0;
  const int highest = lowest + (1 << field.width) - 1;
  const double bits = ParseNumber<double>(value).value_or(std::nan("")) * scale + offset;
  if (bits >= lowest && bits <= highest && bits == std::trunc(bits)) return static_cast<int>(bits);
  const auto text = [&](int number) { return NumberText(static_cast<double>(number) / scale); };
  statement.Fail(field.name, " goes from ", text(lowest - offset), " to ", text(highest - offset),
                 " in steps of ", text(1));
  return 0;
}

int AttributeBits(Statement& statement, const AttributeField& field) {
  const auto value = statement.TakeAttribute(field.name);
  if (!value) return field.default_bits;
  if (field.choices.empty()) return NumberBits(statement, field, *value);
  const auto found = std::ranges::find(field.choices, *value);
  if (value->empty() || found == field.choices.end())
    statement.Fail(field.name, " cannot be ", Quoted(*value));
  return static_cast<int>(found - field.choices.begin());
}

void EncodeAttributes(Statement& statement, std::span<const AttributeField> fields, Slot& slot) {
  for (const AttributeField& field : fields) {
    const auto bits = static_cast<uint32_t>(AttributeBits(statement, field));
    slot[field.word] |= (bits & ((1U << field.width) - 1)) << field.first_bit;
  }
  statement.RefuseOtherAttributes();
}

Register TemporaryAt(Statement& statement, size_t operand) {
  const Register temporary = statement.RegisterAt(operand);
  if (temporary.file != "r" || temporary.negate || temporary.absolute) {
    statement.Fail("a fetch takes a plain r register, not ", Quoted(statement.operands[operand]));
  }
  return temporary;
}

void EncodeDestination(Statement& statement, Slot& slot) {
  const Register target = TemporaryAt(statement, 0);
  slot[0] |= target.number << 12 | uint32_t{!target.index.empty()} << 18;
  const std::string_view lanes = target.lanes.empty() ? "xyzw" : target.lanes;
  for (uint32_t lane = 0; lane < 4; ++lane) {
    const size_t selector = std::string_view("xyzw01?_").find(lane < lanes.size() ? lanes[lane] : '_');
    if (selector > 7) return statement.Fail(Quoted(lanes), " has other letters than x, y, z, w, 0, 1 and _");
    slot[1] |= static_cast<uint32_t>(selector) << (3 * lane);
  }
}

// The swizzle's `lanes` fields end at the top of word 0.
void EncodeSource(Statement& statement, size_t operand, uint32_t lanes, Slot& slot) {
  const Register source = TemporaryAt(statement, operand);
  slot[0] |= source.number << 5 | uint32_t{!source.index.empty()} << 11;
  for (uint32_t lane = 0; lane < lanes; ++lane) {
    slot[0] |= statement.Component(source.lanes, lane) << (32 - 2 * (lanes - lane));
  }
}

Slot EncodeVertexFetch(Statement& statement) {
  const bool is_mini = statement.name == "vfetch_mini";
  Slot slot = {1U << 19, uint32_t{is_mini} << 30, 0};
  statement.ExpectOperands(is_mini ? 1 : 3);
  EncodeDestination(statement, slot);
  if (!is_mini) {
    EncodeSource(statement, 1, 1, slot);
    const uint32_t constant = 95 - statement.Number(statement.operands[2], "vf", 96);
    slot[0] |= constant / 3 << 20 | constant % 3 << 25;
  }
  EncodeAttributes(statement, kVertexAttributes, slot);
  return slot;
}

// Removes the dimension from `name`.
std::optional<uint32_t> TakeDimension(std::string_view& name) {
  for (uint32_t dimension = 0; dimension < kDimensionMnemonics.size(); ++dimension) {
    if (!name.ends_with(kDimensionMnemonics[dimension])) continue;
    name.remove_suffix(kDimensionMnemonics[dimension].size());
    return dimension;
  }
  return std::nullopt;
}

Slot EncodeTextureFetch(Statement& statement) {
  std::string_view name = statement.name;
  std::optional<uint32_t> dimension = TakeDimension(name);
  const bool is_setter = name.starts_with("set");
  // These have a dimension that their names do not show. It only decides which offsets are listed.
  if (!dimension && is_setter) dimension = 0;
  if (!dimension && name == "getGradients") dimension = statement.TakeAttribute("OffsetZ") ? 2 : 1;
  const auto found = std::ranges::find(kTextureMnemonics, name);
  if (found == kTextureMnemonics.end() || !dimension) {
    statement.Fail("there is no operation ", Quoted(statement.name));
    return {};
  }

  constexpr uint32_t kAtPixelCentre = 1U << 1;
  Slot slot = {static_cast<uint32_t>(found - kTextureMnemonics.begin()), 0,
               *dimension << 14 | kAtPixelCentre};
  statement.ExpectOperands(is_setter ? 1 : 3);
  if (is_setter) {
    EncodeSource(statement, 0, 3, slot);
    slot[1] |= 0xFFF;  // Keeps every lane.
  } else {
    EncodeDestination(statement, slot);
    EncodeSource(statement, 1, 3, slot);
    slot[0] |= statement.Number(statement.operands[2], "tf", 32) << 20;
  }
  EncodeAttributes(statement, kTextureAttributes, slot);
  return slot;
}

}  // namespace

bool IsFetch(const Statement& statement) {
  return std::ranges::any_of(std::array{"tfetch", "get", "setTex", "setGradient"},
                             [&](const char* prefix) { return statement.name.starts_with(prefix); }) ||
         statement.name == "vfetch_full" || statement.name == "vfetch_mini";
}

Slot EncodeFetch(Statement& statement) {
  Slot slot = statement.name[0] == 'v' ? EncodeVertexFetch(statement) : EncodeTextureFetch(statement);
  if (statement.predicate) {
    slot[1] |= 1U << 31;
    slot[2] |= uint32_t{*statement.predicate} << 31;
  }
  return slot;
}

}  // namespace spvs::xenos::assembly
