// Wherever a variable is live at the start of a block, that block gets a tentative phi. Those whose inputs
// all agree then dissolve, until none is left to. It needs no dominator tree, and irreducible graphs are no
// special case.
#include <algorithm>
#include <numeric>

#include "probe/lower/variables.h"

namespace spvs::tools::probe::lower {
namespace {

class Promoter {
 public:
  Promoter(Module& module, Function& function)
      : module_(module), function_(function), predecessors_(Predecessors(function.Successors())) {}

  void Run() && {
    ChooseVariables();
    for (uint32_t block = 0; block < function_.blocks.size(); ++block) RemoveAccesses(block);
    for (size_t phi = 0; phi < phis_.size(); ++phi) FindInputs(phi);  // This adds phis.
    DissolveTrivialPhis();
    WritePhis();
    for (Block& block : function_.blocks) {
      block.ForEachInstruction(
          [&](Instruction& instruction) { instruction.ForEachId([&](Id& id) { id = Resolve(id); }); });
    }
    std::erase_if(function_.variables, [&](const Instruction& v) { return variables_.contains(v.result()); });
  }

 private:
  // Tentative phis are numbered from here, so that they use up none of the module's ids.
  static constexpr Id kFirstTentative = 1u << 31;

  struct Variable {
    Id type;
    Id initial_value;
    std::unordered_map<uint32_t, Id> at_start;  // By block.
    std::unordered_map<uint32_t, Id> last_stored;
  };

  struct Phi {
    Variable* variable;
    uint32_t block;
    std::vector<Id> inputs;
    Id replacement = 0;
  };

  void ChooseVariables() {
    for (const Instruction& variable : function_.variables) {
      const Id type = (*module_.FindGlobal(variable.type()))[3];
      variables_.emplace(variable.result(), Variable{type, variable.size() > 4 ? variable[4] : 0});
    }
    for (Block& block : function_.blocks) {
      block.ForEachInstruction([&](Instruction& instruction) {
        if (instruction.op() == Op::OpLoad || instruction.op() == Op::OpStore) return;
        instruction.ForEachId([&](Id id) { variables_.erase(id); });
      });
    }
  }

  void RemoveAccesses(uint32_t block) {
    std::vector<Instruction>& body = function_.blocks[block].body;
    for (Instruction& instruction : std::exchange(body, {})) {
      const Op op = instruction.op();
      const auto found = variables_.find(op == Op::OpLoad    ? instruction[3]
                                         : op == Op::OpStore ? instruction[1]
                                                             : 0);
      if (found == variables_.end()) {
        body.push_back(std::move(instruction));
      } else if (op == Op::OpLoad) {
        loaded_[instruction.result()] = CurrentValue(found->second, block);
      } else {
        found->second.last_stored[block] = instruction[2];
      }
    }
  }

  Id CurrentValue(Variable& variable, uint32_t block) {
    if (const auto stored = variable.last_stored.find(block); stored != variable.last_stored.end()) {
      return stored->second;
    }
    if (block == 0 && variable.initial_value) return variable.initial_value;
    const auto [start, is_new] = variable.at_start.emplace(block, kFirstTentative + phis_.size());
    if (is_new) phis_.push_back({&variable, block});
    return start->second;
  }

  void FindInputs(size_t phi) {
    for (const uint32_t predecessor : predecessors_[phis_[phi].block]) {
      const Id input = CurrentValue(*phis_[phi].variable, predecessor);
      phis_[phi].inputs.push_back(input);
    }
  }

  // Where the id's replacement is kept, if it has one.
  Id* Replacement(Id id) {
    if (id >= kFirstTentative) {
      Id& replacement = phis_[id - kFirstTentative].replacement;
      return replacement ? &replacement : nullptr;
    }
    const auto found = loaded_.find(id);
    return found == loaded_.end() ? nullptr : &found->second;
  }

  Id Resolve(Id id) {
    Id last = id;
    while (const Id* next = Replacement(last)) last = *next;
    while (id != last) id = std::exchange(*Replacement(id), last);
    return last;
  }

  bool Dissolve(uint32_t index) {
    Phi& phi = phis_[index];
    Id only = 0;
    for (const Id input : phi.inputs) {
      const Id value = Resolve(input);
      if (value == kFirstTentative + index || value == only) continue;
      if (only) return false;
      only = value;
    }
    phi.replacement = only ? only : module_.Undef(phi.variable->type);
    return true;
  }

  void DissolveTrivialPhis() {
    std::vector<uint32_t> left(phis_.size());
    std::iota(left.begin(), left.end(), 0);
    // Block order settles most in one round.
    std::ranges::sort(left, {}, [&](uint32_t phi) { return std::pair(phis_[phi].block, phi); });
    while (std::erase_if(left, [&](uint32_t phi) { return Dissolve(phi); })) continue;
  }

  void WritePhis() {
    for (Phi& phi : phis_) {
      if (phi.replacement) continue;
      phi.replacement = module_.NewId();
      Instruction instruction{Op::OpPhi, {phi.variable->type, phi.replacement}};
      for (size_t i = 0; i < phi.inputs.size(); ++i) {
        instruction.Append({phi.inputs[i], function_.blocks[predecessors_[phi.block][i]].label});
      }
      function_.blocks[phi.block].phis.push_back(std::move(instruction));
    }
  }

  Module& module_;
  Function& function_;
  const Graph predecessors_;
  std::unordered_map<Id, Variable> variables_;
  std::unordered_map<Id, Id> loaded_;  // What each removed load gave.
  std::vector<Phi> phis_;
};

}  // namespace

void PromoteVariables(Module& module, Function& function) { Promoter(module, function).Run(); }

}  // namespace spvs::tools::probe::lower
