// Xenos microcode with its bit fields taken apart.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "decode/opcodes.h"
#include "spv_structurize/xenos.h"

namespace spvs::xenos {

using LaneMask = uint8_t;  // Bit 0 is x.
inline constexpr LaneMask kLaneX = 1, kLaneY = 2, kLaneZ = 4, kLaneW = 8, kAllLanes = 15;

inline constexpr uint32_t kTemporaryCount = 64;
inline constexpr uint32_t kInterpolatorCount = 16;
inline constexpr uint32_t kColorCount = 4;
inline constexpr uint32_t kFloatConstantCount = 256;
inline constexpr uint32_t kBoolConstantCount = 256;
inline constexpr uint32_t kLoopConstantCount = 32;

// Export numbers. Interpolators and colours count from 0.
inline constexpr uint8_t kExportAddress = 32;
inline constexpr uint8_t kExportData = 33;
inline constexpr uint8_t kExportDataCount = 5;
inline constexpr uint8_t kExportDepth = 61;
inline constexpr uint8_t kExportPosition = 62;
inline constexpr uint8_t kExportPoint = 63;

// For each lane, the component that it reads: two bits each, x lowest. Unlike in the encoding, it is
// absolute.
struct Swizzle {
  uint8_t bits = 0b11'10'01'00;

  static constexpr Swizzle All(uint32_t component) {
    return {static_cast<uint8_t>(component * 0b01'01'01'01)};
  }
  constexpr uint32_t operator[](uint32_t lane) const { return bits >> 2 * lane & 3; }
  bool operator==(const Swizzle&) const = default;
};

enum class Indexing : uint8_t { kNone, kLoop, kAddress };  // Nothing, aL or a0 is added to the index.

struct Source {
  uint8_t index = 0;
  Swizzle swizzle;
  Indexing indexing = Indexing::kNone;
  bool is_constant = false;
  bool absolute = false;
  bool negate = false;

  bool operator==(const Source&) const = default;
};

struct Destination {
  uint8_t index = 0;  // A temporary, or an export number.
  LaneMask mask = 0;
  bool relative = false;  // To aL.
  bool saturate = false;
};

struct Alu {
  VectorOp vector_op{};
  ScalarOp scalar_op{};
  std::array<Source, 3> vector_sources;
  std::array<Source, 2> scalar_sources;  // The operands a and b, each swizzled to a single component.
  Destination vector_destination;
  Destination scalar_destination;
  // In an export both destinations have one index, and their masks and these two have no lane in common.
  bool is_export = false;
  LaneMask zero_mask = 0;
  LaneMask one_mask = 0;

  LaneMask ExportedLanes() const {
    return vector_destination.mask | scalar_destination.mask | zero_mask | one_mask;
  }

  // Visits the sources that the two operations read.
  template <typename Visitor>
  void ForEachSource(const Visitor& visit) const {
    for (uint32_t i = 0; i < Info(vector_op).source_count; ++i) visit(vector_sources[i]);
    for (uint32_t i = 0; i < Info(scalar_op).source_count; ++i) visit(scalar_sources[i]);
  }
};

// What a lane of a fetch's destination receives.
enum class Selector : uint8_t { kX, kY, kZ, kW, kZero, kOne, kInvalid, kKeep };

struct FetchOperands {
  Source source;
  Destination destination;  // Its mask has the lanes that are not kept.
  std::array<Selector, 4> selectors{};
};

struct VertexFetch : FetchOperands {
  uint8_t fetch_constant = 0;  // 0 to 95.
  uint8_t format = 0;          // 0 if blank.
  uint8_t stride = 0;
  int8_t exponent = 0;
  uint8_t prefetch_count = 0;
  bool is_mini = false;
  bool is_signed = false;
  bool is_integer = false;
  bool without_zero = false;
  bool round_index = false;
  int32_t offset = 0;
};

enum class Dimension : uint8_t { k1D, k2D, k3D, kCube };

struct TextureFetch : FetchOperands {
  TextureOp op{};
  Dimension dimension{};
  SamplerInfo sampler;
  Filter volume_mag_filter{};
  Filter volume_min_filter{};
  int8_t lod_bias = 0;              // In sixteenths.
  std::array<int8_t, 3> offsets{};  // In half texels.
  bool valid_pixels_only = false;
  bool in_texels = false;
  bool computed_lod = false;
  bool register_lod = false;
  bool register_gradients = false;
};

struct Condition {
  enum Kind : uint8_t { kAlways, kPredicate, kBoolConstant };
  Kind kind = kAlways;
  bool value = false;  // What p0 or the bool must equal.
  uint8_t bool_index = 0;

  bool operator==(const Condition&) const = default;
};

struct Instruction {
  std::variant<Alu, VertexFetch, TextureFetch> operation;
  Condition condition;
  bool serialize = false;
  uint16_t slot = 0;
};

enum class FlowOp : uint8_t { kNop, kExec, kLoop, kEndLoop, kCall, kReturn, kJump, kAlloc, kFetchesDone };
enum class AllocKind : uint8_t { kNone, kPosition, kInterpolatorsOrColors, kMemory };

// A control-flow instruction.
struct Flow {
  FlowOp op = FlowOp::kNop;
  Condition condition;  // Of an exec, call or jump, or of an endloop's break, where kAlways means no break.
  uint16_t target = 0;  // Of a loop, endloop, call or jump.
  uint16_t first_instruction = 0;  // An exec's, in Program::instructions.
  uint8_t instruction_count = 0;
  bool ends = false;
  bool yield = false;
  bool predicate_clean = false;
  uint8_t loop_constant = 0;
  bool repeat = false;
  AllocKind alloc_kind = AllocKind::kNone;
  uint8_t alloc_size = 0;

  bool HasTarget() const {
    return op == FlowOp::kLoop || op == FlowOp::kEndLoop || op == FlowOp::kCall || op == FlowOp::kJump;
  }
};

struct Program {
  Stage stage = Stage::kVertex;
  std::vector<Flow> flow;
  std::vector<Instruction> instructions;  // Those of each exec in turn.

  std::span<const Instruction> InstructionsOf(const Flow& exec) const {
    return std::span(instructions).subspan(exec.first_instruction, exec.instruction_count);
  }
};

// Replaces `program`, reusing its memory. Refuses words that are not plausible microcode for the stage: after
// it succeeds, every opcode, format and export is defined and every target is in range. If `lenient`, a
// write to an unknown export is dropped, and the control flow is given an end of its own.
Status Decode(Stage stage, std::span<const uint32_t> microcode, Program& program, bool lenient = false);

// An error at a control-flow instruction.
Error FlowError(uint32_t index, const std::string& cause);

}  // namespace spvs::xenos
