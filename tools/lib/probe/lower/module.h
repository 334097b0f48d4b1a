// A SPIR-V module that is easy to edit, for tools that reshape control flow. It trades speed for brevity, and
// shares only the reader with the structurizer.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "probe/graph.h"
#include "spirv/module.h"

namespace spvs::tools::probe::lower {

using spirv::Id;
using spv::Op;

// Indexed as in the specification: word 0 holds the size and the opcode.
class Instruction {
 public:
  Instruction(Op op, std::initializer_list<uint32_t> operands);
  explicit Instruction(spirv::Instruction source) : words_(source.begin(), source.end()) {}
  // An extended instruction needs this one.
  Instruction(const spirv::Module& module, spirv::Instruction source);

  spirv::Instruction view() const { return spirv::Instruction(words_.data()); }
  Op op() const { return view().op(); }
  Id result() const { return view().result(); }
  Id type() const { return spirv::InfoOf(op()).has_type() ? words_[1] : 0; }
  uint32_t size() const { return static_cast<uint32_t>(words_.size()); }
  uint32_t operator[](size_t index) const { return words_[index]; }
  uint32_t& operator[](size_t index) { return words_[index]; }

  // Throws Failure if the instruction outgrows the format.
  void Append(std::initializer_list<uint32_t> operands);
  void Erase(uint32_t index, uint32_t count);

  // As in spirv/grammar.h.
  const char* pattern() const {
    return extended_pattern_.empty() ? spirv::CorePatternOf(op()) : extended_pattern_.c_str();
  }

  // Calls visit(Id&) for each id after the result; of a switch, for the selector and the default.
  template <typename Visit>
  void ForEachId(Visit visit) {
    view().ForEachIdIn(pattern(), [&](uint32_t index) { visit(words_[index]); });
  }

 private:
  std::vector<uint32_t> words_;
  std::string extended_pattern_;  // Only the module that an extended instruction came from knows its set.
};

struct Block {
  Id label = 0;
  std::vector<Instruction> phis;
  std::vector<Instruction> body;
  std::optional<Instruction> merge;
  Instruction terminator{Op::OpUnreachable, {}};
  uint32_t literal_words = 1;  // Of each case, if the terminator is a switch.

  // Where the terminator holds its labels. A switch's default comes first.
  std::vector<uint32_t> TargetIndices() const;
  std::vector<Id> Targets() const;
  void Jump(Id target) { terminator = {Op::OpBranch, {target}}; }
  void RenamePredecessor(Id from, Id to);

  template <typename Visit>
  void ForEachInstruction(Visit visit) {
    for (Instruction& phi : phis) visit(phi);
    for (Instruction& instruction : body) visit(instruction);
    if (merge) visit(*merge);
    visit(terminator);
  }
};

struct Function {
  std::vector<Instruction> signature;  // OpFunction and the parameters.
  std::vector<Instruction> variables;
  std::vector<Block> blocks;

  std::unordered_map<Id, uint32_t> IndexByLabel() const;
  // Successors as indices into `blocks`, in the order of Block::Targets.
  Graph Successors() const;
};

class Module {
 public:
  // Throws Failure.
  explicit Module(std::span<const uint32_t> words);
  // Leaves out the names and decorations of ids that are gone.
  std::vector<uint32_t> Words() const;

  Id NewId() { return bound_++; }
  uint32_t bound() const { return bound_; }

  // Each of these finds a declaration or adds it.
  Id Bool() { return Declare({Op::OpTypeBool, {0}}); }
  Id Uint() { return Declare({Op::OpTypeInt, {0, 32, 0}}); }
  Id BoolConstant(bool value) {
    return Declare({value ? Op::OpConstantTrue : Op::OpConstantFalse, {Bool(), 0}});
  }
  Id UintConstant(uint32_t value) { return Declare({Op::OpConstant, {Uint(), 0, value}}); }
  Id Undef(Id type) { return Declare({Op::OpUndef, {type, 0}}); }
  // The instruction's result id is ignored.
  Id Declare(Instruction instruction);
  // Null if `id` is not global.
  const Instruction* FindGlobal(Id id) const;
  // Adds a capability, extension or execution mode after the instructions that must precede it.
  void AddToPreamble(Instruction instruction);

  // Removes the functions that are neither called nor entry points nor exported.
  void RemoveUnusedFunctions();

  Id AddVariable(Function& function, Id type);
  // The variable is also added to the interface of each entry point, where the version asks for that.
  Id AddPrivateVariable(Id type, Id initializer);
  // Appends an instruction to a block's body and returns its result.
  Id Compute(Block& block, Op op, Id type, std::initializer_list<uint32_t> operands);
  // Whether the block's terminator goes to its target number `index`.
  Id TakesTarget(Block& block, uint32_t index);

  std::vector<Function> functions;

 private:
  void AddGlobal(Instruction instruction);

  uint32_t version_;
  uint32_t generator_;
  uint32_t bound_;
  std::vector<Instruction> preamble_;  // Everything before the types.
  std::vector<Instruction> globals_;
  std::unordered_map<Id, size_t> global_by_id_;
  std::map<std::vector<uint32_t>, Id> global_by_words_;
};

}  // namespace spvs::tools::probe::lower
