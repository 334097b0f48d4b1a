// Control flow, and the execs that gather the other instructions.
#include "text/assembler.h"

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "text/encode.h"
#include "text/layout.h"
#include "text/literals.h"

namespace spvs::xenos::assembly {
namespace {

constexpr size_t kMaxExecLength = 6;

constexpr uint64_t Opcode(uint64_t number) { return number << 44; }
constexpr uint64_t Bit(uint32_t position, bool value = true) { return uint64_t{value} << position; }

bool IsExec(std::string_view name) {
  return name == "exec" || name == "exece" || name == "cexec" || name == "cexece";
}

uint64_t BoolCondition(Statement& statement) {
  std::string_view operand = statement.operands[0];
  const bool negated = operand.starts_with('!');
  operand.remove_prefix(negated);
  return uint64_t{statement.Number(operand, "b", 256)} << 34 | Bit(42, !negated);
}

// Takes the predicate away, as one that is left over is refused.
uint64_t PredicateCondition(Statement& statement, uint64_t enable) {
  const std::optional<bool> predicate = std::exchange(statement.predicate, std::nullopt);
  return predicate ? enable | Bit(42, *predicate) : 0;
}

uint64_t EncodeExec(Statement& statement) {
  const bool tests_bool = statement.name[0] == 'c';
  statement.ExpectOperands(tests_bool ? 1 : 0);
  const bool ends = statement.name.ends_with("ce");
  const bool clean = statement.TakeFlag("PredicateClean", true);
  const uint64_t yield = Bit(15, statement.TakeFlag("Yield"));
  if (tests_bool) return Opcode((clean ? 13 : 3) + ends) | BoolCondition(statement) | yield;
  return (Opcode(1 + ends) + PredicateCondition(statement, Opcode(4))) | Bit(41, clean) | yield;
}

uint64_t EncodeAlloc(Statement& statement) {
  if (const auto size = statement.TakeAttribute("export")) {
    statement.ExpectOperands(0);
    return Opcode(12) | uint64_t{3} << 41 | statement.Number(*size, "", 8);
  }
  if (statement.operands.empty()) return Opcode(12);
  statement.ExpectOperands(1);
  const std::string_view kind = statement.operands[0];
  if (kind != "position" && kind != "interpolators" && kind != "colors") {
    statement.Fail("expected position, interpolators, colors or export = N");
  }
  return Opcode(12) | Bit(kind == "position" ? 41 : 42);
}

// Returns nothing for other statements. Leaves the target zero.
std::optional<uint64_t> EncodeBranch(Statement& statement) {
  const std::string_view name = statement.name;
  if (name == "loop" || name == "endloop") {
    statement.ExpectOperands(2);
    const uint64_t constant = uint64_t{statement.Number(statement.operands[0], "i", 32)} << 16;
    if (name == "loop") return Opcode(7) | constant | Bit(13, statement.TakeFlag("Repeat"));
    return Opcode(8) | constant | PredicateCondition(statement, Bit(21));
  }
  if (name == "jmp" || name == "call") {
    statement.ExpectOperands(1);
    return Opcode(name == "jmp" ? 11 : 9) |
           (statement.predicate ? PredicateCondition(statement, Bit(14)) : Bit(13));
  }
  if (name != "cjmp" && name != "ccall") return std::nullopt;
  statement.ExpectOperands(2);
  return Opcode(name == "cjmp" ? 11 : 9) | BoolCondition(statement);
}

class Assembler {
 public:
  explicit Assembler(Rules rules) : rules_(rules) {}

  // `paired` is the next statement if that starts with `+`, or else null.
  void Add(Statement& statement, Statement* paired) {
    if (statement.is_paired) return statement.Fail("a + must follow a vector operation");
    if (AddLiteral(statement, shader_) || AddControlFlow(statement)) {
      statement.RefuseOtherAttributes();
      if (statement.predicate) statement.Fail("it cannot have a predicate");
    } else if (IsFetch(statement)) {
      AddInstruction({EncodeFetch(statement), statement.slot}, /*is_fetch=*/true);
    } else {
      AddInstruction({EncodeAlu(statement, std::exchange(paired, nullptr), rules_), statement.slot},
                     /*is_fetch=*/false);
    }
    if (paired) paired->Fail("a + must follow a vector operation");
    if (LastExecAddress() >= kAddressableSlots) {
      statement.Fail("the shader is too long, as an exec cannot start past slot ", kAddressableSlots - 1);
    }
  }

  Result<Shader> Finish() {
    if (serialize_) return serialize_->Malformed("no instruction follows");
    if (flow_.size() % 2 != 0) Append(Opcode(0));
    for (const auto& [index, statement] : branches_) {
      const auto label = labels_.find(statement.operands.back());
      if (label == labels_.end()) {
        return statement.Malformed(Concat("there is no label ", Quoted(statement.operands.back())));
      }
      flow_[index] |= label->second;
    }
    shader_.microcode = LayOut(std::move(flow_), execs_);
    return std::move(shader_);
  }

 private:
  // Returns false for an ALU or fetch statement.
  bool AddControlFlow(Statement& statement) {
    const std::string_view name = statement.name;
    if (name == "label") {
      statement.ExpectOperands(1);
      if (!labels_.emplace(statement.operands[0], flow_.size()).second) statement.Fail("it is defined twice");
      in_exec_ = false;
    } else if (name == "serialize") {
      statement.ExpectOperands(0);
      serialize_ = statement;
    } else if (IsExec(name)) {
      OpenExec(EncodeExec(statement));
    } else if (name == "alloc") {
      Append(EncodeAlloc(statement));
    } else if (name == "cnop" || name == "ret" || name == kFetchesDone) {
      statement.ExpectOperands(0);
      Append(Opcode(name == "cnop" ? 0 : name == "ret" ? 10 : 15));
    } else if (const auto branch = EncodeBranch(statement)) {
      branches_.emplace_back(flow_.size(), statement);
      Append(*branch);
    } else {
      return false;
    }
    return true;
  }

  void AddInstruction(EncodedInstruction instruction, bool is_fetch) {
    if (!in_exec_) OpenExec(Opcode(1) | Bit(41));
    if (execs_.back().instructions.size() == kMaxExecLength) SplitExec();
    // A listing puts the address before the `serialize`.
    if (serialize_ && !instruction.stated_slot) instruction.stated_slot = serialize_->slot;
    const uint64_t sequence = Bit(0, is_fetch) | Bit(1, serialize_.has_value());
    serialize_.reset();
    flow_.back() += sequence << (16 + 2 * execs_.back().instructions.size()) | Bit(12);
    execs_.back().instructions.push_back(instruction);
    ++instruction_count_;
  }

  void Append(uint64_t instruction) {
    flow_.push_back(instruction);
    in_exec_ = false;
  }

  void OpenExec(uint64_t exec) {
    execs_.push_back({flow_.size()});
    Append(exec);
    in_exec_ = true;
  }

  // Goes on under the same condition. Only the last part may end the shader, and ending opcodes are even.
  void SplitExec() {
    const uint64_t opcode_and_condition = flow_.back() >> 34 << 34;
    if ((flow_.back() & Opcode(1)) == 0) flow_.back() -= Opcode(1);
    OpenExec(opcode_and_condition);
  }

  size_t LastExecAddress() const {
    return (flow_.size() + 1) / 2 + instruction_count_ -
           (execs_.empty() ? 0 : execs_.back().instructions.size());
  }

  Rules rules_;
  Shader shader_;
  std::vector<uint64_t> flow_;
  std::vector<Exec> execs_;
  size_t instruction_count_ = 0;
  std::vector<std::pair<size_t, Statement>> branches_;
  std::map<std::string_view, size_t> labels_;
  bool in_exec_ = false;
  std::optional<Statement> serialize_;  // It applies to the next instruction.
};

}  // namespace

Result<Shader> Encode(std::string_view listing, Rules rules, size_t first_line, const Inspector& inspect) {
  Assembler assembler(rules);
  StatementReader reader(listing, first_line);
  for (std::optional<Statement> next = reader.Next(); next;) {
    Statement statement = std::move(*next);
    next = reader.Next();
    const bool has_pair = next && next->is_paired;
    assembler.Add(statement, has_pair ? &*next : nullptr);
    if (statement.error) return *statement.error;
    if (has_pair && next->error) return *next->error;
    if (inspect) inspect(statement);
    if (inspect && has_pair) inspect(*next);
    if (has_pair) next = reader.Next();
  }
  return assembler.Finish();
}

bool LooksLikeListing(std::string_view text) {
  StatementReader reader(text, 1);
  while (const std::optional<Statement> statement = reader.Next()) {
    // A shell script's `exec` has operands.
    const bool is_exec =
        IsExec(statement->name) && (statement->name != "exec" || statement->operands.empty());
    if (is_exec || statement->name == "xvs_3_0" || statement->name == "xps_3_0") return true;
  }
  return text.contains("/*    0.0 */");
}

}  // namespace spvs::xenos::assembly
