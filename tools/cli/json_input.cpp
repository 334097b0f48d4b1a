#include "cli/json_input.h"

#include <cmath>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "io/files.h"
#include "text/numbers.h"

namespace spvs::cli {
namespace {

using nlohmann::json;
using tools::Failure;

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

}  // namespace

void ReadJsonFile(const std::filesystem::path& path, const std::function<void(const json&)>& read) {
  const std::string text = tools::ReadTextFile(path);
  try {
    read(ParseRefusingRepeatedKeys(text));
  } catch (const Failure& failure) {
    throw tools::FileFailure(path, failure.what());
  }
}

std::optional<uint32_t> HexWord(const json& value) {
  const std::string* text = value.get_ptr<const std::string*>();
  return text && text->starts_with("0x") ? xenos::ParseNumber<uint32_t>(text->substr(2), 16) : std::nullopt;
}

bool BoolValue(const json& value) {
  if (!value.is_boolean()) throw Failure("expected true or false");
  return value.get<bool>();
}

int64_t WholeNumber(const json& value, int64_t lowest, int64_t highest) {
  double number = value.is_number() ? value.get<double>() : std::nan("");
  if (const std::optional<uint32_t> word = HexWord(value)) number = *word;
  if (number != std::trunc(number) || number < static_cast<double>(lowest) ||
      number > static_cast<double>(highest)) {
    throw Failure("must be a whole number from {} to {}", lowest, highest);
  }
  return static_cast<int64_t>(number);
}

}  // namespace spvs::cli
