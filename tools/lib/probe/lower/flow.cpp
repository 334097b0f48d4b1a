// Collapse each loop into one node, and what is left of each level is acyclic. Its nodes run in the preorder
// of its dominator tree, and a branch only sets the flag of its target:
//
//   a: if c goto b else goto d          a; go_b = c; go_d = !c
//   b: if e goto d else goto f    =>    if (go_b) { b; go_d = e }
//   d: goto f                           if (go_d) { d }
//   f:                                  f
//
// A loop runs its nodes in the same way, then goes round again if a back edge was taken. One with several
// entries guards its header like any other node. Time and size are the graph's size times its loops' depth.
#include <algorithm>
#include <set>

#include "io/failure.h"
#include "probe/lower/loop_tree.h"
#include "probe/lower/lowerings.h"
#include "probe/lower/variables.h"

namespace spvs::tools::probe::lower {
namespace {

class FlowWriter {
 public:
  FlowWriter(Module& module, Function& function, Temporaries temporaries)
      : module_(module),
        function_(function),
        temporaries_(std::move(temporaries)),
        successors_(function.Successors()),
        tree_(successors_),
        source_(std::exchange(function.blocks, {})) {}

  void Write() && {
    StartBlock(source_.front().label);
    for (size_t node = 0; node < tree_.size(); ++node) {
      go_.push_back(module_.AddVariable(function_, module_.Bool()));
      again_.push_back(node > tree_.root() ? module_.AddVariable(function_, module_.Bool()) : 0);
      Clear(go_.back());
    }
    WriteNode(0);
    current().terminator = {Op::OpReturn, {}};
  }

 private:
  Block& current() { return function_.blocks.back(); }
  void StartBlock(Id label) { function_.blocks.push_back({.label = label}); }
  void Store(Id variable, Id value) { current().body.push_back({Op::OpStore, {variable, value}}); }
  void Clear(Id flag) { Store(flag, module_.BoolConstant(false)); }
  Id Load(Id flag) { return module_.Compute(current(), Op::OpLoad, module_.Bool(), {flag}); }

  // The flags that an edge sets: that of its target, and of each loop that it enters or repeats.
  std::vector<Id> FlagsOf(uint32_t from, uint32_t to) const {
    std::vector<Id> flags{go_[to]};
    uint32_t node = to;
    while (tree_.NodeIn(tree_[node].loop, from) == LoopTree::kNone) {
      flags.push_back(go_[node = tree_[node].loop]);
    }
    if (tree_.IsHeader(node)) flags.push_back(again_[tree_[node].loop]);
    return flags;
  }

  // Writes a node and those that it dominates. Returns how many edges leave them.
  uint32_t WriteNode(uint32_t node) {
    Clear(go_[node]);
    uint32_t open_edges = node < tree_.root() ? WriteBlock(node) : WriteLoop(node);
    for (const uint32_t next : tree_[node].dominated) {
      const bool certain = tree_[next].edges_in == open_edges;
      open_edges += (certain ? WriteNode(next) : WriteGuarded(next)) - tree_[next].edges_in;
    }
    return open_edges;
  }

  uint32_t WriteGuarded(uint32_t node) {
    const Id body = module_.NewId();
    const Id flow = module_.NewId();
    current().terminator = {Op::OpBranchConditional, {Load(go_[node]), body, flow}};
    current().merge = {Op::OpSelectionMerge, {flow, 0}};
    StartBlock(body);
    const uint32_t open_edges = WriteNode(node);
    current().Jump(flow);
    StartBlock(flow);
    return open_edges;
  }

  uint32_t WriteBlock(uint32_t index) {
    Block block = source_[index];
    const std::vector<uint32_t>& targets = successors_[index];
    std::map<Id, Id> conditions;  // By flag.
    for (uint32_t i = 0; i < targets.size(); ++i) {
      const Id taken = targets.size() == 1 ? module_.BoolConstant(true) : module_.TakesTarget(block, i);
      for (const Id flag : FlagsOf(index, targets[i])) {
        Id& condition = conditions[flag];
        condition =
            condition ? module_.Compute(block, Op::OpLogicalOr, module_.Bool(), {condition, taken}) : taken;
      }
    }
    for (const Instruction& instruction : block.body) Copy(instruction);
    for (const auto& [flag, condition] : conditions) Store(flag, condition);
    return static_cast<uint32_t>(std::set(targets.begin(), targets.end()).size());
  }

  // What stands for a phi is dead once it is read. Saying so gives later phis the undefined inputs that they
  // get from LLVM.
  void Copy(const Instruction& instruction) {
    current().body.push_back(instruction);
    const auto found = temporaries_.find(instruction.op() == Op::OpLoad ? instruction[3] : 0);
    if (found == temporaries_.end() || found->second.phi_block == 0) return;
    Store(found->first, module_.Undef(found->second.type));
  }

  uint32_t WriteLoop(uint32_t loop) {
    const Id header = module_.NewId();
    const Id body = module_.NewId();
    const Id latch = module_.NewId();
    const Id after = module_.NewId();
    current().Jump(header);
    StartBlock(header);
    current().merge = {Op::OpLoopMerge, {after, latch, 0}};
    current().Jump(body);
    StartBlock(body);
    Clear(again_[loop]);
    if (tree_[loop].roots.size() > 1) {
      for (const uint32_t root : tree_[loop].roots) WriteGuarded(root);
    } else {
      ForgetLastIteration(loop);
      WriteNode(tree_[loop].roots.front());
    }
    current().terminator = {Op::OpBranchConditional, {Load(again_[loop]), latch, after}};
    StartBlock(latch);
    current().Jump(header);
    StartBlock(after);
    return CountExits(loop);
  }

  // States what the guards hide, that little lives round the loop, so that it gets no more phis than it
  // needs.
  void ForgetLastIteration(uint32_t loop) {
    const Id header = source_[tree_[loop].blocks.front()].label;
    std::map<Id, Id> values;  // By variable.
    for (const uint32_t block : tree_[loop].blocks) {
      for (const uint32_t target : successors_[block]) {
        for (const Id flag : FlagsOf(block, target)) values[flag] = module_.BoolConstant(false);
      }
      for (const Instruction& instruction : source_[block].body) {
        const auto found = temporaries_.find(instruction.op() == Op::OpStore ? instruction[1] : 0);
        if (found == temporaries_.end() || found->second.phi_block == header) continue;
        values[found->first] = module_.Undef(found->second.type);
      }
    }
    for (const auto& [variable, value] : values) Store(variable, value);
  }

  uint32_t CountExits(uint32_t loop) const {
    uint32_t exits = 0;
    for (const uint32_t block : tree_[loop].blocks) {
      for (const uint32_t target : std::set(successors_[block].begin(), successors_[block].end())) {
        exits += tree_.NodeIn(loop, target) == LoopTree::kNone;
      }
    }
    return exits;
  }

  Module& module_;
  Function& function_;
  const Temporaries temporaries_;
  const Graph successors_;
  const LoopTree tree_;
  const std::vector<Block> source_;
  std::vector<Id> go_;     // For each node, the flag that says control is headed there.
  std::vector<Id> again_;  // For each loop, the flag that says a back edge was taken.
};

void UnifyReturns(Module& module, Function& function) {
  const Id exit = module.NewId();
  for (Block& block : function.blocks) {
    if (!block.TargetIndices().empty()) continue;
    if (block.terminator.op() != Op::OpReturn) {
      throw Failure("flow blocks cannot hold {}", spirv::OpcodeName(block.terminator.op()));
    }
    block.Jump(exit);
  }
  function.blocks.push_back({.label = exit, .terminator = {Op::OpReturn, {}}});
}

}  // namespace

void LowerToFlowBlocks(Module& module, Function& function) {
  Temporaries temporaries = DemoteValues(module, function);
  UnifyReturns(module, function);
  FlowWriter(module, function, std::move(temporaries)).Write();
}

}  // namespace spvs::tools::probe::lower
