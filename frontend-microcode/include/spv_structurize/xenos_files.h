// Finds Xenos shaders in the files that carry them, and turns them into text and back.
// docs/xenos-files.md is the manual.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "spv_structurize/base.h"
#include "spv_structurize/xenos.h"

namespace spvs::xenos {

enum class ByteOrder : uint8_t { kBig, kLittle };

// Bare microcode states neither its stage nor its byte order. Each comes from the first of these that settles
// it: the member below, the name, the content. A listing's stage is found likewise. Other kinds of
// file need no hints and ignore them.
struct FileHints {
  std::string_view name;  // With or without folders.
  std::optional<Stage> stage;
  std::optional<ByteOrder> byte_order;
};

struct StoredShader {
  Shader shader;
  size_t offset = 0;                     // Of its container or record in the file. For a listing it is 0.
  uint64_t hash = 0;                     // Xenia's name for it: the XXH3 of the big-endian microcode.
  std::vector<NamedConstant> constants;  // The same as shader.variables.
  size_t container_size = 0;             // In bytes; 0 if it is in no container.
  uint64_t container_hash = 0;           // The XXH3 of those bytes, by which static recompilers know it.
};

enum class FileKind : uint8_t {
  kMicrocode,   // One bare program.
  kStorage,     // Xenia's .xsh file. Empty and repeated records are left out.
  kContainers,  // Any file with XDK containers in it: a compiled shader, an effect, an executable.
  kListing,     // Assembly text: one shader, or several that each follow a heading.
};

inline constexpr size_t kMaxListedDamage = 1000;

struct ShaderFile {
  FileKind kind = FileKind::kMicrocode;
  std::vector<StoredShader> shaders;  // In the order of the file. Only storage can have none.
  std::vector<Error> damaged;         // The containers or records that could not be read.
  std::vector<std::string> warnings;  // Oddities that cost no whole shader, such as a cut-off last record.
};

// Tells the kinds of file apart by content, in linear time. Fails if there is nothing to read, or if all of
// it is damaged. A packed .xnb must be unpacked first.
SPVS_API Result<ShaderFile> ReadShaderFile(View<uint8_t> file, const FileHints& hints = {});

// What a file is to a batch over the folders that Xenia and the XDK write.
enum class FileRole : uint8_t {
  kInput,      // It may hold shaders.
  kListing,    // Xenia's listing. It repeats the file with ".bin" before the extension, if that exists.
  kByproduct,  // Xenia's translations and pipelines, and the XDK's .vsm, .psm and .updb.
};

// Judges by the name, and by that of the folder if `path` has one.
SPVS_API FileRole RoleOfFile(std::string_view path);

// Whether Xenia gives this name to something other than microcode: a listing, a translated shader or pipeline
// storage.
SPVS_API bool IsXeniaByproduct(std::string_view name);

// The assembly text that Xenia writes for the same microcode, after a line for each literal.
SPVS_API Result<std::string> Disassemble(const Shader& shader);

// Reads one such listing, in ASCII or UTF-8, for its microcode and literals. Without `stage`, the text must
// show which it is. An error names the line.
SPVS_API Result<Shader> Assemble(std::string_view listing, std::optional<Stage> stage = {});

}  // namespace spvs::xenos
