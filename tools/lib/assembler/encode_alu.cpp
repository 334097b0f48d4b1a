#include <algorithm>

#include "assembler/statement.h"
#include "decode/opcodes.h"

namespace spvs::tools::assembly {
namespace {

constexpr uint32_t kMax = 2;
constexpr uint32_t kRetainPrev = 50;

class AluEncoder {
 public:
  explicit AluEncoder(const Statement& statement) : statement_(statement) {
    if (statement.predicate) slot_[1] = 1u << 28 | uint32_t{*statement.predicate} << 27;
  }

  void AddVector(uint32_t opcode, const Statement& half) {
    vector_opcode_ = opcode;
    AddDestination(half, /*is_scalar=*/false);
    for (size_t i = 1; i < std::min<size_t>(half.operands.size(), 4); ++i) {
      sources_[i - 1] = ParseRegister(half, i);
    }
    if (half.name == "mov") sources_[1] = sources_[0];
  }

  void AddScalar(uint32_t opcode, const Statement& half) {
    scalar_opcode_ = opcode;
    AddDestination(half, /*is_scalar=*/true);
    if (half.operands.size() < 2) return;
    Register source = ParseRegister(half, 1);
    const char a = "xyzw"[Component(half, source.lanes, 0)];
    char b = "xyzw"[Component(half, source.lanes, 1)];
    if (half.operands.size() == 3) {
      const Register temporary = ParseRegister(half, 2);
      b = "xyzw"[Component(half, temporary.lanes, 0)];
      packed_temporary_ = temporary.number;
    }
    source.lanes = {b, 'y', 'z', a};
    if (!sources_[2]) sources_[2] = source;
    // A packed operation reads the field as a constant, whatever the vector operation takes it for.
    const bool same_file = sources_[2]->file == source.file;
    if (same_file ? sources_[2]->number != source.number : half.operands.size() == 2) {
      half.Fail("must share the vector operation's third source");
    }
  }

  Slot Finish() {
    for (uint32_t i = 0; i < 3; ++i) EncodeSource(sources_[i].value_or(Register{.file = "r"}), 2 - i);
    slot_[0] |= (scalar_opcode_ | (packed_temporary_ & 1)) << 26;
    slot_[1] |= packed_temporary_ & 0x3C;
    slot_[2] |= vector_opcode_ << 24 | (packed_temporary_ >> 1 & 1) << 29;
    return slot_;
  }

 private:
  void AddDestination(const Statement& half, bool is_scalar) {
    static const std::map<std::string, uint32_t> exports = {
        {"o", 0}, {"oC", 0}, {"eA", 32}, {"eM", 33}, {"oDepth", 61}, {"oPos", 62}, {"oPts", 63}};
    const Register target = ParseRegister(half, 0);
    if (target.file == "r") {
      slot_[0] |= (target.number | uint32_t{!target.index.empty()} << 6) << (is_scalar ? 8 : 0);
    } else if (exports.contains(target.file)) {
      slot_[0] |= 1u << 15 | (exports.at(target.file) + target.number);
    } else {
      half.Fail("no such destination");
    }
    if (half.name.ends_with("_sat")) slot_[0] |= 1u << (is_scalar ? 25 : 24);

    const std::string lanes = target.lanes.empty() ? "xyzw" : target.lanes;
    for (size_t lane = 0; lane < lanes.size(); ++lane) {
      if (lanes[lane] == '0') {
        slot_[0] |= 1u << 14;
      } else if (lanes[lane] == '1') {
        slot_[0] |= 0x11u << (16 + lane);
      } else if (lanes[lane] != '_') {
        slot_[0] |= 1u << ((is_scalar ? 20 : 16) + Component(half, lanes, lane));
      }
    }
  }

  // `field` counts from src3, which has the lowest bits.
  void EncodeSource(const Register& source, uint32_t field) {
    for (uint32_t lane = 0; lane < 4; ++lane) {
      slot_[1] |= ((Component(statement_, source.lanes, lane) - lane) & 3) << (8 * field + 2 * lane);
    }
    slot_[1] |= uint32_t{source.negate} << (24 + field);
    slot_[2] |= source.number << (8 * field);
    if (source.file == "r") {
      slot_[2] |= (uint32_t{!source.index.empty()} << 6 | uint32_t{source.absolute} << 7) << (8 * field);
      slot_[2] |= 1u << (29 + field);
    } else if (source.file == "c") {
      slot_[0] |= uint32_t{source.absolute} << 7;
      slot_[1] |= uint32_t{!source.index.empty()} << (has_constant_ ? 30 : 31);
      slot_[1] |= uint32_t{source.index == "a0"} << 29;
      has_constant_ = true;
    } else {
      statement_.Fail("no such source");
    }
  }

  const Statement& statement_;
  Slot slot_{};
  uint32_t vector_opcode_ = kMax;
  uint32_t scalar_opcode_ = kRetainPrev;
  std::array<std::optional<Register>, 3> sources_;
  uint32_t packed_temporary_ = 0;  // Of mulsc, addsc and subsc.
  bool has_constant_ = false;
};

template <size_t Size>
std::optional<uint32_t> FindOpcode(const std::array<xenos::OpInfo, Size>& ops, const Statement& half) {
  std::string_view name = half.name;
  if (name.ends_with("_sat")) name.remove_suffix(4);
  const auto found = std::ranges::find(ops, name == "mov" ? "max" : name, &xenos::OpInfo::name);
  if (found == ops.end()) return std::nullopt;
  return found - ops.begin();
}

}  // namespace

Slot EncodeAlu(const Statement& statement, const Statement* paired) {
  AluEncoder encoder(statement);
  const Statement* scalar = paired;
  if (const auto opcode = FindOpcode(xenos::kVectorOps, statement)) {
    encoder.AddVector(*opcode, statement);
  } else if (statement.name != "nop") {
    if (paired) paired->Fail("must follow a vector operation");
    scalar = &statement;
  }
  if (scalar) {
    const auto opcode = FindOpcode(xenos::kScalarOps, *scalar);
    if (!opcode) scalar->Fail("no such operation");
    encoder.AddScalar(*opcode, *scalar);
  }
  return encoder.Finish();
}

}  // namespace spvs::tools::assembly
