// Bare microcode has no header, so what the hints leave open is settled by trying each reading on the
// decoder.
#include <algorithm>
#include <utility>

#include "decode/program.h"
#include "files/file_name.h"
#include "files/readers.h"

namespace spvs::xenos {
namespace {

// Execs reach about 48 KiB, and the GPU's command for loading a shader can name 256 KiB.
constexpr size_t kMaxMicrocodeBytes = size_t{1} << 20;

std::vector<uint8_t> InBigEndian(const Bytes& file, ByteOrder order) {
  std::vector<uint8_t> bytes(file.span().begin(), file.span().end());
  if (order == ByteOrder::kBig) return bytes;
  for (size_t i = 0; i + 4 <= bytes.size(); i += 4) std::reverse(bytes.data() + i, bytes.data() + i + 4);
  return bytes;
}

std::optional<ByteOrder> OrderWithHash(const Bytes& file, uint64_t hash) {
  for (const ByteOrder order : {ByteOrder::kLittle, ByteOrder::kBig}) {
    const std::vector<uint8_t> bytes = InBigEndian(file, order);
    if (XeniaHash(bytes) == hash || OldXeniaHash(bytes) == hash) return order;
  }
  return std::nullopt;
}

// For a program that decodes as either stage, and so has no position. Interpolators are of no use without
// one.
std::optional<Stage> LikelyStage(const Program& program) {
  const auto allocates_position = [](const Flow& flow) { return flow.alloc_kind == AllocKind::kPosition; };
  const auto exports_color = [](const Instruction& instruction) {
    const Alu* alu = std::get_if<Alu>(&instruction.operation);
    return alu && alu->is_export && alu->vector_destination.index < kColorCount;
  };
  const auto fetches_vertex = [](const Instruction& instruction) {
    return std::holds_alternative<VertexFetch>(instruction.operation);
  };
  if (std::ranges::any_of(program.flow, allocates_position)) return Stage::kVertex;
  if (std::ranges::any_of(program.instructions, fetches_vertex)) return std::nullopt;
  if (std::ranges::any_of(program.instructions, exports_color)) return Stage::kPixel;
  return std::nullopt;
}

// What words that are microcode say about themselves.
struct Reading {
  std::optional<Stage> stage;  // Nothing if either would do.
  size_t instructions = 0;
};

Result<Reading> TryReading(std::span<const uint32_t> words, std::optional<Stage> stated,
                           bool lenient = false) {
  Program program;
  const Status first = Decode(stated.value_or(Stage::kVertex), words, program, lenient);
  const size_t first_count = program.instructions.size();
  if (stated) return first ? Result(Reading{stated, first_count}) : first.error();
  const Status as_pixel = Decode(Stage::kPixel, words, program);
  if (as_pixel) return Reading{first ? LikelyStage(program) : Stage::kPixel, program.instructions.size()};
  if (first) return Reading{Stage::kVertex, first_count};
  return program.instructions.size() > first_count ? as_pixel.error() : first.error();
}

const char* Name(ByteOrder order) { return order == ByteOrder::kBig ? "big-endian" : "little-endian"; }

// The wrong order sometimes decodes by chance, as a stub with the real program for its padding.
bool Outweighs(const Reading& reading, const Reading& other) {
  return reading.instructions > 2 * other.instructions;
}

Result<ByteOrder> FindByteOrder(const Bytes& file, std::optional<Stage> stage, bool is_dump) {
  const auto big = TryReading(file.Words(ByteOrder::kBig), stage);
  const auto little = TryReading(file.Words(ByteOrder::kLittle), stage);
  if (big && (!little || Outweighs(*big, *little))) return ByteOrder::kBig;
  if (little && (!big || Outweighs(*little, *big) || is_dump)) return ByteOrder::kLittle;
  if (big)
    return MakeError(ErrorCode::kMalformed, "the microcode decodes in both byte orders; state which it has");
  if (big.error().message == little.error().message) return big.error();
  return MakeError(ErrorCode::kMalformed, "no shader container, and no microcode in either byte order. As ",
                   Name(ByteOrder::kBig), ": ", big.error().message, ". As ", Name(ByteOrder::kLittle), ": ",
                   little.error().message);
}

}  // namespace

Result<ShaderFile> ReadBareMicrocode(const Bytes& file, const FileHints& hints) {
  if (file.size() == 0) return MakeError(ErrorCode::kMalformed, "the file is empty");
  if (file.size() > kMaxMicrocodeBytes || file.size() % kSlotBytes != 0) {
    return MakeError(ErrorCode::kMalformed, "no shader container, and no microcode: its ", file.size(),
                     " bytes are ",
                     file.size() > kMaxMicrocodeBytes ? "too many" : "not a whole number of 12-byte slots");
  }
  ShaderFile result{.kind = FileKind::kMicrocode};
  const FileName name = ParseFileName(hints.name);
  const std::optional<Stage> stated_stage = hints.stage ? hints.stage : name.stage;

  std::optional<ByteOrder> order = hints.byte_order;
  if (!order && name.hash) {
    order = OrderWithHash(file, *name.hash);
    if (!order) result.warnings.emplace_back("the microcode does not have the hash in the file's name");
  }
  // Where nothing is left to guess, a shader that only a lenient host takes is for the translator to judge.
  const bool is_settled = order && stated_stage;
  if (!order) {
    const auto found = FindByteOrder(file, stated_stage, name.is_dump);
    if (!found) return found.error();
    order = *found;
  }

  std::vector<uint32_t> words = file.Words(*order);
  const auto reading = TryReading(words, stated_stage, /*lenient=*/is_settled);
  if (!reading)
    return MakeError(reading.error().code, "as ", Name(*order), " microcode: ", reading.error().message);
  if (!reading->stage) {
    return MakeError(ErrorCode::kMalformed,
                     "the microcode could be a vertex or a pixel shader; state its stage");
  }
  result.shaders.push_back({.shader = {.stage = *reading->stage, .microcode = std::move(words)},
                            .hash = XeniaHash(InBigEndian(file, *order))});
  return result;
}

}  // namespace spvs::xenos
