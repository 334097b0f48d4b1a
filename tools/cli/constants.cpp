#include "cli/constants.h"

#include <bit>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>

#include "io/files.h"

namespace spvs::cli {
namespace {

using nlohmann::json;
using tools::Failure;

template <typename Number>
std::optional<Number> ParseWhole(std::string_view digits, int base) {
  Number number{};
  const char* const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, number, base);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

// JSON has no NaN or infinity, so any word may also be written as "0x7FC00000".
std::optional<uint32_t> HexWord(const json& value) {
  const std::string* text = value.get_ptr<const std::string*>();
  return text && text->starts_with("0x") ? ParseWhole<uint32_t>(text->substr(2), 16) : std::nullopt;
}

std::array<uint32_t, 4> FloatBits(const json& value) {
  std::array<uint32_t, 4> bits{};
  if (!value.is_array() || value.size() != bits.size()) throw Failure("expected an array of four numbers");
  for (size_t lane = 0; lane < bits.size(); ++lane) {
    if (const std::optional<uint32_t> word = HexWord(value[lane])) {
      bits[lane] = *word;
    } else if (value[lane].is_number() && std::isfinite(value[lane].get<float>())) {
      bits[lane] = std::bit_cast<uint32_t>(value[lane].get<float>());
    } else {
      throw Failure("element {} is neither a 32-bit float nor its bits, such as \"0x3F800000\"", lane);
    }
  }
  return bits;
}

bool BoolValue(const json& value) {
  if (!value.is_boolean()) throw Failure("expected true or false");
  return value.get<bool>();
}

uint32_t LoopByte(const json& loop, const char* field, int lowest) {
  const json& value = loop[field];
  const double number = value.is_number() ? value.get<double>() : std::nan("");
  if (number != std::trunc(number) || number < lowest || number > lowest + 255) {
    throw Failure("\"{}\" must be a whole number from {} to {}", field, lowest, lowest + 255);
  }
  return static_cast<uint8_t>(value.get<int>());
}

uint32_t LoopWord(const json& value) {
  if (const std::optional<uint32_t> word = HexWord(value)) return *word;
  if (value.size() != 3 || !value.contains("count") || !value.contains("start") || !value.contains("step")) {
    throw Failure("expected an object with \"count\", \"start\" and \"step\"");
  }
  return LoopByte(value, "count", 0) | LoopByte(value, "start", 0) << 8 | LoopByte(value, "step", -128) << 16;
}

void AddLiteral(std::string_view name, const json& value, Literals& literals) try {
  const uint32_t index =
      name.empty() ? UINT32_MAX : ParseWhole<uint32_t>(name.substr(1), 10).value_or(UINT32_MAX);
  if (name.starts_with('c') && index < 256) {
    literals.floats.push_back({index, FloatBits(value)});
  } else if (name.starts_with('b') && index < 256) {
    literals.bools.push_back({index, BoolValue(value)});
  } else if (name.starts_with('i') && index < 32) {
    literals.loops.push_back({index, LoopWord(value)});
  } else {
    throw Failure(
        "expected c0 to c255, b0 to b255, i0 to i31, or at the top a hash of 16 hexadecimal digits");
  }
} catch (const Failure& failure) {
  throw Failure("\"{}\": {}", name, failure.what());
}

json ParseRefusingRepeatedKeys(const std::string& text) try {
  std::vector<std::set<std::string>> keys;  // Of each object that is open.
  const auto watch = [&](int, json::parse_event_t event, const json& parsed) {
    if (event == json::parse_event_t::object_start) keys.emplace_back();
    if (event == json::parse_event_t::object_end) keys.pop_back();
    if (event == json::parse_event_t::key && !keys.back().insert(parsed.get<std::string>()).second) {
      throw Failure("{} is given twice", parsed.dump());
    }
    return true;
  };
  return json::parse(text, watch, /*allow_exceptions=*/true, /*ignore_comments=*/true);
} catch (const json::exception& error) {
  // It reads "[json.exception.parse_error.101] parse error at line 1...".
  const std::string_view message = error.what();
  throw Failure("{}", message.substr(message.find(' ') + 1));
}

template <typename T>
void Prepend(const std::vector<T>& first, std::vector<T>& list) {
  list.insert(list.begin(), first.begin(), first.end());
}

// Of two literals with one index, the later wins.
void AddAsFallback(const Literals& literals, xenos::Shader& shader) {
  Prepend(literals.floats, shader.float_literals);
  Prepend(literals.bools, shader.bool_literals);
  Prepend(literals.loops, shader.loop_literals);
}

}  // namespace

KnownConstants::KnownConstants(const std::filesystem::path& json_file) {
  const std::string text = tools::ReadTextFile(json_file);
  try {
    const json file = ParseRefusingRepeatedKeys(text);
    if (!file.is_object())
      throw Failure("expected an object, such as {{\"c255\": [0, 0.5, 1, 2], \"b0\": true}}");
    for (const auto& [name, value] : file.items()) {
      const std::optional<uint64_t> hash = name.size() == 16 ? ParseWhole<uint64_t>(name, 16) : std::nullopt;
      if (!hash) {
        AddLiteral(name, value, for_all_);
        continue;
      }
      if (!value.is_object()) throw Failure("\"{}\": expected an object of constants", name);
      for (const auto& literal : value.items()) AddLiteral(literal.key(), literal.value(), by_hash_[*hash]);
    }
  } catch (const Failure& failure) {
    throw tools::FileFailure(json_file, failure.what());
  }
}

void KnownConstants::AddTo(xenos::Shader& shader, uint64_t hash) const {
  if (const auto own = by_hash_.find(hash); own != by_hash_.end()) AddAsFallback(own->second, shader);
  AddAsFallback(for_all_, shader);
}

}  // namespace spvs::cli
