// Data lives in r1 to r7, which aL can also reach, and leaves through o1 to o7. r15.x counts the backward
// jumps that are left. Jumps stay within one loop body or subroutine, so the stacks stay balanced.
#include "frontend-microcode/execution/random_program.h"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <random>
#include <vector>

namespace spvs::test {
namespace {

constexpr uint32_t kSubroutines = 3;
constexpr uint32_t kBools = 6;
constexpr uint32_t kRepeatConstant = 4;  // The loop constants below it have steps, and it has none.

class Generator {
 public:
  explicit Generator(uint32_t seed) : random_(seed), indexes_registers_(OneIn(3)) {}

  RandomProgram Run() {
    Line(R"(vfetch_full r1, r0.x, vf0, DataFormat=FMT_32_32_32_32_FLOAT, Stride=12
            vfetch_mini r2, DataFormat=FMT_32_32_32_32_FLOAT, Offset=4
            vfetch_mini r3, DataFormat=FMT_32_32_32_32_FLOAT, Offset=8
            maxs r15.x, c255.x)");
    Region(4 + Below(8), 2, 0);
    Ending("exece");
    for (uint32_t index = 0; index < kSubroutines; ++index) {
      Line(fmt::format("label Sub{}", index));
      Region(1 + Below(3), index == 0 ? 0 : 1, index + 1);
      Line("ret");
    }
    return {listing_, State()};
  }

 private:
  // Braces, or separate statements, put calls of these in order, so that a seed means the same to any
  // compiler.
  uint32_t Below(uint32_t limit) { return random_() % limit; }
  bool OneIn(uint32_t odds) { return Below(odds) == 0; }
  std::string Pick(std::initializer_list<std::string_view> choices) {
    return std::string(choices.begin()[Below(choices.size())]);
  }

  static std::string Join(std::initializer_list<std::string> parts) {
    std::string text;
    for (const std::string& part : parts) text += part;
    return text;
  }

  void Line(const std::string& text) { listing_ += text + "\n"; }
  std::string NewLabel() { return fmt::format("L{}", labels_++); }
  std::string Predicate() { return Pick({"(p0) ", "(!p0) "}); }
  std::string Bool() { return Join({Pick({"b", "!b"}), std::to_string(Below(kBools) * 25)}); }

  std::string Lanes(uint32_t count) {
    std::string lanes = ".";
    while (lanes.size() <= count) lanes += "xyzw"[Below(4)];
    return lanes;
  }

  std::string Mask() {
    std::string mask = ".xyzw";
    for (uint32_t lane = 1; lane <= 4; ++lane) mask[lane] = OneIn(2) ? mask[lane] : '_';
    return mask;
  }

  std::string Temporary() {
    return Join({"[", std::to_string(1 + Below(7)), indexes_registers_ && OneIn(4) ? "+aL]" : "]"});
  }

  std::string Source(uint32_t lanes) {
    if (OneIn(3))
      return Join({Pick({"c", "c", "-c"}), "[", std::to_string(Below(12)), Pick({"]", "]", "+a0]", "+aL]"}),
                   Lanes(lanes)});
    return Join({Pick({"r", "r", "r", "-r", "r_abs", "-r_abs"}), Temporary(), Lanes(lanes)});
  }

  std::string Destination() { return Join({OneIn(10) ? "_sat r" : " r", Temporary(), Mask()}); }

  std::string Scalar() {
    return Join({Pick({"adds", "subs", "muls", "maxs", "mins", "adds_prev", "muls_prev", "subs_prev", "sgts",
                       "frcs", "floors", "maxas", "maxasf", "setp_gt", "setp_ge", "setp_ne", "setp_inv",
                       "setp_pop", "retain_prev"}),
                 Destination(), ", ", Source(2)});
  }

  void Instruction() {
    const std::string predicate = OneIn(3) ? Predicate() : "";
    const uint32_t kind = Below(12);
    if (kind == 0) {
      Line(Join({predicate, "vfetch_mini r", Temporary(),
                 ".w_1x, DataFormat=FMT_32_32_32_32_FLOAT, Offset=", std::to_string(Below(9))}));
    } else if (kind < 4) {
      Line(predicate + Scalar());
    } else if (kind < 6) {
      Line(Join({predicate, Pick({"mad", "cndge", "cndeq", "dp2add"}), Destination(), ", ", Source(4), ", ",
                 Source(4), ", ", Source(4)}));
    } else {
      Line(Join(
          {predicate,
           Pick({"add", "add", "add", "mul", "max", "min", "sge", "dp3", "dst", "setp_gt_push", "floor"}),
           Destination(), ", ", Source(4), ", ", Source(4)}));
      if (OneIn(3)) Line("+ " + Scalar());
    }
  }

  void Test() { Line(Join({"setp_gt r0._, r", std::to_string(1 + Below(3)), Lanes(1)})); }

  // Every exec leaves a mark in r14, so that a wrong path shows even if its results are overwritten.
  void Exec() {
    const uint32_t kind = Below(4);
    Line(kind == 0 ? Predicate() + "exec" : kind == 1 ? "cexec " + Bool() : "exec");
    Line(fmt::format("add r14, r14.yzwx, c{}", 200 + Below(50)));
    for (uint32_t count = Below(5); count > 0; --count) Instruction();
    Line("exec");
    if (OneIn(4)) Line(Join({std::string(kStandInForDerivative), "; add r14, r14, r16"}));
  }

  void Ending(const std::string& exec) {
    Line(exec);
    Line("mov o0.xyz, r14; + retain_prev o0.w");
    for (uint32_t index = 1; index <= 7; ++index) Line(fmt::format("mov o{0}, r{0}", index));
    Line("exec");
  }

  void Branch(std::string_view name, const std::string& target) {
    const uint32_t kind = Below(8);
    if (kind >= 4) Test();
    Line(kind == 0  ? fmt::format("{} {}", name, target)
         : kind < 3 ? fmt::format("c{} {}, {}", name, Bool(), target)
                    : fmt::format("{}{} {}", Predicate(), name, target));
  }

  void BackwardJump(const std::string& target) {
    Test();
    Line("(p0) add r15.x, r15, c255.y; (p0) setp_gt r0._, r15.x; (p0) jmp " + target);
  }

  void Loop(uint32_t depth_left, uint32_t first_callee) {
    const uint32_t constant = Below(kRepeatConstant + 1);
    const std::string body = NewLabel(), rest = NewLabel(), done = NewLabel();
    Line(fmt::format("loop i{}, {}{}; label {}", constant, done,
                     constant == kRepeatConstant ? ", Repeat=true" : "", body));
    Region(1 + Below(3), depth_left - 1, first_callee);
    if (OneIn(3)) {  // A break as Microsoft's compiler writes it.
      Test();
      Line(fmt::format("(!p0) jmp {}; (p0) endloop i{}, {}; jmp {}; label {}", rest, constant, body, done,
                       rest));
      Exec();
    }
    Line(fmt::format("{}endloop i{}, {}; label {}", OneIn(3) ? Predicate() : "", constant, body, done));
  }

  // A run of `size` items, any of which may jump to any other.
  void Region(uint32_t size, uint32_t depth_left, uint32_t first_callee) {
    std::vector<std::string> labels(size + 1);
    for (std::string& label : labels) label = NewLabel();
    for (uint32_t i = 0; i < size; ++i) {
      Line("label " + labels[i]);
      Exec();
      const uint32_t kind = Below(16);
      if (kind < 4) {
        Branch("jmp", labels[i + 1 + Below(size - i)]);
      } else if (kind < 6) {
        BackwardJump(labels[Below(i + 1)]);
      } else if (kind < 9 && depth_left > 0) {
        Loop(depth_left, first_callee);
      } else if (kind >= 9 && kind < 11 && first_callee < kSubroutines) {
        Branch("call", fmt::format("Sub{}", first_callee + Below(kSubroutines - first_callee)));
      } else if (kind == 11 && OneIn(3)) {
        Ending(OneIn(2) ? Predicate() + "exece" : "cexece " + Bool());
      }
    }
    Line("label " + labels[size] + "; exec");
  }

  float Value() {
    if (OneIn(60)) return std::array{INFINITY, -INFINITY, NAN, -0.0F}[Below(4)];
    return (static_cast<float>(Below(17)) - 8) / 2;
  }

  tools::gpu::GuestState State() {
    tools::gpu::GuestState state;
    for (size_t index = 0; index < 255; ++index) {
      for (float& lane : state.vertex_floats[index])
        lane = index < 200 ? Value() : static_cast<float>(Below(1000));
    }
    state.vertex_floats[254] = {3, 0, 0, 5};
    state.vertex_floats[255] = {5, -1, 0, 0};
    for (uint32_t& bools : state.bools) bools = random_();
    for (uint32_t index = 0; index <= kRepeatConstant; ++index) {
      const uint32_t trips = Below(4);
      const uint32_t first = Below(3);
      const int step = index == kRepeatConstant ? 0 : first == 2 && trips < 3 ? -1 : 1;
      state.SetLoop(index, trips, first, static_cast<int8_t>(step));
    }
    std::vector<uint32_t> words(12 * kRandomVertexCount);
    for (uint32_t& word : words) word = std::bit_cast<uint32_t>(Value());
    state.SetVertexBuffer(95, words);
    return state;
  }

  std::mt19937 random_;
  bool indexes_registers_;
  std::string listing_;
  uint32_t labels_ = 0;
};

}  // namespace

RandomProgram MakeRandomProgram(uint32_t seed) { return Generator(seed).Run(); }

std::vector<uint32_t> RandomSeeds(uint32_t batch, uint32_t batch_size) {
  const char* offset = std::getenv("SPVS_XENOS_SEED");
  std::vector<uint32_t> seeds(batch_size);
  std::iota(seeds.begin(), seeds.end(), (offset ? std::stoul(offset) : 0) + batch * batch_size);
  return seeds;
}

}  // namespace spvs::test
