// What the files of constants, hosts and keys have in common.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <optional>

namespace spvs::cli {

// Parses the file, which may have comments but no repeated keys, and calls `read` with its value. A Failure
// of either step becomes a FileFailure.
void ReadJsonFile(const std::filesystem::path& path, const std::function<void(const nlohmann::json&)>& read);

// JSON has no hexadecimal numbers, NaN or infinity, so any word may also be written as "0x7FC00000".
std::optional<uint32_t> HexWord(const nlohmann::json& value);

// These throw Failure.
bool BoolValue(const nlohmann::json& value);
int64_t WholeNumber(const nlohmann::json& value, int64_t lowest, int64_t highest);

}  // namespace spvs::cli
