// The XDK's compiled shader: a descriptive part, which starts with the header and holds the tables, and then
// a GPU part with the microcode. Effects and executables hold containers unchanged, at any byte offset.
//
// The search is linear: a false start costs a few words, and a true one is stepped over whole.
#include <algorithm>
#include <bit>
#include <optional>

#include "files/container_tables.h"
#include "files/readers.h"

namespace spvs::xenos {
namespace {

constexpr std::string_view kMagicPrefix = "\x10\x2A";

struct Header {
  bool is_2005 = false;
  Stage stage = Stage::kVertex;
  uint32_t descriptive_size = 0;
  uint32_t gpu_size = 0;
  // Offsets in the descriptive part. Only the program record must be there; the others can be 0.
  uint32_t constant_table = 0;
  uint32_t literal_table = 0;
  uint32_t program_record = 0;
};

bool HasMagic(const Bytes& bytes) {
  return bytes.Word(0) >> 8 == 0x102A11 || bytes.Word(0) >> 1 == 0x102A0E00 >> 1;
}

// Gives nothing unless the fields agree well enough to rule out chance.
std::optional<Header> ReadHeader(const Bytes& bytes) {
  const bool is_2005 = bytes.Word(0) >> 8 == 0x102A0E;
  const uint32_t size = is_2005 ? 24 : 36;
  if (!HasMagic(bytes) || !bytes.Has(0, size)) return std::nullopt;
  const Header header{.is_2005 = is_2005,
                      .stage = bytes.Word(0) & 1 ? Stage::kVertex : Stage::kPixel,
                      .descriptive_size = bytes.Word(4),
                      .gpu_size = bytes.Word(8),
                      .constant_table = bytes.Word(16),
                      .literal_table = bytes.Word(is_2005 ? 12 : 20),
                      .program_record = bytes.Word(is_2005 ? 20 : 24)};
  const bool offsets_fit = header.program_record >= size &&
                           std::max({header.constant_table, header.literal_table, header.program_record}) <
                               header.descriptive_size;
  const bool rest_agrees = is_2005 ? header.descriptive_size % 4 == 0 && header.gpu_size % kSlotBytes == 0
                                   : bytes.Word(28) == 0 && bytes.Word(32) == 0;
  return offsets_fit && rest_agrees && header.gpu_size >= kSlotBytes ? std::optional(header) : std::nullopt;
}

// The GPU register SQ_PROGRAM_CNTL.
struct ProgramControl {
  uint32_t bits;

  uint8_t RegisterCount(Stage stage) const { return (bits >> (stage == Stage::kPixel ? 8 : 0) & 63) + 1; }
  bool GeneratesParameters() const { return bits >> 18 & 1; }
  uint32_t VertexInterpolatorCount() const { return (bits >> 20 & 15) + 1; }
};

Status SetParameterRegister(const Bytes& record, uint32_t index, Shader& shader) {
  if (index > 15)
    return record.Malformed(0, "the generated parameters go to r", index, ", which is past r15");
  shader.parameter_register = static_cast<uint8_t>(index);
  return {};
}

// A vertex shader lists the registers in which its inputs arrive. An entry has the register in its low four
// bits and a mask of lanes from bit 9. Only a patch has more than r0.x, but the container does not name the
// domain, and only a quad patch's entries are known.
void ReadInputs(const Bytes& entries, uint32_t count, Shader& shader) {
  constexpr uint32_t kRegisterAndLanes = 0x1E0F;
  constexpr uint32_t kFirstLaneOfR0 = 0x200;
  constexpr uint32_t kPatchIndexAndCoordinates = 0xE90;
  constexpr uint32_t kQuadPermutation = 0x391;
  if (count == 0 || !entries.Has(0, uint64_t{4} * count)) return;
  const auto has_several_lanes_of_r0 = [&](uint32_t index) {
    const uint32_t entry = entries.Word(size_t{4} * index) & kRegisterAndLanes;
    return entry % kFirstLaneOfR0 == 0 && entry > kFirstLaneOfR0;
  };
  // The inputs fill two registers at most.
  shader.is_tessellated = has_several_lanes_of_r0(0) || (count > 1 && has_several_lanes_of_r0(1));
  if (count == 2 && entries.Word(0) == kPatchIndexAndCoordinates && entries.Word(4) == kQuadPermutation)
    shader.domain = Domain::kQuadPatch;
}

Status ReadProgramRecord(const Bytes& record, Shader& shader) {
  const auto word = [&](size_t index) { return record.Word(4 * index); };
  if (!record.Has(0, shader.stage == Stage::kPixel ? 32 : 36)) {
    return record.Malformed(0, "the program record runs past the descriptive part");
  }
  const ProgramControl control{word(2)};
  const uint32_t interpolator_count = word(5) >> 5 & 31;
  shader.register_count = control.RegisterCount(shader.stage);
  if (shader.stage == Stage::kPixel) {
    Status status = ReadInterpolators(record.Part(32), interpolator_count, ~word(6) >> 16, shader);
    if (!status || !control.GeneratesParameters()) return status;
    return SetParameterRegister(record, word(3) >> 8 & 0xFF, shader);
  }
  ReadInputs(record.Part(36), word(6), shader);
  const Bytes elements = record.Part(4 * (uint64_t{9} + word(6)));
  const Status status = ReadVertexElements(elements, word(7), shader);
  return status ? ReadInterpolators(elements.Part(uint64_t{4} * word(7)), interpolator_count, 0, shader)
                : status;
}

// The 2005 generation's counterpart of the program record.
Status ReadBindingTable(const Bytes& table, Shader& shader) {
  const auto word = [&](size_t index) { return table.Word(4 * index); };
  if (!table.Has(0, 32)) return table.Malformed(0, "the binding table runs past the descriptive part");
  const ProgramControl control{word(0)};
  shader.register_count = control.RegisterCount(shader.stage);
  if (shader.stage == Stage::kPixel) {
    const auto count = static_cast<uint32_t>(std::popcount(word(6) & 0xFFFF));
    Status status = ReadInterpolators(table.Part(32), count, 0, shader);
    if (!status || !control.GeneratesParameters()) return status;
    return SetParameterRegister(table, count, shader);
  }
  const Bytes elements = table.Part(4 * (uint64_t{10} + word(6)));
  const Bytes interpolators = elements.Part(uint64_t{4} * word(7));
  // The register holds the count less one, so it cannot say that there are none.
  const bool has_none = control.VertexInterpolatorCount() == 1 && interpolators.size() == 0;
  const Status status = ReadVertexElements(elements, word(7), shader);
  return status
             ? ReadInterpolators(interpolators, has_none ? 0 : control.VertexInterpolatorCount(), 0, shader)
             : status;
}

Status ReadTables(const Header& header, const Bytes& descriptive_part, const Bytes& gpu_part,
                  Shader& shader) {
  const Bytes record = descriptive_part.Part(header.program_record);
  Status status = header.is_2005 ? ReadBindingTable(record, shader) : ReadProgramRecord(record, shader);
  if (!status || header.literal_table == 0) return status;
  const Bytes literals = descriptive_part.Part(header.literal_table);
  return header.is_2005 ? ReadLiteralBlock(literals, shader) : ReadLiteralTable(literals, gpu_part, shader);
}

// Adds the shader or its error to `file`, and returns how far the search can skip.
size_t ReadContainer(const Bytes& bytes, const Header& header, ShaderFile& file) {
  const uint64_t size = uint64_t{header.descriptive_size} + header.gpu_size;
  if (!bytes.Has(0, size)) {
    NoteDamage(file, bytes.Malformed(0, "the container has ", size, " bytes, but the file ends after ",
                                     bytes.size()));
    return 1;
  }
  const Bytes descriptive_part = bytes.Part(0, header.descriptive_size);
  const Bytes gpu_part = bytes.Part(header.descriptive_size, header.gpu_size);
  const Bytes record = descriptive_part.Part(header.program_record);
  const uint32_t start = header.is_2005 ? 0 : record.Word(0);
  const uint32_t length = header.is_2005 ? header.gpu_size : record.Word(4);
  if (length == 0 || length % kSlotBytes != 0 || !gpu_part.Has(start, length)) {
    NoteDamage(file, record.Malformed(0, "microcode of ", length, " bytes from byte ", start,
                                      " is not whole slots within a GPU part of ", header.gpu_size));
    return 1;
  }

  const Bytes microcode = gpu_part.Part(start, length);
  StoredShader stored{{header.stage, microcode.Words()}, bytes.file_offset(), XeniaHash(microcode.span())};
  if (const Status status = ReadTables(header, descriptive_part, gpu_part, stored.shader); !status) {
    NoteDamage(file, status.error());
  } else {
    if (header.constant_table != 0) {
      stored.constants = ReadConstantNames(descriptive_part.Part(header.constant_table), header.stage);
      stored.shader.variables = stored.constants;
    }
    stored.container_size = static_cast<size_t>(size);
    stored.container_hash = ContainerHash(bytes.Part(0, size).span());
    file.shaders.push_back(std::move(stored));
  }
  return size_t{header.descriptive_size} + start + length;
}

}  // namespace

ShaderFile FindContainers(const Bytes& file) {
  ShaderFile result{.kind = FileKind::kContainers};
  const std::string_view chars = file.chars();
  for (size_t at = chars.find(kMagicPrefix); at != chars.npos; at = chars.find(kMagicPrefix, at)) {
    const Bytes bytes = file.Part(at);
    const std::optional<Header> header = ReadHeader(bytes);
    if (!header && at == 0 && HasMagic(bytes)) {
      NoteDamage(result, bytes.Malformed(0, "the container's header is cut off or contradicts itself"));
    }
    at += header ? ReadContainer(bytes, *header, result) : 1;
  }
  return result;
}

}  // namespace spvs::xenos
