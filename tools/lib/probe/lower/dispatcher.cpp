#include <algorithm>

#include "io/failure.h"
#include "probe/lower/lowerings.h"
#include "probe/lower/variables.h"

namespace spvs::tools::probe::lower {
namespace {

constexpr size_t kMaxCases = 16'383;

// The program counter is a block's index in the source.
class DispatcherWriter {
 public:
  DispatcherWriter(Module& module, Function& function, Dispatch style)
      : module_(module),
        style_(style),
        successors_(function.Successors()),
        predecessors_(Predecessors(successors_)),
        source_(std::exchange(function.blocks, {})),
        blocks_(function.blocks),
        counter_(module.AddVariable(function, module.Uint())) {}

  void Write() && {
    for (Block& block : source_) block.merge.reset();
    Leave(0, header_);
    const uint32_t choose = WriteLoopHeader();
    std::vector<uint32_t> cases;
    for (uint32_t block = 1; block < source_.size(); ++block) {
      if (style_ == Dispatch::kEveryBlock || !IsReachedInline(block)) cases.push_back(block);
      if (style_ == Dispatch::kEveryBlock) {
        Leave(block, join_);
      } else {
        FallThrough(block);
      }
    }
    WriteSwitch(blocks_[choose], cases);
    blocks_.push_back({.label = join_, .terminator = {Op::OpBranch, {latch_}}});
    blocks_.push_back({.label = latch_, .terminator = {Op::OpBranch, {header_}}});
    blocks_.push_back({.label = after_});
  }

 private:
  // Returns the index of the block that is to switch.
  uint32_t WriteLoopHeader() {
    const Id choose = module_.NewId();
    blocks_.push_back({.label = header_,
                       .merge = Instruction{Op::OpLoopMerge, {after_, latch_, 0}},
                       .terminator = {Op::OpBranch, {choose}}});
    blocks_.push_back({.label = choose, .merge = Instruction{Op::OpSelectionMerge, {join_, 0}}});
    return static_cast<uint32_t>(blocks_.size() - 1);
  }

  // The first case is the default, so that no path goes round the loop without running a block.
  void WriteSwitch(Block& block, const std::vector<uint32_t>& cases) {
    if (cases.size() > kMaxCases) throw Failure("a dispatcher cannot have {} cases", cases.size());
    const Id counter = module_.Compute(block, Op::OpLoad, module_.Uint(), {counter_});
    block.terminator = {Op::OpSwitch, {counter, source_[cases.front()].label}};
    for (const uint32_t target : std::span(cases).subspan(1)) {
      block.terminator.Append({target, source_[target].label});
    }
  }

  // Writes a block that sets the counter and goes to `exit`.
  void Leave(uint32_t index, Id exit) {
    Block& block = blocks_.emplace_back(std::move(source_[index]));
    const std::vector<uint32_t>& targets = successors_[index];
    if (targets.empty()) return;
    const size_t otherwise = block.terminator.op() == Op::OpBranchConditional ? 1 : 0;
    Id next = module_.UintConstant(targets[otherwise]);
    for (uint32_t i = 0; i < targets.size(); ++i) {
      if (i == otherwise) continue;
      next = module_.Compute(block, Op::OpSelect, module_.Uint(),
                             {module_.TakesTarget(block, i), module_.UintConstant(targets[i]), next});
    }
    block.body.push_back({Op::OpStore, {counter_, next}});
    block.Jump(exit);
  }

  bool IsConditional(uint32_t block) const {
    const std::vector<uint32_t>& targets = successors_[block];
    return targets.size() == 2 && targets[0] != targets[1];
  }

  // Whether the block goes on to the next without the dispatcher. The entry, being outside the loop, cannot.
  bool FallsThrough(uint32_t block) const {
    const bool simple = successors_[block].size() == 1 || IsConditional(block);
    return block != 0 && simple && std::ranges::count(successors_[block], block + 1) != 0;
  }

  bool SkipsOneBlock(uint32_t block) const {
    return FallsThrough(block) && IsConditional(block) && successors_[block + 1] == std::vector{block + 2} &&
           predecessors_[block + 1].size() == 1 && std::ranges::count(successors_[block], block + 2) != 0;
  }

  bool IsReachedInline(uint32_t block) const {
    const size_t inline_edges = FallsThrough(block - 1) + (block >= 2 && SkipsOneBlock(block - 2));
    return inline_edges != 0 && inline_edges == predecessors_[block].size();
  }

  void FallThrough(uint32_t index) {
    if (!FallsThrough(index)) return Leave(index, latch_);
    Block& block = blocks_.emplace_back(std::move(source_[index]));
    const Id next = source_[index + 1].label;
    if (SkipsOneBlock(index)) return OpenIf(index, next, 0);
    if (SkipsOneBlock(index - 1)) {
      block.Jump(merge_);
    } else if (IsConditional(index)) {
      const Id jump = module_.NewId();
      OpenIf(index, 0, jump);
      const uint32_t target = successors_[index][successors_[index][0] == index + 1];
      blocks_.push_back({.label = jump,
                         .body = {{Op::OpStore, {counter_, module_.UintConstant(target)}}},
                         .terminator = {Op::OpBranch, {latch_}}});
    } else {
      return block.Jump(next);
    }
    // The next block may be a case, which cannot be a merge block too.
    blocks_.push_back({.label = merge_, .terminator = {Op::OpBranch, {next}}});
  }

  // Ends the latest block in an if. An arm of 0 is the merge block.
  void OpenIf(uint32_t index, Id falling_arm, Id jumping_arm) {
    Block& block = blocks_.back();
    merge_ = module_.NewId();
    Instruction branch{Op::OpBranchConditional, {module_.TakesTarget(block, 0)}};
    for (const uint32_t target : successors_[index]) {
      const Id arm = target == index + 1 ? falling_arm : jumping_arm;
      branch.Append({arm ? arm : merge_});
    }
    block.merge = {Op::OpSelectionMerge, {merge_, 0}};
    block.terminator = std::move(branch);
  }

  Module& module_;
  const Dispatch style_;
  const Graph successors_;
  const Graph predecessors_;
  std::vector<Block> source_;
  std::vector<Block>& blocks_;
  const Id counter_;
  const Id header_ = module_.NewId();
  const Id join_ = module_.NewId();
  const Id latch_ = module_.NewId();
  const Id after_ = module_.NewId();
  Id merge_ = 0;  // Of the latest if.
};

}  // namespace

void LowerToDispatcher(Module& module, Function& function, Dispatch style) {
  if (function.blocks.size() < 2) return;
  DemoteValues(module, function);
  DispatcherWriter(module, function, style).Write();
}

std::vector<uint32_t> LowerToDispatcher(std::span<const uint32_t> words, Dispatch style) {
  Module module(words);
  for (Function& function : module.functions) LowerToDispatcher(module, function, style);
  return module.Words();
}

}  // namespace spvs::tools::probe::lower
