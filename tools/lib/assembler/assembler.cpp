#include "assembler/assembler.h"

#include <utility>

#include "assembler/statement.h"

namespace spvs::tools {
namespace {

using assembly::Slot;
using assembly::Statement;

constexpr uint32_t kMaxExecLength = 6;

constexpr uint64_t Opcode(uint64_t number) { return number << 44; }
constexpr uint64_t Bit(uint32_t position, bool value = true) { return uint64_t{value} << position; }

uint64_t BoolCondition(const Statement& statement) {
  const std::string& operand = statement.Operand(0);
  const bool negated = operand.starts_with('!');
  return uint64_t{statement.Number(operand, negated ? "!b" : "b", 256)} << 34 | Bit(42, !negated);
}

uint64_t PredicateCondition(const Statement& statement, uint32_t enable_bit) {
  return statement.predicate ? Bit(enable_bit) | Bit(42, *statement.predicate) : 0;
}

uint64_t EncodeExec(const Statement& statement) {
  const bool ends = statement.name.ends_with("ce");
  const bool clean = !statement.attributes.contains("PredicateClean");
  const uint64_t yield = Bit(15, statement.attributes.contains("Yield"));
  if (statement.name[0] == 'c') return Opcode((clean ? 13 : 3) + ends) | BoolCondition(statement) | yield;
  return Opcode((statement.predicate ? 5 : 1) + ends) | Bit(41, clean) |
         Bit(42, statement.predicate.value_or(false)) | yield;
}

uint64_t EncodeAlloc(const Statement& statement) {
  if (statement.attributes.contains("export")) {
    return Opcode(12) | uint64_t{3} << 41 | statement.Number(statement.attributes.at("export"), "", 8);
  }
  if (statement.operands.empty()) return Opcode(12);
  return Opcode(12) | Bit(statement.Operand(0) == "position" ? 41 : 42);
}

// Returns nothing for other statements. Leaves the target zero.
std::optional<uint64_t> EncodeBranch(const Statement& statement) {
  const std::string& name = statement.name;
  if (name == "loop" || name == "endloop") {
    return Opcode(name == "loop" ? 7 : 8) | statement.Number(statement.Operand(0), "i", 32) << 16 |
           Bit(13, statement.attributes.contains("Repeat")) | PredicateCondition(statement, 21);
  }
  if (name == "jmp" || name == "call") {
    return Opcode(name == "jmp" ? 11 : 9) | Bit(13, !statement.predicate) | PredicateCondition(statement, 14);
  }
  if (name == "cjmp" || name == "ccall") return Opcode(name == "cjmp" ? 11 : 9) | BoolCondition(statement);
  return std::nullopt;
}

class Assembler {
 public:
  // Returns false for an ALU or fetch statement.
  bool AddControlFlow(const Statement& statement) {
    const std::string& name = statement.name;
    if (name == "label") {
      labels_[statement.Operand(0)] = flow_.size();
      in_exec_ = false;
    } else if (name == "serialize") {
      serialize_next_ = true;
    } else if (name == "exec" || name == "exece" || name == "cexec" || name == "cexece") {
      OpenExec(EncodeExec(statement));
    } else if (name == "alloc") {
      Append(EncodeAlloc(statement));
    } else if (name == "cnop" || name == "ret") {
      Append(Opcode(name == "ret" ? 10 : 0));
    } else if (const auto branch = EncodeBranch(statement)) {
      branches_.emplace_back(flow_.size(), &statement);
      Append(*branch);
    } else {
      return false;
    }
    return true;
  }

  void AddInstruction(const Slot& slot, bool is_fetch) {
    if (!in_exec_) OpenExec(Opcode(1) | Bit(41));
    if (ExecLength() == kMaxExecLength) SplitExec();
    const uint64_t sequence = Bit(0, is_fetch) | Bit(1, std::exchange(serialize_next_, false));
    flow_.back() += sequence << (16 + 2 * ExecLength()) | Bit(12);
    slots_.push_back(slot);
  }

  std::vector<uint32_t> Finish() {
    for (const auto& [index, statement] : branches_) {
      const auto label = labels_.find(statement->Operand(statement->operands.size() - 1));
      if (label == labels_.end()) statement->Fail("no such label");
      flow_[index] |= label->second;
    }
    if (flow_.size() % 2 != 0) Append(Opcode(0));
    for (const size_t index : execs_) flow_[index] += flow_.size() / 2;

    std::vector<uint32_t> words;
    for (size_t i = 0; i < flow_.size(); i += 2) {
      words.push_back(static_cast<uint32_t>(flow_[i]));
      words.push_back(static_cast<uint32_t>(flow_[i] >> 32 | flow_[i + 1] << 16));
      words.push_back(static_cast<uint32_t>(flow_[i + 1] >> 16));
    }
    for (const Slot& slot : slots_) words.insert(words.end(), slot.begin(), slot.end());
    return words;
  }

 private:
  void Append(uint64_t instruction) {
    flow_.push_back(instruction);
    in_exec_ = false;
  }

  void OpenExec(uint64_t exec) {
    execs_.push_back(flow_.size());
    Append(exec | slots_.size());
    in_exec_ = true;
  }

  uint32_t ExecLength() const { return flow_.back() >> 12 & 7; }

  // Goes on under the same condition. Only the last part may end the shader, and ending opcodes are even.
  void SplitExec() {
    const uint64_t opcode_and_condition = flow_.back() >> 34 << 34;
    if ((flow_.back() & Opcode(1)) == 0) flow_.back() -= Opcode(1);
    OpenExec(opcode_and_condition);
  }

  std::vector<uint64_t> flow_;
  std::vector<Slot> slots_;
  std::vector<size_t> execs_;  // Their addresses count from slots_ until Finish.
  std::vector<std::pair<size_t, const Statement*>> branches_;
  std::map<std::string, size_t> labels_;
  bool in_exec_ = false;
  bool serialize_next_ = false;
};

}  // namespace

std::vector<uint32_t> AssembleMicrocode(std::string_view listing) {
  const std::vector<Statement> statements = assembly::ParseStatements(listing);
  Assembler assembler;
  for (size_t i = 0; i < statements.size(); ++i) {
    const Statement& statement = statements[i];
    if (assembler.AddControlFlow(statement)) continue;
    if (IsFetch(statement)) {
      assembler.AddInstruction(EncodeFetch(statement), /*is_fetch=*/true);
    } else {
      const bool has_pair = i + 1 < statements.size() && statements[i + 1].is_paired;
      assembler.AddInstruction(EncodeAlu(statement, has_pair ? &statements[++i] : nullptr),
                               /*is_fetch=*/false);
    }
  }
  return assembler.Finish();
}

std::vector<uint8_t> BigEndianBytes(const std::vector<uint32_t>& words) {
  std::vector<uint8_t> bytes;
  for (const uint32_t word : words) {
    for (const int shift : {24, 16, 8, 0}) bytes.push_back(static_cast<uint8_t>(word >> shift));
  }
  return bytes;
}

}  // namespace spvs::tools
