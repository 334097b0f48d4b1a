#include "driver-fuzz/module_edits.h"

#include <set>

#include "probe/lower/module.h"

namespace spvs::tools::fuzz {
namespace {

using probe::lower::Block;
using probe::lower::Function;
using probe::lower::Instruction;
using probe::lower::Module;
using spirv::Id;
using spv::Op;

// A reduction walks the module and asks, at each place where it could act, whether to.
class Places {
 public:
  Places(size_t begin, size_t end) : begin_(begin), end_(end) {}
  bool Take() { return ++count_ > begin_ && count_ <= end_; }
  size_t count() const { return count_; }

 private:
  size_t begin_;
  size_t end_;
  size_t count_ = 0;
};

bool IsLoopHeader(const Block& block) { return block.merge && block.merge->op() == Op::OpLoopMerge; }

// Blocks that cannot run go, except that a live header's merge block and continue target stay as stubs.
void RemoveDeadBlocks(Function& function) {
  std::set<Id> live;
  std::map<Id, Instruction> stubs;
  for (const uint32_t index : probe::ReversePostorder(function.Successors())) {
    const Block& block = function.blocks[index];
    live.insert(block.label);
    if (block.merge) stubs.emplace((*block.merge)[1], Instruction{Op::OpUnreachable, {}});
    if (IsLoopHeader(block)) {
      stubs.insert_or_assign((*block.merge)[2], Instruction{Op::OpBranch, {block.label}});
    }
  }
  std::erase_if(function.blocks,
                [&](const Block& b) { return !live.contains(b.label) && !stubs.contains(b.label); });
  for (Block& block : function.blocks) {
    if (!live.contains(block.label)) block = {.label = block.label, .terminator = stubs.at(block.label)};
  }
}

// Gives each phi one input for each predecessor, and makes every value that is gone undefined.
void RepairValues(Module& module, Function& function, const std::map<Id, Id>& former_types) {
  const probe::Graph predecessors = probe::Predecessors(function.Successors());
  std::map<Id, Id> gone = former_types;
  for (Block& block : function.blocks) {
    block.ForEachInstruction([&](const Instruction& it) { gone.erase(it.result()); });
  }
  for (size_t index = 0; index < function.blocks.size(); ++index) {
    for (Instruction& phi : function.blocks[index].phis) {
      std::map<Id, Id> values;
      for (uint32_t i = 3; i + 1 < phi.size(); i += 2) values[phi[i + 1]] = phi[i];
      phi.Erase(3, phi.size() - 3);
      for (const uint32_t predecessor : predecessors[index]) {
        const Id label = function.blocks[predecessor].label;
        phi.Append({values.contains(label) ? values[label] : module.Undef(phi.type()), label});
      }
    }
    function.blocks[index].ForEachInstruction([&](Instruction& instruction) {
      instruction.ForEachId([&](Id& id) { id = gone.contains(id) ? module.Undef(gone[id]) : id; });
    });
  }
}

void ReturnEarly(Module& module, Function& function, Places& places) {
  const Id type = function.signature.front().type();
  for (Block& block : function.blocks) {
    if (block.TargetIndices().empty() || !places.Take()) continue;
    const bool is_void = module.FindGlobal(type)->op() == Op::OpTypeVoid;
    block.terminator =
        is_void ? Instruction{Op::OpReturn, {}} : Instruction{Op::OpReturnValue, {module.Undef(type)}};
    block.merge.reset();
  }
}

// Makes a branch always take one of its targets.
template <size_t kTarget>
void FoldBranches(Module& /*module*/, Function& function, Places& places) {
  for (Block& block : function.blocks) {
    const std::vector<Id> targets = block.Targets();
    if (block.terminator.op() == Op::OpBranch || targets.size() <= kTarget || !places.Take()) continue;
    block.Jump(targets[kTarget]);
    if (!IsLoopHeader(block)) block.merge.reset();
  }
}

void RemoveCases(Module& /*module*/, Function& function, Places& places) {
  for (Block& block : function.blocks) {
    if (block.terminator.op() != Op::OpSwitch) continue;
    const std::vector<uint32_t> labels = block.TargetIndices();
    for (size_t i = labels.size(); i-- > 1;) {
      if (places.Take()) block.terminator.Erase(labels[i] - block.literal_words, block.literal_words + 1);
    }
  }
}

// Worth trying once a loop has lost its back edge.
void RemoveLoopMerges(Module& /*module*/, Function& function, Places& places) {
  const auto indices = function.IndexByLabel();
  const probe::Graph predecessors = probe::Predecessors(function.Successors());
  for (Block& block : function.blocks) {
    if (!IsLoopHeader(block) || !predecessors[indices.at((*block.merge)[2])].empty() || !places.Take()) {
      continue;
    }
    block.merge = {Op::OpSelectionMerge, {(*block.merge)[1], 0}};
    if (block.terminator.op() == Op::OpBranch) block.merge.reset();
  }
}

// A block that only one jump leads to becomes part of the block that jumps.
void JoinBlocks(Module& /*module*/, Function& function, Places& places) {
  const auto indices = function.IndexByLabel();
  const probe::Graph predecessors = probe::Predecessors(function.Successors());
  std::set<Id> pinned;
  for (const Block& block : function.blocks) {
    if (block.merge) pinned.insert((*block.merge)[1]);
    if (IsLoopHeader(block)) pinned.insert({(*block.merge)[2], block.label});
  }
  for (size_t index = function.blocks.size(); index-- > 0;) {
    Block& block = function.blocks[index];
    if (block.terminator.op() != Op::OpBranch || block.merge || pinned.contains(block.terminator[1])) {
      continue;
    }
    const uint32_t next_index = indices.at(block.terminator[1]);
    if (next_index <= index || predecessors[next_index].size() != 1 || !places.Take()) continue;
    const Block next = std::exchange(function.blocks[next_index], {.label = block.terminator[1]});
    for (const Instruction& phi : next.phis) {
      block.body.push_back({Op::OpCopyObject, {phi[1], phi[2], phi[3]}});
    }
    block.body.insert(block.body.end(), next.body.begin(), next.body.end());
    block = {block.label, block.phis, block.body, next.merge, next.terminator, next.literal_words};
    for (const Id target : block.Targets()) {
      function.blocks[indices.at(target)].RenamePredecessor(next.label, block.label);
    }
  }
}

// Whoever went to a block that only jumps on goes straight there. What the block computed is lost.
void SkipBlocks(Module& /*module*/, Function& function, Places& places) {
  for (size_t index = 1; index < function.blocks.size(); ++index) {
    const Block& skipped = function.blocks[index];
    if (skipped.terminator.op() != Op::OpBranch || skipped.merge || !places.Take()) continue;
    for (Block& block : function.blocks) {
      for (const uint32_t at : block.TargetIndices()) {
        if (block.terminator[at] == skipped.label) block.terminator[at] = skipped.terminator[1];
      }
    }
  }
}

// Removes what has no users, so that no defined value becomes undefined. Stores and calls go too.
void RemoveUnusedInstructions(Module& /*module*/, Function& function, Places& places) {
  std::map<Id, size_t> uses;
  for (Block& block : function.blocks) {
    block.ForEachInstruction(
        [&](Instruction& instruction) { instruction.ForEachId([&](Id id) { ++uses[id]; }); });
  }
  const auto sweep = [&](std::vector<Instruction>& instructions) {
    for (size_t i = instructions.size(); i-- > 0;) {
      if (!places.Take() || uses[instructions[i].result()] != 0) continue;
      instructions[i].ForEachId([&](Id id) { --uses[id]; });
      instructions.erase(instructions.begin() + static_cast<ptrdiff_t>(i));
    }
  };
  for (size_t index = function.blocks.size(); index-- > 0;) {
    sweep(function.blocks[index].body);
    sweep(function.blocks[index].phis);
  }
  sweep(function.variables);
}

using Edit = void (*)(Module&, Function&, Places&);

Words Apply(Edit edit, const Words& words, Places& places) {
  Module module(words);
  for (Function& function : module.functions) {
    if (function.blocks.empty()) continue;
    std::map<Id, Id> types;
    for (Block& block : function.blocks) {
      block.ForEachInstruction([&](const Instruction& it) {
        if (it.type()) types[it.result()] = it.type();
      });
    }
    edit(module, function, places);
    RemoveDeadBlocks(function);
    RepairValues(module, function, types);
  }
  module.RemoveUnusedFunctions();
  return module.Words();
}

// Each edit lowers this, so reduction ends.
std::tuple<size_t, size_t, size_t> SizeOf(const Words& words) {
  size_t blocks = 0;
  size_t control = 0;
  size_t instructions = 0;
  const Module module(words);
  for (const Function& function : module.functions) {
    blocks += function.blocks.size();
    instructions += function.variables.size();
    for (const Block& block : function.blocks) {
      control += block.TargetIndices().size() + block.merge.has_value() + IsLoopHeader(block);
      instructions += block.phis.size() + block.body.size();
    }
  }
  return {blocks, control, instructions};
}

Reduction<Words> ReductionOf(Edit edit) {
  const auto count = [edit](const Words& words) {
    Places none(0, 0);
    Module module(words);
    for (Function& function : module.functions) edit(module, function, none);
    return none.count();
  };
  const auto apply = [edit](const Words& words, size_t begin, size_t end) {
    Places places(begin, end);
    Words result = Apply(edit, words, places);
    return SizeOf(result) < SizeOf(words) ? std::optional(std::move(result)) : std::nullopt;
  };
  return {count, apply};
}

}  // namespace

std::vector<Reduction<Words>> ModuleReductions() {
  return {ReductionOf(FoldBranches<0>), ReductionOf(FoldBranches<1>),         ReductionOf(ReturnEarly),
          ReductionOf(RemoveCases),     ReductionOf(RemoveLoopMerges),        ReductionOf(JoinBlocks),
          ReductionOf(SkipBlocks),      ReductionOf(RemoveUnusedInstructions)};
}

}  // namespace spvs::tools::fuzz
