#include "io/spellings.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

namespace spvs::tools {
namespace {

// This defines kMaskKinds and kSpellings.
#include "spirv/generated/spellings.inc"

// An alias comes after the name that it stands for, so a value finds the latter.
template <typename Key, auto kMember>
const Spelling* Find(std::string_view kind, Key key) {
  static const auto index = [] {
    std::map<std::pair<std::string_view, Key>, const Spelling*> rows;
    for (const Spelling& row : kSpellings) rows.try_emplace({row.kind, row.*kMember}, &row);
    return rows;
  }();
  const auto found = index.find({kind, key});
  return found != index.end() ? found->second : nullptr;
}

bool IsOptional(std::string_view kind) { return kind.ends_with('?') || kind.ends_with('*'); }

}  // namespace

const Spelling* FindSpelling(std::string_view kind, std::string_view name) {
  return Find<std::string_view, &Spelling::name>(kind, name);
}

const Spelling* FindSpelling(std::string_view kind, uint32_t value) {
  return Find<uint32_t, &Spelling::value>(kind, value);
}

bool IsMask(std::string_view kind) { return std::ranges::find(kMaskKinds, kind) != std::end(kMaskKinds); }

void ExpectedOperands::Prepend(const Spelling& spelling) {
  const size_t rest = kinds_.size();
  for (const auto piece : std::views::split(std::string_view(spelling.operands), ' ')) {
    const std::string_view kind(piece.begin(), piece.end());
    if (!kind.starts_with("IdResult")) kinds_.insert(kinds_.begin() + static_cast<ptrdiff_t>(rest), kind);
  }
}

std::string_view ExpectedOperands::Take() {
  if (kinds_.empty()) return {};
  const std::string_view kind = kinds_.back();
  if (!kind.ends_with('*')) kinds_.pop_back();
  return kind.substr(0, kind.size() - IsOptional(kind));
}

bool ExpectedOperands::MayEnd() const { return kinds_.empty() || IsOptional(kinds_.back()); }

}  // namespace spvs::tools
