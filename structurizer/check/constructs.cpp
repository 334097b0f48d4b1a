// The specification defines constructs by dominance. This file needs none: if every join is declared, a block
// is either named by one header (as its merge block, continue target or case), which settles the construct
// that it lies in, or it lies where its only predecessor does. So one pass in reverse postorder places every
// block, and an edge to a named block need only be one of the few legal ways out of its source's construct.
// The time is linear.

#include "check/constructs.h"

#include <algorithm>
#include <ranges>

#include "check/headers.h"

namespace spvs::check {

namespace {

using Kind = Construct::Kind;

constexpr uint32_t kMaxDepth = 1023;

// The real edges, and those from each header to the blocks that it declares.
Digraph StructuralGraph(const Cfg& cfg) {
  std::vector<Edge> edges;
  edges.reserve(3 * cfg.size());
  for (uint32_t block = 0; block < cfg.size(); ++block) {
    if (cfg.MergeOp(block) != Op::OpNop) edges.push_back({block, cfg.MergeBlock(block)});
    if (cfg.MergeOp(block) == Op::OpLoopMerge) edges.push_back({block, cfg.ContinueTarget(block)});
    for (const uint32_t target : cfg.successors()[block]) edges.push_back({block, target});
  }
  return {cfg.size(), edges};
}

class NestBuilder {
 public:
  explicit NestBuilder(const Cfg& cfg)
      : cfg_(cfg), graph_(StructuralGraph(cfg)), search_(graph_), blocks_(cfg.size()) {
    live_.assign(search_.postorder().rbegin(), search_.postorder().rend());
    nest_.constructs.emplace_back();
    nest_.construct_of.assign(cfg.size(), kNone);
    nest_.construct_of[0] = 0;
  }

  Result<Nest> Run() {
    if (Status status = CheckLoopsAreDeclared(); !status) return status.error();
    for (const auto pass : {&NestBuilder::NameMergeAndContinue, &NestBuilder::NameCases, &NestBuilder::Place,
                            &NestBuilder::CheckWholeConstruct}) {
      for (const uint32_t block : live_) {
        if (Status status = (this->*pass)(block); !status) return status.error();
      }
    }
    return std::move(nest_);
  }

 private:
  enum class Role : uint8_t { kPlain, kMerge, kContinue, kCase };

  struct BlockFacts {
    Role role = Role::kPlain;
    uint32_t named_by = kNone;
    uint32_t latch = kNone;  // Of a loop header: the block with the back edge.
    bool fallen_into = false;
  };

  bool IsLive(uint32_t block) const { return search_.IsAncestor(0, block); }
  bool IsBackEdge(uint32_t from, uint32_t to) const { return search_.IsAncestor(to, from); }
  bool IsLoopHeader(uint32_t block) const { return cfg_.MergeOp(block) == Op::OpLoopMerge; }
  bool IsSwitch(uint32_t block) const { return cfg_.Terminator(block).op() == Op::OpSwitch; }
  const Construct& ConstructOf(uint32_t block) const { return nest_.constructs[nest_.construct_of[block]]; }

  std::string DescribeRole(uint32_t block) const {
    const Role role = blocks_[block].role;
    const char* name = role == Role::kMerge  ? "the merge block"
                       : role == Role::kCase ? "a case"
                                             : "the continue target";
    return Concat(name, " of ", cfg_.Name(blocks_[block].named_by));
  }

  // Dead blocks obey these rules too. They are searched from those that nothing leads to.
  Status CheckLoopsAreDeclared() {
    if (live_.size() != cfg_.size()) {
      const Digraph sources = graph_.Reversed();
      for (uint32_t block = 0; block < cfg_.size(); ++block) {
        if (sources[block].empty()) search_.SearchFrom(graph_, block);
      }
      for (uint32_t block = 0; block < cfg_.size(); ++block) search_.SearchFrom(graph_, block);
    }
    for (uint32_t block = 0; block < cfg_.size(); ++block) {
      if (IsLoopHeader(block) && !IsLive(block) && IsLive(cfg_.ContinueTarget(block))) {
        return cfg_.Violation(block, "it is dead, but its continue target is not");
      }
      for (const uint32_t target : cfg_.successors()[block]) {
        if (IsBackEdge(block, target) && !IsLoopHeader(target)) {
          return cfg_.Violation(block, "its back edge goes to ", cfg_.Name(target),
                                ", which has no OpLoopMerge");
        }
      }
    }
    return {};
  }

  Status Name(uint32_t block, Role role, uint32_t header) {
    if (blocks_[block].role != Role::kPlain) {
      return cfg_.Violation(header, "it claims ", cfg_.Name(block), ", which is already ",
                            DescribeRole(block));
    }
    blocks_[block] = {.role = role, .named_by = header};
    if (IsBackEdge(header, block)) {
      return cfg_.Violation(block, "it is ", DescribeRole(block), ", which does not strictly dominate it");
    }
    return {};
  }

  Status NameMergeAndContinue(uint32_t header) {
    if (cfg_.MergeOp(header) == Op::OpNop) return {};
    if (Status status = Name(cfg_.MergeBlock(header), Role::kMerge, header); !status) return status;
    if (!IsLoopHeader(header) || cfg_.ContinueTarget(header) == header) return {};
    return Name(cfg_.ContinueTarget(header), Role::kContinue, header);
  }

  Status NameCases(uint32_t header) {
    if (!IsSwitch(header)) return {};
    if (cfg_.MergeOp(header) == Op::OpNop)
      return cfg_.Violation(header, "its OpSwitch has no OpSelectionMerge");
    falls_into_.resize(cfg_.size(), kNone);
    for (const uint32_t target : cfg_.successors()[header]) {
      if (target == cfg_.MergeBlock(header)) continue;
      if (Status status = Name(target, Role::kCase, header); !status) return status;
    }
    return {};
  }

  Status Place(uint32_t block) {
    if (cfg_.MergeOp(block) != Op::OpNop) OpenConstructsOf(block);
    if (ConstructOf(block).depth > kMaxDepth) {
      return cfg_.Violation(block, "constructs nest more than ", kMaxDepth, " deep");
    }
    const std::span<const uint32_t> targets = cfg_.successors()[block];
    if (targets.empty() && ConstructOf(block).in_continue) {
      return cfg_.Violation(block, "its ", spirv::OpcodeName(cfg_.Terminator(block).op()),
                            " lies in a continue construct");
    }
    if (IsSwitch(block)) return {};
    if (targets.size() == 2 && cfg_.MergeOp(block) != Op::OpSelectionMerge && !IsExit(targets[0]) &&
        !IsExit(targets[1])) {
      return cfg_.Violation(block,
                            "its conditional branch has no OpSelectionMerge, and neither target is a "
                            "merge block or continue target");
    }
    for (const uint32_t target : targets) {
      Status status = IsBackEdge(block, target) ? FollowBackEdge(block, target) : FollowEdge(block, target);
      if (!status) return status;
    }
    return {};
  }

  bool IsExit(uint32_t block) const {
    return blocks_[block].role == Role::kMerge || blocks_[block].role == Role::kContinue;
  }

  void OpenConstructsOf(uint32_t header) {
    const uint32_t outer = nest_.construct_of[header];
    nest_.construct_of[cfg_.MergeBlock(header)] = outer;
    const Kind kind = IsLoopHeader(header) ? Kind::kLoop
                      : IsSwitch(header)   ? Kind::kSwitch
                                           : Kind::kSelection;
    const uint32_t inner = Open(kind, header, header, outer);
    if (kind == Kind::kLoop) Open(Kind::kContinue, header, cfg_.ContinueTarget(header), inner);
    if (kind != Kind::kSwitch) return;
    for (const uint32_t target : cfg_.successors()[header]) {
      if (target != cfg_.MergeBlock(header)) Open(Kind::kCase, header, target, inner);
    }
  }

  uint32_t Open(Kind kind, uint32_t header, uint32_t entry, uint32_t parent) {
    const auto index = static_cast<uint32_t>(nest_.constructs.size());
    Construct construct = nest_.constructs[parent];
    construct.kind = kind;
    construct.header = header;
    construct.entry = entry;
    construct.parent = parent;
    if (kind != Kind::kCase && kind != Kind::kContinue) ++construct.depth;
    if (kind == Kind::kSwitch) construct.breakable_switch = header;
    if (kind == Kind::kLoop || kind == Kind::kContinue) {
      construct.innermost_loop = index;
      construct.breakable_switch = kNone;
    }
    if (kind == Kind::kContinue) construct.in_continue = true;
    nest_.constructs.push_back(construct);
    return nest_.construct_of[entry] = index;
  }

  Status FollowBackEdge(uint32_t from, uint32_t header) {
    if (ConstructOf(from).kind != Kind::kContinue || ConstructOf(from).header != header) {
      return cfg_.Violation(from, "its back edge to ", cfg_.Name(header),
                            " does not end that loop's continue construct");
    }
    if (cfg_.ContinueTarget(header) == header && from != header) {
      return cfg_.Violation(header, "it is its own continue target, but the loop has more blocks");
    }
    for (const uint32_t target : cfg_.successors()[from]) {
      if (target != header && target != cfg_.MergeBlock(header)) {
        return cfg_.Violation(from, "a back-edge block may branch only to its loop's header and merge block");
      }
    }
    blocks_[header].latch = from;
    return {};
  }

  Status FollowEdge(uint32_t from, uint32_t to) {
    if (blocks_[to].role == Role::kPlain) return EnterPlainBlock(from, to);
    if (!MayLeave(from, to)) {
      return cfg_.Violation(from, "its branch to ", cfg_.Name(to), ", ", DescribeRole(to),
                            ", is not a structured exit");
    }
    return blocks_[to].role == Role::kCase ? FallThrough(ConstructOf(from).entry, to) : Status();
  }

  Status EnterPlainBlock(uint32_t from, uint32_t to) {
    uint32_t& construct = nest_.construct_of[to];
    if (construct != kNone && !IsLoopHeader(to)) {
      return cfg_.Violation(to,
                            "it has several predecessors but is no merge block, continue target, loop "
                            "header or case");
    }
    if (construct != kNone && construct != nest_.construct_of[from]) {
      return cfg_.Violation(to, "it is entered from different constructs");
    }
    construct = nest_.construct_of[from];
    return {};
  }

  // Whether `from` may branch to `to`, which a header has named.
  bool MayLeave(uint32_t from, uint32_t to) const {
    const Construct& inside = ConstructOf(from);
    const uint32_t header = blocks_[to].named_by;
    if (blocks_[to].role == Role::kCase) return inside.kind == Kind::kCase && inside.header == header;
    if (!IsLoopHeader(header)) return inside.header == header || inside.breakable_switch == header;
    if (inside.innermost_loop == kNone) return false;
    const Construct& loop = nest_.constructs[inside.innermost_loop];
    if (loop.header != header) return false;
    // Only the back-edge block may leave a continue construct.
    return loop.kind == Kind::kLoop || std::ranges::count(cfg_.successors()[from], header) != 0;
  }

  Status FallThrough(uint32_t from_case, uint32_t to_case) {
    if (falls_into_[from_case] == to_case) return {};
    if (falls_into_[from_case] != kNone) return cfg_.Violation(from_case, "this case falls into two others");
    if (blocks_[to_case].fallen_into) return cfg_.Violation(to_case, "two cases fall into this one");
    falls_into_[from_case] = to_case;
    blocks_[to_case].fallen_into = true;
    return {};
  }

  Status CheckWholeConstruct(uint32_t header) {
    if (IsLoopHeader(header) && blocks_[header].latch == kNone) {
      return cfg_.Violation(header, "it has an OpLoopMerge but no back edge");
    }
    return IsSwitch(header) ? CheckCaseOrder(cfg_, header, falls_into_) : Status();
  }

  const Cfg& cfg_;
  const Digraph graph_;
  DepthFirstSearch search_;
  std::vector<uint32_t> live_;  // The blocks that the structural graph reaches, in reverse postorder.
  std::vector<BlockFacts> blocks_;
  std::vector<uint32_t> falls_into_;
  Nest nest_;
};

}  // namespace

Result<Nest> FindConstructs(const Cfg& cfg) {
  if (Status status = CheckMergeInstructions(cfg); !status) return status.error();
  return NestBuilder(cfg).Run();
}

}  // namespace spvs::check
