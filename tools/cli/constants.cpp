#include "cli/constants.h"

#include <bit>
#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>

#include "cli/json_input.h"
#include "io/failure.h"
#include "text/numbers.h"

namespace spvs::cli {
namespace {

using nlohmann::json;
using tools::Failure;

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

uint32_t LoopByte(const json& loop, const char* field, int lowest) try {
  return static_cast<uint8_t>(WholeNumber(loop[field], lowest, lowest + 255));
} catch (const Failure& failure) {
  throw Failure("\"{}\" {}", field, failure.what());
}

uint32_t LoopWord(const json& value) {
  if (const std::optional<uint32_t> word = HexWord(value)) return *word;
  if (value.size() != 3 || !value.contains("count") || !value.contains("start") || !value.contains("step")) {
    throw Failure("expected an object with \"count\", \"start\" and \"step\"");
  }
  return LoopByte(value, "count", 0) | LoopByte(value, "start", 0) << 8 | LoopByte(value, "step", -128) << 16;
}

template <size_t kCount>
std::array<uint32_t, kCount> FetchConstantWords(const json& value) {
  std::array<uint32_t, kCount> words{};
  if (!value.is_array() || value.size() != kCount) throw Failure("expected an array of {} words", kCount);
  for (size_t i = 0; i < kCount; ++i) try {
      words[i] = static_cast<uint32_t>(WholeNumber(value[i], 0, UINT32_MAX));
    } catch (const Failure& failure) {
      throw Failure("word {}: {}", i, failure.what());
    }
  return words;
}

void AddLiteral(std::string_view name, const json& value, Literals& literals) try {
  uint32_t index = 0;
  const auto is_in = [&](std::string_view prefix, uint32_t count) {
    if (!name.starts_with(prefix)) return false;
    index = xenos::ParseNumber<uint32_t>(name.substr(prefix.size())).value_or(count);
    return index < count;
  };
  if (is_in("c", 256)) {
    literals.floats.push_back({index, FloatBits(value)});
  } else if (is_in("b", 256)) {
    literals.bools.push_back({index, BoolValue(value)});
  } else if (is_in("i", 32)) {
    literals.loops.push_back({index, LoopWord(value)});
  } else if (is_in("tf", 32)) {
    literals.textures[static_cast<uint8_t>(index)] = FetchConstantWords<6>(value);
  } else if (is_in("vf", 96)) {
    // A listing counts vertex fetch constants from the end.
    literals.vertex_byte_orders[static_cast<uint8_t>(95 - index)] = FetchConstantWords<2>(value)[1];
  } else {
    throw Failure(
        "expected c0 to c255, b0 to b255, i0 to i31, tf0 to tf31, vf0 to vf95, or at the top a hash of 16 "
        "hexadecimal digits");
  }
} catch (const Failure& failure) {
  throw Failure("\"{}\": {}", name, failure.what());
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

void AddFetchConstants(const Literals& literals, xenos::Key& key) {
  for (const auto& [index, words] : literals.textures) key.SetTexture(index, words);
  for (const auto& [index, order] : literals.vertex_byte_orders) key.SetVertexByteOrder(index, order);
}

}  // namespace

KnownConstants::KnownConstants(const std::filesystem::path& json_file) {
  ReadJsonFile(json_file, [&](const json& file) {
    if (!file.is_object())
      throw Failure("expected an object, such as {{\"c255\": [0, 0.5, 1, 2], \"b0\": true}}");
    for (const auto& [name, value] : file.items()) {
      const std::optional<uint64_t> hash = xenos::ParseHash(name);
      if (!hash) {
        AddLiteral(name, value, for_all_);
        continue;
      }
      if (!value.is_object()) throw Failure("\"{}\": expected an object of constants", name);
      for (const auto& literal : value.items()) AddLiteral(literal.key(), literal.value(), by_hash_[*hash]);
    }
  });
}

void KnownConstants::AddTo(xenos::Shader& shader, uint64_t hash) const {
  if (const auto own = by_hash_.find(hash); own != by_hash_.end()) AddAsFallback(own->second, shader);
  AddAsFallback(for_all_, shader);
}

void KnownConstants::AddTo(xenos::Key& key, uint64_t hash) const {
  AddFetchConstants(for_all_, key);
  if (const auto own = by_hash_.find(hash); own != by_hash_.end()) AddFetchConstants(own->second, key);
}

}  // namespace spvs::cli
