// Microcode has no magic number, so the checks here are also what tells it from other data.
#include <algorithm>
#include <string>

#include "decode/program.h"

namespace spvs::xenos {
namespace {

constexpr uint32_t kSlotWords = 3;
constexpr uint32_t kMaxFlowSlots = 1 << 12;  // An exec could not name a slot beyond them.
constexpr uint32_t kMaxExecCount = 6;

using Slot = std::span<const uint32_t, kSlotWords>;

constexpr uint8_t Bits(uint64_t word, int first, int count) {
  return static_cast<uint8_t>(word >> first & ((1U << count) - 1));
}
constexpr bool Bit(uint64_t word, int index) { return word >> index & 1; }
template <typename T = int8_t>
constexpr T SignedBits(uint32_t word, int first, int count) {
  return static_cast<T>(static_cast<int32_t>(word << (32 - first - count)) >> (32 - count));
}

Condition Predicate(bool predicated, bool value) {
  return predicated ? Condition{Condition::kPredicate, value} : Condition{};
}

// Adds each lane's number to its two bits, with no carry between lanes.
Swizzle AbsoluteSwizzle(uint32_t relative) {
  constexpr uint32_t kLowBits = 0b01'01'01'01;
  constexpr uint32_t kIdentity = Swizzle{}.bits;
  return {static_cast<uint8_t>(((relative & kLowBits) + (kIdentity & kLowBits)) ^
                               ((relative ^ kIdentity) & ~kLowBits))};
}

Source AsConstant(Slot words, Source source, uint8_t index, bool is_first_constant) {
  source.is_constant = true;
  source.index = index;
  source.absolute = Bit(words[0], 7);
  source.indexing = Indexing::kNone;
  if (Bit(words[1], is_first_constant ? 31 : 30)) {
    source.indexing = Bit(words[1], 29) ? Indexing::kAddress : Indexing::kLoop;
  }
  return source;
}

void DecodeSources(Slot words, Alu& alu) {
  bool is_first_constant = true;
  for (int i = 0; i < 3; ++i) {
    const uint8_t byte = Bits(words[2], 16 - 8 * i, 8);
    Source& source = alu.vector_sources[i];
    source = {.index = Bits(byte, 0, 6),
              .swizzle = AbsoluteSwizzle(Bits(words[1], 16 - 8 * i, 8)),
              .indexing = Bit(byte, 6) ? Indexing::kLoop : Indexing::kNone,
              .absolute = Bit(byte, 7),
              .negate = Bit(words[1], 26 - i)};
    if (Bit(words[2], 31 - i)) continue;
    source = AsConstant(words, source, byte, is_first_constant);
    is_first_constant = false;
  }

  const Source& third = alu.vector_sources[2];
  auto& [a, b] = alu.scalar_sources;
  a = b = third;
  const auto opcode = static_cast<uint8_t>(alu.scalar_op);
  // Beside an operation of three sources, b moves from lane x to lane z.
  uint32_t b_lane = Info(alu.vector_op).source_count == 3 ? 2 : 0;
  if (alu.scalar_op >= ScalarOp::kMulsc && alu.scalar_op < ScalarOp::kSin) {
    // A constant and a temporary share the third source, and the opcode lends a bit.
    alu.scalar_op = static_cast<ScalarOp>(opcode & ~1);
    a = AsConstant(words, third, Bits(words[2], 0, 8), Bit(words[2], 31) && Bit(words[2], 30));
    b = {.index = static_cast<uint8_t>((opcode & 1) | Bits(words[2], 29, 1) << 1 | (words[1] & 0x3C)),
         .absolute = a.absolute,
         .negate = a.negate};
    b_lane = 0;
  }
  a.swizzle = Swizzle::All(third.swizzle[3]);
  b.swizzle = Swizzle::All(third.swizzle[b_lane]);
}

void DecodeDestinations(uint32_t word, Alu& alu) {
  Destination& vector = alu.vector_destination;
  Destination& scalar = alu.scalar_destination;
  vector = {Bits(word, 0, 6), Bits(word, 16, 4), Bit(word, 6), Bit(word, 24)};
  scalar = {Bits(word, 8, 6), Bits(word, 20, 4), Bit(word, 14), Bit(word, 25)};
  alu.is_export = Bit(word, 15);
  if (!alu.is_export) return;
  alu.one_mask = vector.mask & scalar.mask;
  alu.zero_mask = Bit(word, 14) ? kAllLanes & ~(vector.mask | scalar.mask) : 0;
  vector.mask &= ~alu.one_mask;
  scalar.mask &= ~alu.one_mask;
  scalar.index = vector.index;
  vector.relative = scalar.relative = false;
}

void DecodeFetchOperands(Slot words, Swizzle swizzle, FetchOperands& fetch) {
  fetch.source = {Bits(words[0], 5, 6), swizzle, Bit(words[0], 11) ? Indexing::kLoop : Indexing::kNone};
  fetch.destination = {.index = Bits(words[0], 12, 6), .relative = Bit(words[0], 18)};
  for (int lane = 0; lane < 4; ++lane) {
    fetch.selectors[lane] = static_cast<Selector>(Bits(words[1], 3 * lane, 3));
    if (fetch.selectors[lane] != Selector::kKeep) fetch.destination.mask |= 1 << lane;
  }
}

bool IsExport(Stage stage, uint32_t number) {
  if (number >= kExportAddress && number < kExportData + kExportDataCount) return true;
  return stage == Stage::kVertex ? number < kInterpolatorCount || number >= kExportPosition
                                 : number < kColorCount || number == kExportDepth;
}

// The operations still set p0, a0 and the previous scalar, and still kill.
void DropExport(Alu& alu) {
  alu.is_export = false;
  alu.vector_destination = alu.scalar_destination = {};
  alu.zero_mask = alu.one_mask = 0;
}

class Decoder {
 public:
  Decoder(std::span<const uint32_t> words, Program& program, bool lenient)
      : words_(words), slot_count_(words.size() / kSlotWords), program_(program), lenient_(lenient) {}

  Status Run() {
    flow_slots_ = static_cast<uint32_t>(std::min<size_t>(slot_count_, kMaxFlowSlots));
    for (uint32_t slot = 0; slot < flow_slots_; ++slot) {
      const Slot words = SlotAt(slot);
      if (!DecodeFlow(words[0] | uint64_t{words[1] & 0xFFFF} << 32) ||
          !DecodeFlow(words[1] >> 16 | uint64_t{words[2]} << 16)) {
        return error_;
      }
    }
    if (lenient_) program_.flow.push_back({.op = FlowOp::kExec, .ends = true});
    if (std::ranges::none_of(program_.flow, &Flow::ends)) {
      return FlowError(2 * flow_slots_ - 1, "the control flow stops here, and no exec in it ends the shader");
    }
    for (uint32_t index = 0; index < program_.flow.size(); ++index) {
      const Flow& flow = program_.flow[index];
      if (!flow.HasTarget() || flow.target < program_.flow.size()) continue;
      return FlowError(index, "its target L" + std::to_string(flow.target) + " is past the last one, L" +
                                  std::to_string(program_.flow.size() - 1));
    }
    return {};
  }

 private:
  Slot SlotAt(uint32_t slot) const { return words_.subspan(slot * kSlotWords).first<kSlotWords>(); }

  bool FailFlow(const std::string& cause) {
    error_ = FlowError(static_cast<uint32_t>(program_.flow.size() - 1), cause);
    return false;
  }

  bool Fail(const char* what, uint32_t number, const char* fault) {
    error_ = {ErrorCode::kMalformed, "microcode slot " + std::to_string(program_.instructions.back().slot) +
                                         ": " + what + " " + std::to_string(number) + " " + fault};
    return false;
  }

  bool DecodeFlow(uint64_t bits) {
    using enum FlowOp;
    static constexpr std::array kOps{kNop,     kExec, kExec,   kExec, kExec,  kExec, kExec, kLoop,
                                     kEndLoop, kCall, kReturn, kJump, kAlloc, kExec, kExec, kFetchesDone};
    Flow& flow = program_.flow.emplace_back();
    flow.op = kOps[Bits(bits, 44, 4)];
    if (flow.op == kExec) return DecodeExec(bits, flow);
    if (flow.HasTarget()) flow.target = bits & 0x1FFF;
    if (flow.op == kLoop || flow.op == kEndLoop) {
      flow.loop_constant = Bits(bits, 16, 5);
      flow.repeat = flow.op == kLoop && Bit(bits, 13);
      flow.condition = Predicate(flow.op == kEndLoop && Bit(bits, 21), Bit(bits, 42));
    } else if (flow.HasTarget() && !Bit(bits, 13)) {
      flow.condition = Bit(bits, 14) ? Predicate(true, Bit(bits, 42)) : BoolCondition(bits);
    } else if (flow.op == kAlloc) {
      flow.alloc_kind = static_cast<AllocKind>(Bits(bits, 41, 2));
      flow.alloc_size = Bits(bits, 0, 3);
    }
    return true;
  }

  static Condition BoolCondition(uint64_t bits) {
    return {Condition::kBoolConstant, Bit(bits, 42), Bits(bits, 34, 8)};
  }

  bool DecodeExec(uint64_t bits, Flow& exec) {
    const uint32_t opcode = Bits(bits, 44, 4);
    const bool tests_bool = opcode == 3 || opcode == 4 || opcode >= 13;
    exec.condition = tests_bool ? BoolCondition(bits) : Predicate(opcode >= 5, Bit(bits, 42));
    exec.predicate_clean = tests_bool ? opcode >= 13 : Bit(bits, 41);
    exec.ends = opcode % 2 == 0;
    exec.yield = Bit(bits, 15);
    exec.first_instruction = static_cast<uint16_t>(program_.instructions.size());
    exec.instruction_count = Bits(bits, 12, 3);

    const uint32_t address = bits & 0xFFF;
    if (!ClaimSlots(address, exec.instruction_count)) return false;
    for (int i = 0; i < exec.instruction_count; ++i) {
      Instruction& instruction = program_.instructions.emplace_back();
      instruction.slot = static_cast<uint16_t>(address + i);
      instruction.serialize = Bit(bits, 17 + 2 * i);
      const Slot words = SlotAt(instruction.slot);
      if (!(Bit(bits, 16 + 2 * i) ? DecodeFetch(words, instruction) : DecodeAlu(words, instruction)))
        return false;
    }
    return true;
  }

  // The control flow has no stored length. It ends at the lowest slot that an exec names.
  bool ClaimSlots(uint32_t address, uint32_t count) {
    if (count > kMaxExecCount) return FailFlow("the exec has 7 instructions, and only 6 fit");
    if (address == 0 && count == 0) return true;
    if (address + count > slot_count_) {
      return FailFlow("the exec runs " + std::to_string(count) + " instructions from slot " +
                      std::to_string(address) + ", but there are only " + std::to_string(slot_count_) +
                      " slots");
    }
    if (2 * address < program_.flow.size()) {
      return FailFlow("the exec starts at slot " + std::to_string(address) + ", which holds control flow");
    }
    flow_slots_ = std::min(flow_slots_, address);
    return true;
  }

  bool DecodeAlu(Slot words, Instruction& instruction) {
    instruction.condition = Predicate(Bit(words[1], 28), Bit(words[1], 27));
    Alu& alu = *std::get_if<Alu>(&instruction.operation);
    alu.vector_op = static_cast<VectorOp>(Bits(words[2], 24, 5));
    alu.scalar_op = static_cast<ScalarOp>(Bits(words[0], 26, 6));
    if (Info(alu.vector_op).name.empty()) return Fail("vector opcode", Bits(words[2], 24, 5), "is undefined");
    if (Info(alu.scalar_op).name.empty()) return Fail("scalar opcode", Bits(words[0], 26, 6), "is undefined");
    DecodeSources(words, alu);
    DecodeDestinations(words[0], alu);
    if (!alu.is_export || IsExport(program_.stage, alu.vector_destination.index)) return true;
    if (!lenient_) {
      return Fail("export", alu.vector_destination.index,
                  program_.stage == Stage::kVertex ? "does not exist in a vertex shader"
                                                   : "does not exist in a pixel shader");
    }
    DropExport(alu);
    return true;
  }

  bool DecodeFetch(Slot words, Instruction& instruction) {
    instruction.condition = Predicate(Bit(words[1], 31), Bit(words[2], 31));
    return Bits(words[0], 0, 5) == 0
               ? DecodeVertexFetch(words, instruction.operation.emplace<VertexFetch>())
               : DecodeTextureFetch(words, instruction.operation.emplace<TextureFetch>());
  }

  bool DecodeVertexFetch(Slot words, VertexFetch& fetch) {
    DecodeFetchOperands(words, Swizzle::All(Bits(words[0], 30, 2)), fetch);
    fetch.fetch_constant = 3 * Bits(words[0], 20, 5) + Bits(words[0], 25, 2);
    fetch.prefetch_count = Bits(words[0], 27, 3) + 1;
    fetch.is_signed = Bit(words[1], 12);
    fetch.is_integer = Bit(words[1], 13);
    fetch.without_zero = Bit(words[1], 14);
    fetch.round_index = Bit(words[1], 15);
    fetch.format = Bits(words[1], 16, 6);
    fetch.exponent = SignedBits(words[1], 24, 6);
    fetch.is_mini = Bit(words[1], 30);
    fetch.stride = Bits(words[2], 0, 8);
    fetch.offset = SignedBits<int32_t>(words[2], 8, 23);
    if (!fetch.is_mini && Bits(words[0], 25, 2) == 3) {
      return Fail("fetch constant", Bits(words[0], 20, 5),
                  "has three vertex constants, and this names a fourth");
    }
    if (fetch.format != 0 && !FindVertexFormat(fetch.format)) {
      return Fail("vertex format", fetch.format, "is undefined");
    }
    return true;
  }

  bool DecodeTextureFetch(Slot words, TextureFetch& fetch) {
    const auto filter = [&](int first) { return static_cast<Filter>(Bits(words[1], first, 2)); };
    DecodeFetchOperands(words, {Bits(words[0], 26, 6)}, fetch);
    fetch.op = static_cast<TextureOp>(Bits(words[0], 0, 5));
    fetch.valid_pixels_only = Bit(words[0], 19);
    fetch.in_texels = Bit(words[0], 25);
    fetch.sampler = {Bits(words[0], 20, 5), filter(12), filter(14), filter(16), Bits(words[1], 18, 3)};
    fetch.volume_mag_filter = filter(24);
    fetch.volume_min_filter = filter(26);
    fetch.computed_lod = Bit(words[1], 28);
    fetch.register_lod = Bit(words[1], 29);
    fetch.register_gradients = Bit(words[2], 0);
    fetch.lod_bias = SignedBits(words[2], 2, 7);
    fetch.dimension = static_cast<Dimension>(Bits(words[2], 14, 2));
    fetch.offsets = {SignedBits(words[2], 16, 5), SignedBits(words[2], 21, 5), SignedBits(words[2], 26, 5)};
    switch (fetch.op) {
      case TextureOp::kSetLod:
      case TextureOp::kSetGradientH:
      case TextureOp::kSetGradientV:
        fetch.destination.mask = 0;
        return true;
      case TextureOp::kGetComputedLod:
      case TextureOp::kGetGradients:
        return program_.stage == Stage::kPixel ||
               Fail("fetch opcode", Bits(words[0], 0, 5), "takes derivatives, which a vertex shader lacks");
      case TextureOp::kFetch:
      case TextureOp::kGetBorderFraction:
      case TextureOp::kGetWeights:
        return true;
    }
    return Fail("fetch opcode", Bits(words[0], 0, 5), "is undefined");
  }

  std::span<const uint32_t> words_;
  size_t slot_count_;
  uint32_t flow_slots_ = 0;
  Program& program_;
  bool lenient_;
  Error error_{};
};

}  // namespace

Error FlowError(uint32_t index, const std::string& cause) {
  return {ErrorCode::kMalformed, "control-flow instruction L" + std::to_string(index) + " (microcode slot " +
                                     std::to_string(index / 2) + "): " + cause};
}

Status Decode(Stage stage, std::span<const uint32_t> microcode, Program& program, bool lenient) {
  program.stage = stage;
  program.flow.clear();
  program.instructions.clear();
  if (microcode.empty()) return Error{ErrorCode::kMalformed, "the microcode is empty"};
  if (microcode.size() % kSlotWords != 0) {
    return Error{ErrorCode::kMalformed, "the microcode's " + std::to_string(4 * microcode.size()) +
                                            " bytes are not a whole number of 12-byte slots"};
  }
  return Decoder(microcode, program, lenient).Run();
}

}  // namespace spvs::xenos
