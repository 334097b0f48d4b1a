// Xenia's .xsh file: "XESH", a version, and then records to the end. A record is a little-endian 64-bit hash,
// a little-endian word with the stage in bit 31 and the length in words below it, and big-endian microcode.
#include <set>
#include <utility>

#include "files/readers.h"

namespace spvs::xenos {
namespace {

constexpr uint32_t kVersion = 0x20201219;
constexpr size_t kHeaderBytes = 8;
constexpr size_t kRecordHeaderBytes = 12;
// The most that the GPU's command for loading a shader can name.
constexpr uint32_t kMaxRecordWords = 0xFFFF;

}  // namespace

Result<ShaderFile> ReadStorage(const Bytes& file) {
  if (!file.Has(0, kHeaderBytes)) return file.Malformed(4, "the shader storage ends inside its header");
  if (file.Word(4) != kVersion) {
    return MakeError(ErrorCode::kUnsupported, "offset 0x4: the shader storage has version ",
                     Bytes::Hex(file.Word(4)), ", and only ", Bytes::Hex(kVersion), " can be read");
  }

  ShaderFile result{.kind = FileKind::kStorage};
  std::set<std::pair<uint64_t, Stage>> seen;
  for (size_t at = kHeaderBytes; at < file.size();) {
    const auto field = [&](size_t index) { return file.Word(at + 4 * index, ByteOrder::kLittle); };
    const uint64_t hash = uint64_t{field(1)} << 32 | field(0);
    const Stage stage = field(2) >> 31 ? Stage::kPixel : Stage::kVertex;
    const uint64_t word_count = field(2) & 0x7FFFFFFF;

    if (!file.Has(at, kRecordHeaderBytes + 4 * word_count)) {
      // Xenia appends while it runs, so a short last record is normal. An absurd length is not.
      const size_t lost = file.size() - at;
      if (word_count <= kMaxRecordWords) {
        result.warnings.push_back(
            file.Malformed(at, "the last record is cut off after ", lost, " bytes").message);
      } else {
        NoteDamage(result, file.Malformed(at, "the record claims ", word_count, " words, so the last ", lost,
                                          " bytes cannot be read"));
      }
      break;
    }
    const Bytes microcode = file.Part(at + kRecordHeaderBytes, 4 * word_count);
    if (word_count != 0 && XeniaHash(microcode.span()) != hash) {
      NoteDamage(result, file.Malformed(at, "the record's microcode does not have the record's hash"));
    } else if (word_count != 0 && seen.emplace(hash, stage).second) {
      result.shaders.push_back({{.stage = stage, .microcode = microcode.Words()}, at, hash});
    }
    at += kRecordHeaderBytes + microcode.size();
  }
  return result;
}

}  // namespace spvs::xenos
