// Finds Xenos shaders in the files that carry them, and lists them as text. docs/xenos-files.md is the
// manual.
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
// it: the member below, the name, the content. Other kinds of file need no hints and ignore them.
struct FileHints {
  std::string_view name;  // With or without folders.
  std::optional<Stage> stage;
  std::optional<ByteOrder> byte_order;
};

enum class RegisterSet : uint8_t { kBool, kLoop, kFloat, kSampler };

// A variable of the shader's source code.
struct NamedConstant {
  std::string name;  // Printable ASCII; any other byte becomes '?'.
  RegisterSet set = RegisterSet::kFloat;
  uint32_t first = 0;  // As instructions number it: a pixel shader's first bool is 128.
  uint32_t count = 0;
};

struct StoredShader {
  Shader shader;
  size_t offset = 0;  // Of its container or record in the file.
  uint64_t hash = 0;  // Xenia's name for it: the XXH3 of the big-endian microcode.
  std::vector<NamedConstant> constants;
};

enum class FileKind : uint8_t {
  kMicrocode,   // One bare program.
  kStorage,     // Xenia's .xsh file. Empty and repeated records are left out.
  kContainers,  // Any file with XDK containers in it: a compiled shader, an effect, an executable.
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

// Whether Xenia gives this name to something other than microcode: a listing, a translated shader or pipeline
// storage. A batch over its folders should pass those over.
SPVS_API bool IsXeniaByproduct(std::string_view name);

// The assembly text that Xenia writes for the same microcode.
SPVS_API Result<std::string> Disassemble(const Shader& shader);

}  // namespace spvs::xenos
