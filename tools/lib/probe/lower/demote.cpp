#include "probe/lower/variables.h"

namespace spvs::tools::probe::lower {
namespace {

class Demoter {
 public:
  Demoter(Module& module, Function& function) : module_(module), function_(function) {}

  Temporaries Run() && {
    ReplacePhis();
    for (const Block& block : std::span(function_.blocks).subspan(1)) {
      for (const Instruction& instruction : block.body) {
        if (instruction.type()) {
          definitions_.emplace(instruction.result(), Definition{block.label, instruction});
        }
      }
    }
    for (Block& block : function_.blocks) ImportOperands(block);
    for (Block& block : function_.blocks) ExportResults(block);
    return std::move(temporaries_);
  }

 private:
  struct Definition {
    Id block;
    Instruction instruction;
    Id variable = 0;
  };

  Id AddTemporary(Temporary temporary) {
    const Id variable = module_.AddVariable(function_, temporary.type);
    temporaries_.emplace(variable, temporary);
    return variable;
  }

  // Each phi has a variable of its own that only its block reads, so the copies stay parallel.
  void ReplacePhis() {
    const auto indices = function_.IndexByLabel();
    for (Block& block : function_.blocks) {
      std::vector<Instruction> loads;
      for (const Instruction& phi : std::exchange(block.phis, {})) {
        const Id variable = AddTemporary({phi.type(), block.label});
        loads.push_back({Op::OpLoad, {phi.type(), phi.result(), variable}});
        for (uint32_t index = 3; index + 1 < phi.size(); index += 2) {
          function_.blocks[indices.at(phi[index + 1])].body.push_back({Op::OpStore, {variable, phi[index]}});
        }
      }
      block.body.insert(block.body.begin(), loads.begin(), loads.end());
    }
  }

  bool FitsInVariable(Id type) const {
    const Op op = module_.FindGlobal(type)->op();
    return op != Op::OpTypePointer && op != Op::OpTypeImage && op != Op::OpTypeSampler &&
           op != Op::OpTypeSampledImage;
  }

  // Makes `id` available at the end of `block`.
  void Import(Block& block, Id& id) {
    const auto found = definitions_.find(id);
    if (found == definitions_.end() || found->second.block == block.label) return;
    Definition& definition = found->second;
    const Id type = definition.instruction.type();
    if (FitsInVariable(type)) {
      if (!definition.variable) definition.variable = AddTemporary({type});
      id = module_.Compute(block, Op::OpLoad, type, {definition.variable});
      return;
    }
    Instruction copy = definition.instruction;
    copy.ForEachId([&](Id& operand) { Import(block, operand); });
    id = copy[2] = module_.NewId();
    block.body.push_back(std::move(copy));
  }

  void ImportOperands(Block& block) {
    const auto import = [&](Id& id) { Import(block, id); };
    for (Instruction& instruction : std::exchange(block.body, {})) {
      instruction.ForEachId(import);
      block.body.push_back(std::move(instruction));
    }
    block.terminator.ForEachId(import);
  }

  void ExportResults(Block& block) {
    for (size_t i = 0, count = block.body.size(); i < count; ++i) {
      const auto found = definitions_.find(block.body[i].result());
      if (found == definitions_.end() || !found->second.variable) continue;
      block.body.push_back({Op::OpStore, {found->second.variable, found->first}});
    }
  }

  Module& module_;
  Function& function_;
  std::unordered_map<Id, Definition> definitions_;
  Temporaries temporaries_;
};

}  // namespace

Temporaries DemoteValues(Module& module, Function& function) { return Demoter(module, function).Run(); }

}  // namespace spvs::tools::probe::lower
