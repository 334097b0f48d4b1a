#include "conformance/vectors.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "io/failure.h"
#include "io/files.h"

namespace spvs::tools::conformance {
namespace {

using nlohmann::json;

constexpr uint32_t kPosition = 62;
constexpr uint64_t kMaxMemoryWords = uint64_t{512} << 18;  // The console's 512 MiB.

uint32_t ParseNumber(std::string_view text, int base, uint64_t limit = uint64_t{1} << 32) {
  uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  if (error != std::errc{} || end != text.data() + text.size() || number >= limit) {
    throw Failure("'{}' is not a {} number below {}", text, base == 16 ? "hexadecimal" : "decimal", limit);
  }
  return number;
}

std::vector<std::string> Split(const json& list, std::optional<size_t> count) {
  std::istringstream stream(list.get<std::string>());
  std::vector<std::string> items;
  for (std::string item; stream >> item;) items.push_back(item);
  if (count && items.size() != *count) throw Failure("{} should have {} words", list.dump(), *count);
  return items;
}

std::vector<uint32_t> ParseWords(const json& list, std::optional<size_t> count = {}) {
  std::vector<uint32_t> words;
  for (const std::string& item : Split(list, count)) words.push_back(ParseNumber(item, 16));
  return words;
}

// The members of the optional object `parent[key]`, whose names are indices.
std::map<uint32_t, json> Indexed(const json& parent, const char* key, uint32_t limit) {
  std::map<uint32_t, json> members;
  for (const auto& [name, value] : parent.value(key, json::object_t{}))
    members[ParseNumber(name, 10, limit)] = value;
  return members;
}

// Programs and runs have constants under the same keys.
void ApplyState(const json& object, gpu::GuestState& state) {
  for (const auto& [index, list] : Indexed(object, "float", 256)) {
    std::ranges::transform(ParseWords(list, 4), state.vertex_floats[index].begin(),
                           std::bit_cast<float, uint32_t>);
  }
  for (const json& index : object.value("bool", json::array()))
    state.SetBool(ParseNumber(index.dump(), 10, 256));
  for (const auto& [index, list] : Indexed(object, "loop", 32)) state.loops[index] = ParseWords(list, 1)[0];
  for (const auto& [index, list] : Indexed(object, "vertex_fetch", 96)) {
    std::ranges::copy(ParseWords(list, 2), &state.fetch_constants[2 * index]);
  }
}

std::vector<uint32_t> ParseMemory(const json& memory) {
  std::vector<uint32_t> words = ParseWords(memory.at("words"));
  words.insert(words.begin(), ParseNumber(memory.at("base").dump(), 10, kMaxMemoryWords), 0);
  return words;
}

Run ParseRun(const json& object, const gpu::GuestState& program_state) {
  Run run{ParseNumber(object.at("r0x").dump(), 10), program_state};
  ApplyState(object, run.state);
  for (const auto& [number, list] : Indexed(object, "exports", 64)) {
    if (number > 15 && number != kPosition) throw Failure("export {} cannot be checked", number);
    const std::vector<std::string> lanes = Split(list, 4);
    for (size_t lane = 0; lane < 4; ++lane) {
      if (lanes[lane] != "-") run.exports[number][lane] = std::bit_cast<float>(ParseNumber(lanes[lane], 16));
    }
  }
  return run;
}

Tolerance ParseTolerance(const std::string& name) {
  if (name == "exact") return Tolerance::kExact;
  if (name == "relative") return Tolerance::kRelative;
  if (name == "log") return Tolerance::kLog;
  if (name == "trig") return Tolerance::kTrig;
  throw Failure("there is no comparison '{}'", name);
}

}  // namespace

bool Matches(float expected, float actual, Tolerance tolerance) {
  if (std::isnan(expected) || std::isnan(actual)) return std::isnan(expected) && std::isnan(actual);
  if (std::bit_cast<uint32_t>(expected) == std::bit_cast<uint32_t>(actual)) return true;
  if (std::isinf(expected) || std::isinf(actual) || expected == actual) return false;
  const double error = std::abs(double{expected} - actual);
  switch (tolerance) {
    case Tolerance::kRelative:
      return error <= 1e-5 * std::abs(expected);
    case Tolerance::kLog:
      return error <= 1e-5 * std::max(1.0F, std::abs(expected));
    case Tolerance::kTrig:
      return error <= 0x1p-11;
    default:
      return false;
  }
}

Vector ParseVector(std::string_view line) {
  const json object = json::parse(line);
  Vector vector{.name = object.at("name"),
                .shader = {.stage = xenos::Stage::kVertex, .microcode = ParseWords(object.at("ucode"))},
                .disassembly = object.value("disassembly", ""),
                .tolerance = ParseTolerance(object.at("compare"))};
  gpu::GuestState state;
  ApplyState(object, state);
  if (object.contains("memory")) state.memory = ParseMemory(object["memory"]);
  for (const json& run : object.at("runs")) vector.runs.push_back(ParseRun(run, state));
  if (std::ranges::all_of(vector.runs, [](const Run& run) { return run.exports.empty(); })) {
    throw Failure("{} expects no exports, so it checks nothing", vector.name);
  }
  return vector;
}

std::optional<std::string> FindMismatch(const Run& run, const std::map<uint32_t, gpu::Vec4>& actual,
                                        Tolerance tolerance) {
  const auto show = [](float value) {
    return fmt::format("{} ({:08x})", value, std::bit_cast<uint32_t>(value));
  };
  for (const auto& [number, lanes] : run.exports) {
    for (size_t lane = 0; lane < 4; ++lane) {
      const float value = actual.at(number)[lane];
      if (!lanes[lane] || Matches(*lanes[lane], value, tolerance)) continue;
      return fmt::format("{}.{} is {}, not {}", number == kPosition ? "oPos" : fmt::format("o{}", number),
                         "xyzw"[lane], show(value), show(*lanes[lane]));
    }
  }
  return std::nullopt;
}

std::vector<Line> ReadVectorLines(const std::filesystem::path& folder) {
  std::set<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".jsonl") paths.insert(entry.path());
  }
  std::vector<Line> lines;
  for (const std::filesystem::path& path : paths) {
    std::istringstream stream(ReadTextFile(path));
    std::string text;
    for (size_t number = 1; std::getline(stream, text); ++number) {
      if (text.find_first_not_of(" \t\r") == text.npos) continue;
      lines.push_back({fmt::format("{}:{}", path.filename().string(), number), text});
    }
  }
  return lines;
}

}  // namespace spvs::tools::conformance
