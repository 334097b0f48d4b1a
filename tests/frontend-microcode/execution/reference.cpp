#include "frontend-microcode/execution/reference.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "io/failure.h"

namespace spvs::test {
namespace {

using xenos::Condition;
using xenos::Flow;
using xenos::FlowOp;
using xenos::Indexing;

constexpr size_t kStackDepth = 4;

uint32_t FixByteOrder(uint32_t word, uint32_t order) {
  if (order == 1 || order == 2) word = (word & 0x00FF00FF) << 8 | (word >> 8 & 0x00FF00FF);
  return order >= 2 ? std::rotl(word, 16) : word;
}

float HalfToFloat(uint32_t half) {
  const int exponent = static_cast<int>(half >> 10 & 31);
  const float magnitude =
      exponent == 0 ? 0 : std::ldexp(static_cast<float>(1024 + (half & 1023)), exponent - 25);
  return half >> 15 ? -magnitude : magnitude;
}

float ConvertField(uint32_t bits, int width, bool is_float, const xenos::VertexFetch& fetch) {
  if (is_float) return width == 32 ? std::bit_cast<float>(bits) : HalfToFloat(bits);
  const double range = std::ldexp(1, width);
  const double value = fetch.is_signed && bits >= range / 2 ? bits - range : bits;
  if (fetch.is_integer) return static_cast<float>(value);
  if (!fetch.is_signed) return static_cast<float>(value / (range - 1));
  return static_cast<float>(fetch.without_zero ? (2 * value + 1) / (range - 1)
                                               : std::max(value / (range / 2 - 1), -1.0));
}

class Interpreter {
 public:
  Interpreter(const GuestState& state, uint32_t vertex_index) : state_(state) {
    registers_[0][0] = static_cast<float>(vertex_index);
  }

  Interpretation Run(const xenos::Program& program) {
    while (next_ < program.flow.size()) {
      const Flow& flow = program.flow[next_++];
      if (flow.op != FlowOp::kExec) {
        Branch(flow);
      } else if (Holds(flow.condition)) {
        for (const xenos::Instruction& instruction : program.InstructionsOf(flow)) {
          if (Holds(instruction.condition))
            std::visit([&](const auto& op) { Execute(op); }, instruction.operation);
        }
        if (flow.ends) break;
      }
    }
    return {exports_, alu_.is_portable};
  }

 private:
  struct Loop {
    uint32_t trips;
    int counter;
  };

  bool Holds(const Condition& condition) const {
    if (condition.kind == Condition::kAlways) return true;
    if (condition.kind == Condition::kPredicate) return alu_.p0 == condition.value;
    return (state_.bools[condition.bool_index / 32] >> condition.bool_index % 32 & 1) == condition.value;
  }

  void Branch(const Flow& flow) {
    const uint32_t constant = state_.loops[flow.loop_constant];
    if (flow.op == FlowOp::kLoop && (constant & 0xFF) != 0) {
      loops_.push_back({constant & 0xFF, flow.repeat ? LoopCounter() : static_cast<uint8_t>(constant >> 8)});
    } else if (flow.op == FlowOp::kLoop || (flow.op == FlowOp::kJump && Holds(flow.condition))) {
      next_ = flow.target;
    } else if (flow.op == FlowOp::kEndLoop) {
      Loop& loop = loops_.at(loops_.size() - 1);
      loop.counter += static_cast<int8_t>(constant >> 16);
      const bool breaks = flow.condition.kind == Condition::kPredicate && Holds(flow.condition);
      if (--loop.trips == 0 || breaks) return loops_.pop_back();
      next_ = flow.target;
    } else if (flow.op == FlowOp::kCall && Holds(flow.condition)) {
      returns_.push_back(std::exchange(next_, flow.target));
    } else if (flow.op == FlowOp::kReturn && !returns_.empty()) {
      next_ = returns_.back();
      returns_.pop_back();
    }
    if (loops_.size() > kStackDepth || returns_.size() > kStackDepth)
      throw tools::Failure("a stack overflowed");
  }

  int LoopCounter() const { return loops_.empty() ? 0 : loops_.back().counter; }

  Vec4& Register(int index, bool is_relative) {
    if (is_relative) index += LoopCounter();
    if (index < 0 || index > 63) alu_.is_portable = false;
    return registers_[index & 63];
  }

  Vec4 Constant(int index, Indexing indexing) const {
    index += indexing == Indexing::kAddress ? alu_.a0 : indexing == Indexing::kLoop ? LoopCounter() : 0;
    return index >= 0 && index < 256 ? state_.vertex_floats[index] : Vec4{};
  }

  Vec4 Read(const xenos::Source& source) {
    const Vec4 stored = source.is_constant ? Constant(source.index, source.indexing)
                                           : Register(source.index, source.indexing == Indexing::kLoop);
    Vec4 value;
    for (uint32_t lane = 0; lane < 4; ++lane) {
      const float magnitude =
          source.absolute ? std::abs(stored[source.swizzle[lane]]) : stored[source.swizzle[lane]];
      value[lane] = source.negate ? -magnitude : magnitude;
    }
    return value;
  }

  void Write(const xenos::Destination& to, bool is_export, const Vec4& value) {
    for (uint32_t lane = 0; lane < 4; ++lane) {
      if ((to.mask >> lane & 1) == 0) continue;
      const float saturated = value[lane] > 0 ? std::min(value[lane], 1.0F) : 0;
      (is_export ? exports_[to.index] : Register(to.index, to.relative))[lane] =
          to.saturate ? saturated : value[lane];
    }
  }

  void Execute(const xenos::Alu& alu) {
    std::array<Vec4, 3> sources{};
    for (uint32_t i = 0; i < Info(alu.vector_op).source_count; ++i) sources[i] = Read(alu.vector_sources[i]);
    std::array<float, 2> operands{};
    for (uint32_t i = 0; i < Info(alu.scalar_op).source_count; ++i)
      operands[i] = Read(alu.scalar_sources[i])[0];
    if (alu.vector_op == xenos::VectorOp::kMaxa && alu.scalar_sources[0].indexing == Indexing::kAddress) {
      alu_.is_portable = false;
    }
    const Vec4 vector = EvaluateVector(alu.vector_op, sources, alu_);
    const float scalar = EvaluateScalar(alu.scalar_op, operands[0], operands[1], alu_);
    Write(alu.vector_destination, alu.is_export, vector);
    Write(alu.scalar_destination, alu.is_export, {scalar, scalar, scalar, scalar});
    Write({alu.vector_destination.index, alu.zero_mask}, true, {0, 0, 0, 0});
    Write({alu.vector_destination.index, alu.one_mask}, true, {1, 1, 1, 1});
  }

  uint32_t VertexWord(int64_t index) const {
    const uint32_t base = state_.fetch_constants[2 * vertex_constant_] >> 2;
    const uint32_t size_and_order = state_.fetch_constants[2 * vertex_constant_ + 1];
    if (index < 0 || index >= (size_and_order >> 2 & 0xFFFFFF)) return 0;
    return FixByteOrder(state_.memory.at(base + index), size_and_order & 3);
  }

  void Execute(const xenos::VertexFetch& fetch) {
    if (!fetch.is_mini) {
      const float index = std::floor(Read(fetch.source)[0] + (fetch.round_index ? 0.5F : 0));
      const bool is_sane = std::abs(index) < 0x1p22F;
      if (!is_sane) alu_.is_portable = false;
      vertex_start_ = is_sane ? static_cast<int64_t>(index) * fetch.stride : 0;
      vertex_constant_ = fetch.fetch_constant;
    }
    const xenos::VertexFormat& format = *xenos::FindVertexFormat(fetch.format);
    std::array<float, 8> choices = {0, 0, 0, 0, 0, 1};  // By selector.
    for (int lane = 0, bit = 0; lane < 4 && format.widths[lane] != 0; bit += format.widths[lane++]) {
      const int width = format.widths[lane];
      const uint32_t bits =
          VertexWord(vertex_start_ + fetch.offset + bit / 32) >> bit % 32 & ~0U >> (32 - width);
      choices[lane] = std::ldexp(ConvertField(bits, width, format.is_float, fetch), fetch.exponent);
      if (std::fpclassify(choices[lane]) == FP_SUBNORMAL) alu_.is_portable = false;
    }
    Vec4 value;
    for (uint32_t lane = 0; lane < 4; ++lane)
      value[lane] = choices[static_cast<size_t>(fetch.selectors[lane])];
    Write(fetch.destination, false, value);
  }

  static void Execute(const xenos::TextureFetch& /*fetch*/) {
    throw tools::Failure("textures are not interpreted");
  }

  const GuestState& state_;
  AluState alu_;
  std::array<Vec4, 64> registers_{};
  std::array<Vec4, 64> exports_{};
  size_t next_ = 0;
  std::vector<Loop> loops_;
  std::vector<size_t> returns_;
  uint32_t vertex_constant_ = 0;
  int64_t vertex_start_ = 0;  // In words from the start of the buffer.
};

}  // namespace

Interpretation Interpret(const xenos::Shader& shader, const GuestState& state, uint32_t vertex_index) {
  xenos::Program program;
  tools::Unwrap(xenos::Decode(shader.stage, shader.microcode, program));
  return Interpreter(state, vertex_index).Run(program);
}

}  // namespace spvs::test
