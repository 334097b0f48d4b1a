// The nodes are written in the plan's order, which lists each construct whole before its merge, as naga
// needs. The body of a block is one copy with a few operands patched.

#include "rewrite/writer.h"

#include <algorithm>
#include <utility>

#include "rewrite/loop_controls.h"

namespace spvs::rewrite {
namespace {

using spirv::Block;
using spirv::Instruction;
using spv::Op;

constexpr uint32_t kDebugFunctionDefinition = 101;

class Writer {
 public:
  Writer(const Context& context, const PhiTable& phis, const Edits& edits,
         const BooleanGuards& boolean_guards, const GuardOperands& guard_operands, spirv::WordBuffer& output)
      : context_(context),
        module_(context.module),
        source_(context.source),
        plan_(context.plan),
        globals_(context.globals),
        values_(context.values),
        phis_(phis),
        edits_(edits),
        boolean_guards_(boolean_guards),
        guard_operands_(guard_operands),
        output_(output),
        labels_(context.arena, plan_.node_count()),
        is_patched_(context.arena, source_.block_count()),
        cases_(context.arena) {}

  uint32_t Run() {
    for (const BlockId block : plan_.blocks()) labels_[plan_.NodeOf(block)] = source_[block].label;
    for (const NodeId node : plan_.added_nodes()) {
      const BlockId block(plan_[node].block);
      labels_[node] = block.valid() ? source_[block].label : globals_.NewId();
    }
    FindPatchedBlocks();
    Copy(source_.function().begin, source_[SourceFunction::kEntry].begin);
    for (const NodeId node : plan_.nodes()) WriteNode(node);
    Copy(source_.EndOf(BlockId(source_.block_count() - 1)), source_.function().end);
    return added_phis_;
  }

 private:
  Id LabelAt(EdgeId edge) const { return labels_[plan_.Target(edge)]; }

  void FindPatchedBlocks() {
    BlockId block = SourceFunction::kEntry;
    for (const Patch& patch : edits_.patches) {
      while (source_[block].end <= patch.offset) ++block;
      is_patched_[block] = true;
    }
  }

  // Copies words of the input, with their patches. Returns where they went.
  [[gnu::always_inline]] uint32_t* Copy(uint32_t begin, uint32_t end) {
    uint32_t* const words = output_.Extend(end - begin);
    std::copy_n(module_.words().data() + begin, end - begin, words);
    if (!has_patches_) return words;
    const Vector<Patch>& patches = edits_.patches;
    auto patch = std::ranges::lower_bound(patches, begin, {}, &Patch::offset);
    for (; patch != patches.end() && patch->offset < end; ++patch)
      words[patch->offset - begin] = patch->is_id ? values_.Resolve(patch->word) : patch->word;
    return words;
  }

  uint32_t* Copy(Instruction instruction) {
    return Copy(module_.OffsetOf(instruction), module_.OffsetOf(instruction) + instruction.size());
  }

  void WriteAdded(InstructionId added) {
    const Instruction instruction = edits_[added];
    uint32_t* const words = output_.Extend(instruction.size());
    std::ranges::copy(instruction, words);
    module_.ForEachIdOperand(instruction, [&](uint32_t word) { words[word] = values_.Resolve(words[word]); });
  }

  void WriteNode(NodeId node) {
    const BlockId block = plan_.IsOriginal(node) ? plan_.BlockOf(node) : BlockId();
    // An added entry takes instructions from the old one.
    has_patches_ = is_patched_[block.valid() ? block : SourceFunction::kEntry];
    if (block.valid() && source_.StartOf(block) != source_[block].begin)
      Copy(source_.StartOf(block), source_[block].begin);
    output_.Emit(Op::OpLabel, labels_[node]);
    if (node == PlanIndex::kEntry) {
      for (const InstructionId variable : edits_.variables) WriteAdded(variable);
      if (!block.valid()) WriteNewEntry();
    }
    if (!phis_.In(node).empty()) WritePhis(node, block);
    for (const InstructionId instruction : edits_.prologues[node]) WriteAdded(instruction);
    if (block.valid()) WriteBody(block);
    for (const InstructionId instruction : edits_.epilogues[node]) WriteAdded(instruction);
    WriteBranch(node);
  }

  // ---- Phis

  void WritePhis(NodeId node, BlockId block) {
    // The input's phis come first in the list, and line information among them pins the last.
    const Phi& last = phis_[phis_.LastIn(node)];
    if (last.origin == Phi::Origin::kRepair || last.pinned) {
      WriteAddedPhisFirst(node, block);
    } else {
      for (const PhiId phi : phis_.In(node)) WritePhi(phis_[phi]);
    }
    if (edits_.variables.empty()) return;
    for (const PhiId phi : phis_.In(node)) {
      if (phis_[phi].variable != 0) WriteLoad(phis_[phi]);
    }
  }

  // The input's phis keep the line information between them.
  void WriteAddedPhisFirst(NodeId node, BlockId block) {
    for (const PhiId phi : phis_.In(node)) {
      if (phis_[phi].origin != Phi::Origin::kInput) WritePhi(phis_[phi]);
    }
    auto next = phis_.In(node).begin();
    for (const Instruction instruction : module_.Between(source_[block].begin, source_[block].phis_end)) {
      if (instruction.op() == Op::OpPhi) {
        SPVS_ASSERT(phis_[*next].result == instruction[2]);
        WritePhi(phis_[*next]);
        ++next;
      } else if (instruction.op() != Op::OpLabel) {
        Copy(instruction);
      }
    }
  }

  void WritePhi(const Phi& phi) {
    if (!phi.is_written_as_phi()) return;
    const std::span incoming = plan_.Incoming(phi.node);
    const Id result = values_.Resolve(phi.result);
    added_phis_ += values_.IsNew(result);
    const uint32_t size = 3 + 2 * incoming.size();
    uint32_t* word = output_.Extend(size);
    *word++ = spirv::FirstWord(Op::OpPhi, size);
    *word++ = phi.type;
    *word++ = result;
    const Id* input = phis_.Inputs(phi.first_input, incoming.size()).data();
    for (const EdgeId edge : incoming) {
      *word++ = *input != kAnyValue ? values_.Resolve(*input) : globals_.Undefined(phi.type);
      *word++ = labels_[plan_.Source(edge)];
      ++input;
    }
  }

  void WriteLoad(const Phi& phi) {
    const Id result = values_.Resolve(phi.result);
    const Id stored_type = globals_.WithoutLayout(phi.type);
    const Id loaded = stored_type == phi.type ? result : globals_.NewId();
    output_.Emit(Op::OpLoad, stored_type, loaded, phi.variable);
    if (loaded != result) output_.Emit(Op::OpCopyLogical, phi.type, result, loaded);
  }

  // ---- Bodies

  bool BelongsInEntry(Instruction instruction) const {
    if (IsVariable(instruction.op())) return true;
    return module_.IsDebugExtInst(instruction) && instruction[4] == kDebugFunctionDefinition &&
           DefinitionOf(module_, instruction[3]).StringAt(2).starts_with("NonSemantic.Shader.DebugInfo.");
  }

  // The old entry block is in a loop, so what may run only once moves here, with its line.
  void WriteNewEntry() {
    const Block& entry = source_[SourceFunction::kEntry];
    uint32_t line = 0;
    for (const Instruction instruction : module_.Between(entry.phis_end, entry.terminator)) {
      if (instruction.op() == Op::OpLine || instruction.op() == Op::OpNoLine)
        line = module_.OffsetOf(instruction);
      if (!BelongsInEntry(instruction)) continue;
      if (line != 0) Copy(module_.At(std::exchange(line, 0)));
      Copy(instruction);
    }
  }

  void WriteBody(BlockId id) {
    const Block& block = source_[id];
    const bool was_entry = id == SourceFunction::kEntry && !plan_.IsOriginal(PlanIndex::kEntry);
    if (!block.misplaced_merge && !was_entry) {
      Copy(block.phis_end, block.merge != 0 ? block.merge : block.terminator);
      return;
    }
    for (const Instruction instruction : module_.Between(block.phis_end, block.terminator)) {
      const bool is_merge = instruction.op() == Op::OpSelectionMerge || instruction.op() == Op::OpLoopMerge;
      if (!is_merge && !(was_entry && BelongsInEntry(instruction))) Copy(instruction);
    }
  }

  // ---- Branches

  void WriteBranch(NodeId node) {
    const Id condition = plan_.IsGuard(node) ? WriteComparison(node) : 0;
    const bool is_selection = plan_[node].merge != kNone && !plan_.IsLoopHeader(node);
    if (plan_.IsLoopHeader(node)) WriteLoopMerge(node);
    if (is_selection) WriteSelectionMerge(node);
    const EdgeId first = plan_.FirstEdge(node);
    if (plan_.IsGuard(node)) {
      output_.Emit(Op::OpBranchConditional, condition, LabelAt(first), LabelAt(first + 1));
    } else if (plan_[node].edge_count == 1 && !is_selection) {
      output_.Emit(Op::OpBranch, LabelAt(first));
    } else if (plan_.IsOriginal(node)) {
      WriteTerminator(node);
    } else {
      SPVS_ASSERT(plan_[node].kind == NodeKind::kUnreachable);
      output_.Emit(Op::OpUnreachable);
    }
  }

  // Returns the guard's condition.
  Id WriteComparison(NodeId node) {
    const PlanNode& guard = plan_[node];
    Id operand = values_.Resolve(guard_operands_[node]);
    if (boolean_guards_[node].valid()) return operand;
    const auto emit = [&](Op op, Id type, uint32_t constant) {
      const Id right = globals_.UintConstant(constant);
      const Id result = globals_.NewId();
      output_.Emit(op, type, result, operand, right);
      return result;
    };
    if (guard.low == guard.high) return emit(Op::OpIEqual, globals_.Bool(), guard.low);
    if (guard.high == kNone) return emit(Op::OpUGreaterThanEqual, globals_.Bool(), guard.low);
    if (guard.low != 0) operand = emit(Op::OpISub, globals_.Uint(), guard.low);
    return emit(Op::OpULessThanEqual, globals_.Bool(), guard.high - guard.low);
  }

  // Returns the offset of the block's merge instruction if it has one of this kind, and otherwise 0.
  uint32_t DeclaredMerge(BlockId block, Op op) const {
    const uint32_t offset = block.valid() ? source_[block].merge : 0;
    return offset != 0 && module_.At(offset).op() == op ? offset : 0;
  }

  // The controls of a selection stay with it, wherever its merge is now.
  void WriteSelectionMerge(NodeId node) {
    const Id merge = labels_[NodeId(plan_[node].merge)];
    if (const uint32_t declared = DeclaredMerge(BlockId(plan_[node].block), Op::OpSelectionMerge)) {
      Copy(module_.At(declared))[1] = merge;
    } else {
      output_.Emit(Op::OpSelectionMerge, merge, spv::SelectionControlMask::MaskNone);
    }
  }

  void WriteLoopMerge(NodeId header) {
    const size_t start = output_.size();
    output_.Emit(Op::OpLoopMerge, labels_[NodeId(plan_[header].merge)],
                 labels_[NodeId(plan_[header].continue_target)]);
    const uint32_t declared = DeclaredMerge(BlockId(plan_[header].loop_entry), Op::OpLoopMerge);
    if (declared == 0) {
      *output_.Extend(1) = std::to_underlying(spv::LoopControlMask::MaskNone);
    } else if (const Instruction merge = module_.At(declared); IsDeclaredLoop(context_, header)) {
      output_.Append({merge.begin() + 3, merge.end()});
    } else {
      AppendLoopRequests(merge, output_);
    }
    output_[start] = spirv::FirstWord(Op::OpLoopMerge, output_.size() - start);
  }

  // An original node has one edge for each distinct successor, lowest first.
  NodeId TargetFor(NodeId node, uint32_t successor) const {
    const std::span edges(&plan_[plan_.FirstEdge(node)], plan_[node].edge_count);
    const auto found = std::ranges::lower_bound(edges, successor, {}, &PlanEdge::destination);
    SPVS_ASSERT(found != edges.end() && found->destination == successor);
    return NodeId(found->target);
  }

  void WriteTerminator(NodeId node) {
    const Block& block = source_[plan_.BlockOf(node)];
    const Instruction terminator = module_.At(block.terminator);
    const std::span successors = module_.targets(block);
    // The usual size is spelled out, so that the copy needs no call.
    uint32_t* const words =
        terminator.size() == 4 ? Copy(block.terminator, block.terminator + 4) : Copy(terminator);
    if (successors.empty()) return;
    if (terminator.op() == Op::OpBranchConditional) {
      words[2] = LabelAt(plan_.FirstEdge(node) + uint32_t{successors[0] > successors[1]});
      words[3] = LabelAt(plan_.FirstEdge(node) + uint32_t{successors[1] > successors[0]});
      return;
    }
    SPVS_ASSERT(terminator.op() == Op::OpSwitch, "only a branch with a choice heads a selection");
    RetargetSwitch(node, terminator, successors, words);
  }

  [[gnu::noinline]] void RetargetSwitch(NodeId node, Instruction terminator,
                                        std::span<const uint32_t> successors, uint32_t* words) {
    words[2] = labels_[TargetFor(node, successors[0])];
    // In the plan's order equal labels are adjacent, and a case comes right before the one it falls into.
    cases_.clear();
    for (uint32_t rank = 1; rank < successors.size(); ++rank)
      cases_.push_back({TargetFor(node, successors[rank]), rank - 1});
    std::ranges::sort(cases_);
    const uint32_t literal_words = module_.SwitchLiteralWords(terminator);
    uint32_t* word = words + 3;
    for (const auto [target, rank] : cases_) {
      word = std::copy_n(terminator.begin() + 3 + rank * (literal_words + 1), literal_words, word);
      *word++ = labels_[target];
    }
  }

  struct Case {
    NodeId target;
    uint32_t rank;  // This is its place in the input's switch.
    auto operator<=>(const Case&) const = default;
  };

  const Context& context_;
  const spirv::Module& module_;
  const SourceFunction source_;
  const PlanIndex plan_;
  Globals& globals_;
  const NewValues& values_;
  const PhiTable& phis_;
  const Edits& edits_;
  const BooleanGuards& boolean_guards_;
  const GuardOperands& guard_operands_;
  spirv::WordBuffer& output_;
  Table<NodeId, Id> labels_;
  Table<BlockId, bool> is_patched_;
  bool has_patches_ = false;  // Whether the node at hand may have any.
  Vector<Case> cases_;
  uint32_t added_phis_ = 0;
};

}  // namespace

uint32_t WriteFunction(const Context& context, const PhiTable& phis, const Edits& edits,
                       const BooleanGuards& boolean_guards, const GuardOperands& guard_operands,
                       spirv::WordBuffer& output) {
  return Writer(context, phis, edits, boolean_guards, guard_operands, output).Run();
}

}  // namespace spvs::rewrite
