#include "driver-fuzz/module_edits.h"

#include <algorithm>
#include <set>
#include <span>

#include "driver-fuzz/unused_globals.h"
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

std::map<Id, Id> TypesOfValues(Function& function) {
  std::map<Id, Id> types;
  for (Block& block : function.blocks) {
    block.ForEachInstruction([&](const Instruction& it) {
      if (it.type()) types[it.result()] = it.type();
    });
  }
  return types;
}

void Redirect(Block& block, Id from, Id to) {
  for (const uint32_t at : block.TargetIndices()) {
    if (block.terminator[at] == from) block.terminator[at] = to;
  }
}

bool IsPointer(const Module& module, Id type) {
  const Instruction* const declaration = module.FindGlobal(type);
  return declaration && declaration->op() == Op::OpTypePointer;
}

// What stands for a value that is gone. It is zero where it can be, since a branch on an undefined value, or
// an access at an undefined index, may do anything at all.
Id Filler(Module& module, Id type) {
  constexpr Op kWithZero[] = {Op::OpTypeBool, Op::OpTypeInt, Op::OpTypeFloat, Op::OpTypeVector,
                              Op::OpTypeMatrix};
  const Instruction* const declaration = module.FindGlobal(type);
  const bool has_zero = declaration && std::ranges::contains(kWithZero, declaration->op());
  return has_zero ? module.Declare({Op::OpConstantNull, {type, 0}}) : module.Undef(type);
}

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

// Gives each phi one input for each predecessor, and replaces every value that is gone.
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
        phi.Append({values.contains(label) ? values[label] : Filler(module, phi.type()), label});
      }
    }
    function.blocks[index].ForEachInstruction([&](Instruction& instruction) {
      instruction.ForEachId([&](Id& id) { id = gone.contains(id) ? Filler(module, gone[id]) : id; });
    });
  }
}

void ReturnEarly(Module& module, Function& function, Places& places) {
  const Id type = function.signature.front().type();
  for (Block& block : function.blocks) {
    if (block.TargetIndices().empty() || !places.Take()) continue;
    const bool is_void = module.FindGlobal(type)->op() == Op::OpTypeVoid;
    block.terminator =
        is_void ? Instruction{Op::OpReturn, {}} : Instruction{Op::OpReturnValue, {Filler(module, type)}};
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

// A header goes straight to its merge block, and so is a header no more.
void SkipConstructs(Module& /*module*/, Function& function, Places& places) {
  for (Block& block : function.blocks) {
    if (!block.merge || !places.Take()) continue;
    block.Jump((*block.merge)[1]);
    block.merge.reset();
  }
}

// A loop runs once. If it has breaks or continues, it must become a switch for them to break out of.
template <bool kIntoSwitch>
void UnwindLoops(Module& module, Function& function, Places& places) {
  for (size_t index = 0; index < function.blocks.size(); ++index) {
    Block& header = function.blocks[index];
    if (!IsLoopHeader(header) || !places.Take()) continue;
    const Id merge = (*header.merge)[1];
    const Id again = kIntoSwitch ? (*header.merge)[2] : header.label;
    // A loop's blocks follow its header, which dominates them.
    for (Block& block : std::span(function.blocks).subspan(index)) Redirect(block, again, merge);
    if (header.terminator.op() == Op::OpBranch && kIntoSwitch) {
      header.terminator = {Op::OpSwitch, {module.UintConstant(0), header.terminator[1]}};
    }
    header.merge = {Op::OpSelectionMerge, {merge, 0}};
    if (header.terminator.op() == Op::OpBranch) header.merge.reset();
  }
}

// A block that only one jump leads to becomes part of the block that jumps, which takes over its roles. Since
// that often breaks a rule of structure, blocks with roles are tried apart from the others.
template <bool kWithRoles>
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
    if (block.terminator.op() != Op::OpBranch ||
        (block.merge || pinned.contains(block.terminator[1])) != kWithRoles) {
      continue;
    }
    const uint32_t next_index = indices.at(block.terminator[1]);
    if (next_index <= index || predecessors[next_index].size() != 1) continue;
    if (block.merge && (function.blocks[next_index].merge || (*block.merge)[1] == block.terminator[1]))
      continue;
    if (!places.Take()) continue;
    const Block next = std::exchange(function.blocks[next_index], {.label = block.terminator[1]});
    for (const Instruction& phi : next.phis) {
      block.body.push_back({Op::OpCopyObject, {phi[1], phi[2], phi[3]}});
    }
    block.body.insert(block.body.end(), next.body.begin(), next.body.end());
    block = {block.label,     block.phis,        block.body, block.merge ? block.merge : next.merge,
             next.terminator, next.literal_words};
    for (Block& other : function.blocks) {
      other.RenamePredecessor(next.label, block.label);
      if (other.merge) other.merge->ForEachId([&](Id& id) { id = id == next.label ? block.label : id; });
    }
  }
}

// Whoever went to a block that only jumps on goes straight there. What the block computed is lost.
void SkipBlocks(Module& /*module*/, Function& function, Places& places) {
  for (size_t index = 1; index < function.blocks.size(); ++index) {
    const Block& skipped = function.blocks[index];
    if (skipped.terminator.op() != Op::OpBranch || skipped.merge || !places.Take()) continue;
    const Id next = skipped.terminator[1];
    for (Block& block : function.blocks) Redirect(block, skipped.label, next);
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

// Removes what does have users too. No constant could stand for a pointer.
void RemoveValues(Module& module, Function& function, Places& places) {
  const auto goes = [&](const Instruction& instruction) {
    return instruction.type() != 0 && !IsPointer(module, instruction.type()) && places.Take();
  };
  for (Block& block : function.blocks) {
    std::erase_if(block.phis, goes);
    std::erase_if(block.body, goes);
  }
}

// The users of a value take its first operand of the same type instead, so a chain of values gets shorter.
void BypassValues(Module& /*module*/, Function& function, Places& places) {
  std::map<Id, Id> types = TypesOfValues(function);
  for (const Instruction& parameter : std::span(function.signature).subspan(1))
    types[parameter.result()] = parameter.type();
  std::map<Id, Id> heirs;
  const auto resolve = [&](Id& id) {
    while (heirs.contains(id)) id = heirs[id];
  };
  const auto goes = [&](Instruction instruction) {
    Id heir = 0;
    instruction.ForEachId([&](Id id) {
      if (heir == 0 && types.contains(id) && types[id] == instruction.type()) heir = id;
    });
    if (heir == 0 || !places.Take()) return false;
    resolve(heir);
    return heir != instruction.result() && heirs.emplace(instruction.result(), heir).second;
  };
  for (Block& block : function.blocks) {
    std::erase_if(block.phis, goes);
    std::erase_if(block.body, goes);
  }
  for (Block& block : function.blocks) {
    block.ForEachInstruction([&](Instruction& instruction) { instruction.ForEachId(resolve); });
  }
}

// One use of a value becomes zero, while its other users keep it.
void ZeroOperands(Module& module, Function& function, Places& places) {
  const std::map<Id, Id> types = TypesOfValues(function);
  for (Block& block : function.blocks) {
    block.ForEachInstruction([&](Instruction& instruction) {
      instruction.ForEachId([&](Id& id) {
        const auto type = types.find(id);
        if (type != types.end() && !IsPointer(module, type->second) && places.Take())
          id = Filler(module, type->second);
      });
    });
  }
}

// A call goes straight to a function that its callee calls, if the two have one type.
void BypassCalls(Module& module, Function& function, Places& places) {
  std::map<Id, Function*> functions;
  for (Function& other : module.functions) functions[other.signature.front().result()] = &other;
  const auto for_each_callee = [&](Function& caller, const auto& visit) {
    for (Block& block : caller.blocks) {
      for (Instruction& instruction : block.body) {
        if (instruction.op() == Op::OpFunctionCall && functions.contains(instruction[3]))
          visit(instruction[3]);
      }
    }
  };
  const auto type_of = [&](Id id) { return functions[id]->signature.front()[4]; };
  for_each_callee(function, [&](Id& callee) {
    for_each_callee(*functions[callee], [&](Id inner) {
      if (type_of(inner) == type_of(callee) && places.Take()) callee = inner;
    });
  });
}

using Edit = void (*)(Module&, Function&, Places&);

Words Apply(Edit edit, const Words& words, Places& places) {
  Module module(words);
  for (Function& function : module.functions) {
    if (function.blocks.empty()) continue;
    const std::map<Id, Id> types = TypesOfValues(function);
    edit(module, function, places);
    RemoveDeadBlocks(function);
    RepairValues(module, function, types);
  }
  module.RemoveUnusedFunctions();
  return module.Words();
}

// Each edit lowers this, so reduction ends.
std::tuple<size_t, size_t, size_t, size_t> SizeOf(const Words& words) {
  size_t blocks = 0;
  size_t control = 0;
  size_t instructions = 0;
  size_t uses = 0;  // Of what is not global.
  Module module(words);
  for (Function& function : module.functions) {
    blocks += function.blocks.size();
    instructions += function.variables.size();
    for (Block& block : function.blocks) {
      block.ForEachInstruction(
          [&](Instruction& it) { it.ForEachId([&](Id id) { uses += !module.FindGlobal(id); }); });
      control += block.TargetIndices().size() + block.merge.has_value() + IsLoopHeader(block);
      instructions += block.phis.size() + block.body.size();
    }
  }
  return {blocks, control, instructions, uses};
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
  return {
      ReductionOf(FoldBranches<0>),    ReductionOf(FoldBranches<1>),   ReductionOf(ReturnEarly),
      ReductionOf(SkipConstructs),     ReductionOf(RemoveCases),       ReductionOf(RemoveLoopMerges),
      ReductionOf(UnwindLoops<false>), ReductionOf(UnwindLoops<true>), ReductionOf(JoinBlocks<false>),
      ReductionOf(JoinBlocks<true>),   ReductionOf(SkipBlocks),        ReductionOf(RemoveUnusedInstructions),
      ReductionOf(BypassValues),       ReductionOf(BypassCalls),       ReductionOf(RemoveValues),
      ReductionOf(ZeroOperands),       UnusedGlobalsReduction()};
}

}  // namespace spvs::tools::fuzz
