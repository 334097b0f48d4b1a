// The operands of an ALU instruction share many fields, so text can ask for more than a slot can hold. Each
// operand therefore claims the bits that it depends on, and two claims that disagree are an error.
#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

#include "decode/opcodes.h"
#include "text/encode.h"

namespace spvs::xenos::assembly {
namespace {

struct Field {
  uint32_t word, first_bit, width = 1;
};

constexpr std::string_view kSharedSource =
    "the scalar operation must share the vector operation's third source";
constexpr std::string_view kSharedExport = "both operations must write the same export, or neither any";

std::optional<uint32_t> ExportNumber(const Register& target) {
  static constexpr std::pair<std::string_view, uint32_t> kFirstNumbers[] = {
      {"o", 0}, {"oC", 0}, {"eA", 32}, {"eM", 33}, {"oDepth", 61}, {"oPos", 62}, {"oPts", 63}};
  for (const auto& [file, first] : kFirstNumbers) {
    if (file == target.file && first + target.number < 64) return first + target.number;
  }
  return std::nullopt;
}

class AluEncoder {
 public:
  explicit AluEncoder(Rules rules) : is_lax_(rules == Rules::kLax) {}

  void AddVector(uint32_t opcode, Statement& half) {
    Begin(half);
    const bool is_move = half.name.starts_with("mov");
    vector_sources_ = kVectorOps[opcode].source_count;
    const uint32_t count = is_move ? 2 : SourceCount(vector_sources_, 3);
    half.ExpectOperands(is_move ? 2 : 1 + count);
    Set({2, 24, 5}, opcode);
    AddDestination(/*is_scalar=*/false);
    for (uint32_t i = 0; i < count; ++i) {
      const Register source = half.RegisterAt(is_move ? 1 : 1 + i);
      SetRegister(i, source);
      for (uint32_t lane = 0; lane < 4; ++lane) SetLane(i, lane, half.Component(source.lanes, lane));
    }
  }

  void AddScalar(uint32_t opcode, Statement& half) {
    Begin(half);
    const uint32_t sources = kScalarOps[opcode].source_count;
    const bool is_packed = ScalarOp(opcode) >= ScalarOp::kMulsc && ScalarOp(opcode) < ScalarOp::kSin;
    const uint32_t count = is_packed ? 2 : SourceCount(std::min(sources, 1U), 1);
    half.ExpectOperands(1 + count);
    AddDestination(/*is_scalar=*/true);
    if (is_packed) return AddPackedSources(opcode);
    Set({0, 26, 6}, opcode);
    if (count == 0) return;
    const Register source = half.RegisterAt(1);
    SetRegister(2, source);
    SetLane(2, 3, half.Component(source.lanes, 0));
    if (sources == 2) SetLane(2, vector_sources_ == 3 ? 2 : 0, half.Component(source.lanes, 1));
  }

  void Begin(Statement& half) {
    half_ = &half;
    half.RefuseOtherAttributes();
    // The scalar half need not repeat the predicate.
    if (half.is_paired && !half.predicate) return;
    Set({1, 27, 2}, half.predicate ? 2 | uint32_t{*half.predicate} : 0,
        "both operations must have the same predicate");
  }

  Slot Finish() {
    if (zeros_ != 0 && (zeros_ | exported_) != 15) {
      half_->Fail("an export with a 0 makes every unwritten lane 0, so it cannot leave one out");
    }
    // An unused half is `max r0._, r0, r0` or `retain_prev r0._`.
    SetIfFree({2, 24, 5}, std::to_underlying(VectorOp::kMax));
    SetIfFree({0, 26, 6}, std::to_underlying(ScalarOp::kRetainPrev));
    SetIfFree({2, 29, 3}, 7);
    return slot_;
  }

 private:
  static uint32_t MaskOf(Field field) { return ((1U << field.width) - 1) << field.first_bit; }

  uint32_t SourceCount(uint32_t needed, uint32_t most) const {
    if (!is_lax_ || half_->operands.empty()) return needed;
    return static_cast<uint32_t>(std::clamp<size_t>(half_->operands.size() - 1, needed, most));
  }

  void SetIfFree(Field field, uint32_t value) {
    slot_[field.word] |= value << field.first_bit & MaskOf(field) & ~claimed_[field.word];
  }

  void Set(Field field, uint32_t value, std::string_view conflict = kSharedSource) {
    if (((slot_[field.word] ^ value << field.first_bit) & MaskOf(field) & claimed_[field.word]) != 0) {
      half_->Fail(conflict);
    }
    SetIfFree(field, value);
    claimed_[field.word] |= MaskOf(field);
  }

  void SetConstantFlag(Field field, bool value, std::string_view conflict) {
    if (!is_lax_) return Set(field, value, conflict);
    slot_[field.word] |= uint32_t{value} << field.first_bit;
  }

  void AddDestination(bool is_scalar) {
    const Register target = half_->RegisterAt(0);
    const bool is_relative = !target.index.empty();
    const std::optional<uint32_t> export_number = ExportNumber(target);
    Set({0, is_scalar ? 25U : 24U}, half_->name.ends_with("_sat"));
    if (target.negate || target.absolute || (target.file != "r" && (!export_number || is_relative))) {
      return half_->Fail(Quoted(half_->operands[0]), " cannot be written");
    }
    if (export_number) {
      Set({0, 15}, 1, kSharedExport);
      Set({0, 0, 6}, *export_number, kSharedExport);
    } else if (target.number != 0 || is_relative || target.lanes != "_") {
      Set({0, 15}, 0, kSharedExport);
      Set({0, is_scalar ? 8U : 0U, 7}, target.number | uint32_t{is_relative} << 6);
    }
    AddMask(target.lanes.empty() ? "xyzw" : target.lanes, is_scalar, export_number.has_value());
  }

  // A short mask may leave out its `_`s.
  void AddMask(std::string_view mask, bool is_scalar, bool is_export) {
    uint32_t next_lane = 0;
    for (const char letter : mask) {
      const size_t named = std::string_view("xyzw").find(letter);
      const uint32_t lane = named < 4 ? static_cast<uint32_t>(named) : next_lane;
      const bool is_constant = letter == '0' || letter == '1';
      if (lane < next_lane || lane > 3 || (named > 3 && letter != '_' && !(is_constant && is_export))) {
        return half_->Fail(Quoted(mask), " is not a write mask for this destination");
      }
      next_lane = lane + 1;
      if (letter == '_') continue;
      if (is_export && ((zeros_ | exported_) >> lane & 1) != 0) {
        half_->Fail("both operations write one lane of the export");
      }
      if (is_export) (letter == '0' ? zeros_ : exported_) |= 1U << lane;
      if (letter == '0') {
        Set({0, 14}, 1, kSharedExport);
        continue;
      }
      // A lane that both masks name is 1.
      if (letter == '1' || !is_scalar) Set({0, 16 + lane}, 1);
      if (letter == '1' || is_scalar) Set({0, 20 + lane}, 1);
    }
  }

  // mulsc, addsc and subsc keep a constant in the third source, and a temporary in what that leaves over.
  void AddPackedSources(uint32_t opcode) {
    const Register constant = half_->RegisterAt(1);
    const Register temporary = half_->RegisterAt(2);
    if (constant.file != "c" || temporary.file != "r" || !temporary.index.empty()) {
      return half_->Fail("expected a constant and then a temporary without an index");
    }
    if (constant.negate != temporary.negate || constant.absolute != temporary.absolute) {
      return half_->Fail("the sign and _abs must be the same on both sources");
    }
    SetConstant(2, constant);
    Set({1, 24}, constant.negate);
    SetLane(2, 3, half_->Component(constant.lanes, 0));
    SetLane(2, 0, half_->Component(temporary.lanes, 0));
    Set({0, 26, 6}, opcode | (temporary.number & 1));
    Set({2, 29}, temporary.number >> 1 & 1);
    Set({1, 2, 4}, temporary.number >> 2);
  }

  // `position` is 0 for the first source, whose fields have the highest bits.
  void SetRegister(uint32_t position, const Register& source) {
    Set({1, 26 - position}, source.negate);
    Set({2, 31 - position}, source.file == "r");
    if (source.file == "c") return SetConstant(position, source);
    if (source.file != "r") return half_->Fail("only r and c registers can be read");
    Set({2, 16 - 8 * position, 8},
        source.number | uint32_t{!source.index.empty()} << 6 | uint32_t{source.absolute} << 7);
  }

  void SetConstant(uint32_t position, const Register& source) {
    first_constant_ = std::min(first_constant_, position);
    Set({2, 16 - 8 * position, 8}, source.number);
    SetConstantFlag({0, 7}, source.absolute, "either all constants of an instruction have _abs, or none");
    SetConstantFlag({1, position == first_constant_ ? 31U : 30U}, !source.index.empty(),
                    "the constants after an instruction's first must all be indexed, or none");
    if (source.index.empty()) return;
    SetConstantFlag({1, 29}, source.index == "a0", "an instruction cannot index constants by both a0 and aL");
  }

  void SetLane(uint32_t position, uint32_t lane, uint32_t component) {
    Set({1, 16 - 8 * position + 2 * lane, 2}, (component - lane) & 3,
        "the scalar operation reads lane w of the third source, and then lane z (x for a constant pair)");
  }

  bool is_lax_;
  Statement* half_ = nullptr;
  Slot slot_{};
  Slot claimed_{};
  uint32_t vector_sources_ = 0;
  uint32_t first_constant_ = 3;
  uint32_t exported_ = 0;  // The lanes that get a result or 1.
  uint32_t zeros_ = 0;
};

template <size_t Size>
std::optional<uint32_t> FindOpcode(const std::array<OpInfo, Size>& ops, const Statement& half) {
  std::string_view name = half.name;
  if (name.ends_with("_sat")) name.remove_suffix(4);
  const auto found = std::ranges::find(ops, name == "mov" ? "max" : name, &OpInfo::name);
  if (name.empty() || found == ops.end()) return std::nullopt;
  return static_cast<uint32_t>(found - ops.begin());
}

}  // namespace

Slot EncodeAlu(Statement& statement, Statement* paired, Rules rules) {
  AluEncoder encoder(rules);
  Statement* scalar = paired;
  if (const auto opcode = FindOpcode(kVectorOps, statement)) {
    encoder.AddVector(*opcode, statement);
  } else if (statement.name == "nop") {
    statement.ExpectOperands(0);
    encoder.Begin(statement);
  } else {
    if (paired) paired->Fail("a + must follow a vector operation");
    scalar = &statement;
  }
  if (scalar) {
    if (const auto opcode = FindOpcode(kScalarOps, *scalar)) {
      encoder.AddScalar(*opcode, *scalar);
    } else {
      scalar->Fail("there is no ", scalar->is_paired ? "scalar " : "", "operation ", Quoted(scalar->name));
    }
  }
  return encoder.Finish();
}

}  // namespace spvs::xenos::assembly
