#include <optional>
#include <utility>

#include "files/readers.h"

namespace spvs::xenos {
namespace {

// Explains files that are easily taken for ones with shaders.
std::optional<Error> RecogniseLookalike(const Bytes& file, std::string_view name) {
  const std::string_view start = file.chars().substr(0, 256);
  if (IsXeniaByproduct(name) && RoleOfFile(name) != FileRole::kListing) {
    return MakeError(
        ErrorCode::kUnsupported,
        "by its name this is Xenia's own output; its microcode is in the .ucode.bin and .xsh files");
  }
  if (start.starts_with("XEX2")) {
    return MakeError(ErrorCode::kUnsupported,
                     "no shader container in this .xex; decrypt and unpack it first");
  }
  if (start.starts_with("XNB") && start.size() > 5) {
    const bool is_packed = (start[5] & 0x80) != 0;
    return MakeError(ErrorCode::kUnsupported, start[3] != 'x'
                                                  ? "offset 0x3: this .xnb is not for the Xbox 360"
                                              : is_packed ? "offset 0x5: this .xnb must be unpacked first"
                                                          : "no shader container in this .xnb");
  }
  return std::nullopt;
}

Result<ShaderFile> ReadByKind(const Bytes& file, const FileHints& hints) {
  if (file.chars().starts_with("XESH")) return ReadStorage(file);
  const auto is_found = [](const ShaderFile& found) {
    return !found.shaders.empty() || !found.damaged.empty();
  };
  if (ShaderFile containers = FindContainers(file); is_found(containers)) return containers;
  if (ShaderFile listings = FindListings(file, hints); is_found(listings)) return listings;
  Result<ShaderFile> bare = ReadBareMicrocode(file, hints);
  if (bare) return bare;
  return RecogniseLookalike(file, hints.name).value_or(bare.error());
}

}  // namespace

void NoteDamage(ShaderFile& file, Error error) {
  if (file.damaged.size() == kMaxListedDamage) return;
  if (file.damaged.size() + 1 == kMaxListedDamage) error.message += "; later damage is not listed";
  file.damaged.push_back(std::move(error));
}

Result<ShaderFile> ReadShaderFile(View<uint8_t> file, const FileHints& hints) {
  Result<ShaderFile> result = ReadByKind(Bytes({file.data(), file.size()}), hints);
  if (result && result->shaders.empty() && !result->damaged.empty()) return result->damaged.front();
  return result;
}

}  // namespace spvs::xenos
