#include "hooks/parameters.h"

#include <charconv>
#include <cstddef>
#include <span>

#include "decode/program.h"

namespace spvs::xenos {
namespace {

using Kind = Parameter::Kind;

struct Named {
  std::string_view name;
  Parameter parameter;
};

constexpr Named kKeyMembers[] = {
    {"key_user", {Kind::kKeyUser, Uints(4)}},
    {"key_primitive", {Kind::kKeyByte, kUint, offsetof(Key, primitive)}},
    {"key_alpha_test", {Kind::kKeyByte, kUint, offsetof(Key, alpha_test)}},
    {"key_gamma_mask", {Kind::kKeyByte, kUint, offsetof(Key, gamma_mask)}},
    {"key_domain", {Kind::kKeyByte, kUint, offsetof(Key, domain)}},
    {"key_expansion", {Kind::kKeyByte, kUint, offsetof(Key, expansion)}},
    {"key_clip_planes", {Kind::kKeyByte, kUint, offsetof(Key, clip_planes)}},
    {"key_samples", {Kind::kKeyByte, kUint, offsetof(Key, samples)}},
    {"key_depth", {Kind::kKeyByte, kUint, offsetof(Key, depth)}},
    {"key_alpha_to_mask", {Kind::kKeyByte, kBool, offsetof(Key, alpha_to_mask)}},
    {"key_early_tests", {Kind::kKeyByte, kBool, offsetof(Key, early_tests)}},
    {"key_sample_shading", {Kind::kKeyByte, kBool, offsetof(Key, sample_shading)}},
};
constexpr Named kOfPrologue[] = {{"exports_memory", {Kind::kExportsMemory, kBool}}};
constexpr Named kOfVertexEpilogue[] = {
    {"oPos", {Kind::kValue, kVec4, kExportPosition}},
    {"oPts", {Kind::kValue, kVec4, kExportPoint}},
};
constexpr Named kOfPixelEpilogue[] = {
    {"oDepth", {Kind::kValue, kVec4, kExportDepth}},
    {"killed", {Kind::kKilled, kBool}},
    {"written_colors", {Kind::kWrittenColors, kUint}},
};
constexpr Named kOfFetch[] = {
    {"value", {Kind::kFetchValue, kVec4}},
    {"fetch_constant", {Kind::kFetchMember, kUint, offsetof(Fetch, fetch_constant)}},
};
constexpr Named kOfAttribute[] = {
    {"location", {Kind::kFetchMember, kUint, offsetof(Fetch, location)}},
    {"usage", {Kind::kFetchMember, kUint, offsetof(Fetch, usage)}},
    {"usage_index", {Kind::kFetchMember, kUint, offsetof(Fetch, usage_index)}},
};

std::optional<Parameter> FindIn(std::span<const Named> table, std::string_view name) {
  for (const Named& entry : table) {
    if (entry.name == name) return entry.parameter;
  }
  return std::nullopt;
}

// A register or an export as a listing names it, such as r12.
std::optional<Parameter> FindNumbered(std::string_view prefix, uint32_t count, std::string_view name) {
  if (!name.starts_with(prefix)) return std::nullopt;
  const char* const end = name.data() + name.size();
  uint32_t number = 0;
  const auto [rest, error] = std::from_chars(name.data() + prefix.size(), end, number);
  if (error != std::errc{} || rest != end || number >= count) return std::nullopt;
  return Parameter{Kind::kValue, kVec4, number};
}

}  // namespace

std::optional<Parameter> FindParameter(std::string_view name, HookPoint point, Stage stage) {
  if (const auto member = FindIn(kKeyMembers, name)) return member;
  if (point == kPrologue) {
    return FindIn(kOfPrologue, name).or_else([&] { return FindNumbered("r", kTemporaryCount, name); });
  }
  if (point == kEpilogue && stage == Stage::kVertex) {
    return FindIn(kOfVertexEpilogue, name).or_else([&] {
      return FindNumbered("o", kInterpolatorCount, name);
    });
  }
  if (point == kEpilogue) {
    return FindIn(kOfPixelEpilogue, name).or_else([&] { return FindNumbered("oC", kColorCount, name); });
  }
  return FindIn(kOfFetch, name).or_else([&] {
    return point == kAfterAttribute ? FindIn(kOfAttribute, name) : std::nullopt;
  });
}

}  // namespace spvs::xenos
