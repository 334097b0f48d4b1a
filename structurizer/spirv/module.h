// An index over the words of a SPIR-V module: where its functions, blocks and definitions are.
//
// Reading copies nothing and judges no control flow. It makes sure only of what later code relies on: every
// instruction lies within the module and has its required operands, ids are defined once and below the bound,
// blocks end in a terminator, phis come first, and branches name blocks of their own function.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "spirv/instruction.h"
#include "spv_structurize/base.h"

namespace spvs::spirv {

constexpr uint32_t kHeaderWords = 5;
constexpr uint32_t kBoundWord = 3;
constexpr uint32_t kMaxIdBound = 4'194'303;             // SPIR-V's universal limit.
constexpr uint32_t kMaxModuleWords = 64 * 1024 * 1024;  // 256 MiB.
constexpr uint32_t kNoBlock = UINT32_MAX;

// Positions are offsets in words from the start of the module.
struct Block {
  Id label;
  uint32_t begin;     // The OpLabel.
  uint32_t phis_end;  // After the last phi, or after the label. Debug instructions may lie between phis.
  uint32_t merge;     // The last merge instruction, or 0.
  uint32_t terminator;
  uint32_t end;  // The next OpLabel or the OpFunctionEnd. Debug instructions may follow a terminator.
  uint32_t first_target;
  uint32_t target_count;
  uint32_t work;                // Instructions, not counting phis, debug information and control flow.
  bool convergent;              // Holds an instruction that IsConvergent, not counting what it calls.
  bool has_subgroup_operation;  // Holds one that IsSubgroupOperation, likewise.
  bool unknown;                 // Holds an opcode that the grammar lacks.
  bool misplaced_merge;         // Holds a merge instruction that is not directly before the terminator.
};

struct Function {
  Id id;
  uint32_t begin;  // The OpFunction.
  uint32_t end;    // After the OpFunctionEnd.
  uint32_t first_block;
  uint32_t block_count;
};

struct Call {
  uint32_t block;  // Index into Module::blocks().
  Id callee;
};

struct Definition {
  uint32_t offset = 0;        // 0 if nothing defines the id.
  uint32_t block = kNoBlock;  // Index into Module::blocks(); kNoBlock outside blocks.
};

// The instructions between two offsets.
class InstructionRange {
 public:
  struct Iterator {
    const uint32_t* words;
    Instruction operator*() const { return Instruction(words); }
    void operator++() { words += Instruction(words).size(); }
    bool operator==(const Iterator&) const = default;
  };

  InstructionRange(const uint32_t* begin, const uint32_t* end) : begin_{begin}, end_{end} {}
  Iterator begin() const { return begin_; }
  Iterator end() const { return end_; }

 private:
  Iterator begin_, end_;
};

class Module {
 public:
  // `words` must outlive every later call. The index's memory is reused.
  Status Read(std::span<const uint32_t> words);

  std::span<const uint32_t> words() const { return words_; }
  uint32_t version() const { return words_[1]; }
  uint32_t bound() const { return words_[kBoundWord]; }
  // Every defined id is below this, which may be far below bound().
  uint32_t id_count() const { return static_cast<uint32_t>(definitions_.size()); }
  // Where the global declarations end: the first OpFunction, or the end of the module.
  uint32_t globals_end() const { return functions_.empty() ? words_.size() : functions_.front().begin; }

  Instruction At(uint32_t offset) const { return Instruction(words_.data() + offset); }
  uint32_t OffsetOf(Instruction instruction) const { return instruction.begin() - words_.data(); }
  InstructionRange Between(uint32_t begin, uint32_t end) const {
    return {words_.data() + begin, words_.data() + end};
  }
  InstructionRange globals() const { return Between(kHeaderWords, globals_end()); }

  std::span<const Function> functions() const { return functions_; }
  std::span<const Block> blocks() const { return blocks_; }
  std::span<const Block> blocks(const Function& function) const {
    return blocks().subspan(function.first_block, function.block_count);
  }
  std::span<const Call> calls() const { return calls_; }
  // One for each label operand of the terminator, in order and with repeats, as indices into
  // blocks(function).
  std::span<const uint32_t> targets(const Block& block) const {
    return std::span(targets_).subspan(block.first_target, block.target_count);
  }
  // Those of all its blocks. It must have one.
  std::span<const uint32_t> targets(const Function& function) const {
    const Block &first = blocks(function).front(), &last = blocks(function).back();
    return std::span(targets_).subspan(first.first_target,
                                       last.first_target + last.target_count - first.first_target);
  }

  // An unknown opcode is taken to define an id if it has the usual shape and nothing else defines that id.
  Definition DefinitionOf(Id id) const { return id < definitions_.size() ? definitions_[id] : Definition{}; }
  // OpNop if nothing defines the id.
  spv::Op OpOf(Id id) const;
  // 0 if `value` is no value.
  Id TypeOf(Id value) const;
  // The index of `label` in blocks(function), or kNoBlock if it is no block of that function.
  uint32_t BlockOf(const Function& function, Id label) const {
    const uint32_t index = DefinitionOf(label).block - function.first_block;
    return index < function.block_count && blocks(function)[index].label == label ? index : kNoBlock;
  }

  // Calls visit(word index) for each id operand after the result, the labels of a switch included. Returns
  // the index of the first word that the grammars do not explain, which is size() unless the opcode, the
  // extended set or an enumerant is unknown. The instruction may lie outside the module, but its extended set
  // is looked up here, and so is the selector of a switch, which counts as 32 bits wide if it is not found.
  template <typename Visit>
  uint32_t ForEachIdOperand(Instruction instruction, Visit&& visit) const {
    return instruction.ForEachIdIn(PatternOf(instruction), visit);
  }

  // Whether it matters which invocations run the instruction together: the specifications call it tangled, or
  // want it in uniform control flow. An unknown instruction may be such a one, so it counts.
  bool IsConvergent(Instruction instruction) const;
  // Whether its result comes from other lanes of the subgroup, as that of a ballot, broadcast, election,
  // vote, reduction, shuffle or swizzle does. All of these are convergent.
  bool IsSubgroupOperation(Instruction instruction) const;

  // The words in each literal of an OpSwitch: 1 or 2.
  uint32_t SwitchLiteralWords(Instruction op_switch) const;
  // True for an extended instruction of a NonSemantic or debug-info set.
  bool IsDebugExtInst(Instruction instruction) const;
  // True for those of them that only describe the source, as opposed to one that prints, say.
  bool IsSourceDebugInfo(Instruction instruction) const {
    return IsDebugExtInst(instruction) &&
           At(DefinitionOf(instruction[3]).offset).StringAt(2).contains("DebugInfo");
  }
  // "%12", or "%12 (name)" if an OpName gives it one.
  std::string Describe(Id id) const;

 private:
  class Reader;

  struct Import {
    uint32_t offset;  // The OpExtInstImport.
    ExtendedSet set;
  };

  const char* PatternOf(Instruction instruction) const {
    const spv::Op op = instruction.op();
    return IsExtInst(op) || op == spv::Op::OpSwitch ? PatternInContext(instruction) : CorePatternOf(op);
  }
  const char* PatternInContext(Instruction instruction) const;
  const ExtendedSet& SetOf(Instruction ext_inst) const;
  uint8_t FlagsOf(Instruction instruction) const;

  std::span<const uint32_t> words_;
  std::vector<Definition> definitions_;
  std::vector<Function> functions_;
  std::vector<Block> blocks_;
  std::vector<uint32_t> targets_;
  std::vector<Call> calls_;
  std::vector<Import> imports_;  // In the module's order.
  std::vector<uint32_t> names_;  // By id, the offset of its first OpName that is not empty, or 0.
  bool has_cooperative_matrices_ = false;
  bool gathers_take_derivatives_ = false;
};

}  // namespace spvs::spirv
