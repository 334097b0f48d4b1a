// Writes a rewritten function. The body of a block is one copy with a few operands patched.

#include <algorithm>
#include <utility>

#include "rewrite/rewrite.h"

namespace spvs::rewrite {
namespace {

using spirv::Block;
using spirv::Instruction;
using spv::Op;

constexpr Op kOpUntypedVariableKHR{4418};  // Older headers lack it.
constexpr uint32_t kDebugFunctionDefinition = 101;

class Writer {
 public:
  Writer(Rewrite& rewrite, spirv::WordBuffer& output)
      : rewrite_(rewrite),
        module_(rewrite.module),
        globals_(rewrite.globals),
        nodes_(rewrite.plan.nodes),
        output_(output),
        labels_(rewrite.arena.Array<Id>(nodes_.size())),
        cases_(rewrite.arena) {}

  uint32_t Run() {
    const std::span order = OrderNodes(rewrite_);
    for (const uint32_t node : order) {
      labels_[node] =
          nodes_[node].block != kNone ? rewrite_.blocks[nodes_[node].block].label : globals_.NewId();
    }
    RemoveDeadIds();
    Copy(rewrite_.function.begin, rewrite_.blocks.front().begin);
    for (const uint32_t node : order) WriteNode(node);
    Copy(TerminatorEnd(rewrite_.blocks.back()), rewrite_.function.end);
    return added_phis_;
  }

 private:
  uint32_t TerminatorEnd(const Block& block) const {
    return block.terminator + module_.At(block.terminator).size();
  }

  void RemoveDeadIds() {
    if (std::ranges::find(rewrite_.node_of, kNone) == rewrite_.node_of.end()) return;
    const std::span keeps_label = rewrite_.arena.Array<bool>(rewrite_.blocks.size());
    for (const PlanNode& node : nodes_) {
      if (node.block != kNone) keeps_label[node.block] = true;
    }
    for (uint32_t index = 0; index < rewrite_.blocks.size(); ++index) {
      if (rewrite_.node_of[index] != kNone) continue;
      const Block& block = rewrite_.blocks[index];
      for (const Instruction instruction : module_.Between(block.begin, block.terminator)) {
        // Word 2 serves for the opcodes that the grammar lacks, too.
        const Id id = instruction.size() > 2 ? instruction[2] : 0;
        if (module_.DefinitionOf(id).offset == module_.OffsetOf(instruction)) globals_.Remove(id);
      }
      if (!keeps_label[index]) globals_.Remove(block.label);
    }
  }

  uint32_t* Copy(uint32_t begin, uint32_t end) {
    uint32_t* const words = output_.Extend(end - begin);
    std::copy_n(module_.words().data() + begin, end - begin, words);
    const auto& patches = rewrite_.patches;
    if (patches.empty()) return words;
    auto patch = std::ranges::lower_bound(patches, begin, {}, &Patch::offset);
    for (; patch != patches.end() && patch->offset < end; ++patch)
      words[patch->offset - begin] = rewrite_.Resolve(patch->value);
    return words;
  }

  uint32_t* Copy(Instruction instruction) {
    return Copy(module_.OffsetOf(instruction), module_.OffsetOf(instruction) + instruction.size());
  }

  void WriteAdded(AddedInstruction offset) {
    const Instruction instruction(rewrite_.added_words.data() + offset);
    uint32_t* const words = output_.Extend(instruction.size());
    std::ranges::copy(instruction, words);
    instruction.ForEachIdOperand([&](uint32_t word) { words[word] = rewrite_.Resolve(words[word]); });
  }

  void WriteNode(uint32_t index) {
    const PlanNode& node = nodes_[index];
    const Block* const block = rewrite_.IsOriginal(index) ? &rewrite_.blocks[node.block] : nullptr;
    // Line information between two blocks belongs to the second.
    if (block && node.block != 0 && TerminatorEnd(block[-1]) != block->begin)
      Copy(TerminatorEnd(block[-1]), block->begin);
    output_.Emit(Op::OpLabel, labels_[index]);
    if (index == 0) {
      for (const AddedInstruction variable : rewrite_.variables) WriteAdded(variable);
      if (!block) WriteNewEntry();
    }
    if (!rewrite_.phis_in[index].empty()) WritePhis(index, block);
    for (const AddedInstruction instruction : rewrite_.prologues[index]) WriteAdded(instruction);
    if (block) WriteBody(*block);
    for (const AddedInstruction instruction : rewrite_.epilogues[index]) WriteAdded(instruction);

    const Id condition = node.kind == NodeKind::kTest ? WriteComparison(index) : 0;
    if (node.merge != kNone) WriteMerge(node);
    const std::span edges = rewrite_.EdgesOf(index);
    if (condition != 0) {
      output_.Emit(Op::OpBranchConditional, condition, labels_[edges[0].target], labels_[edges[1].target]);
    } else if (edges.size() == 1 && (node.merge == kNone || node.continue_target != kNone)) {
      output_.Emit(Op::OpBranch, labels_[edges[0].target]);
    } else if (block) {
      WriteTerminator(*block, edges);
    } else {
      output_.Emit(Op::OpUnreachable);
    }
  }

  // ---- Phis

  void WritePhis(uint32_t node, const Block* block) {
    bool has_loads = false;
    for (const uint32_t index : rewrite_.phis_in[node]) {
      const Phi& phi = rewrite_.phis[index];
      has_loads |= phi.variable != 0;
      if (phi.origin != Phi::Origin::kInput) WritePhi(phi);
    }
    if (block) {
      auto next = rewrite_.phis_in[node].begin();
      for (const Instruction instruction : module_.Between(block->begin, block->phis_end)) {
        if (instruction.op() == Op::OpPhi) {
          WritePhi(rewrite_.phis[*next]);
          ++next;
        } else if (instruction.op() != Op::OpLabel) {
          Copy(instruction);
        }
      }
    }
    if (!has_loads) return;
    for (const uint32_t index : rewrite_.phis_in[node]) {
      const Phi& phi = rewrite_.phis[index];
      if (phi.variable != 0) output_.Emit(Op::OpLoad, phi.type, rewrite_.Resolve(phi.result), phi.variable);
    }
  }

  void WritePhi(const Phi& phi) {
    if (phi.dropped || phi.variable != 0) return;
    const std::span incoming = rewrite_.incoming[phi.node];
    const Id result = rewrite_.Resolve(phi.result);
    added_phis_ += result >= rewrite_.first_new_id;
    const uint32_t size = 3 + 2 * incoming.size();
    uint32_t* word = output_.Extend(size);
    *word++ = spirv::FirstWord(Op::OpPhi, size);
    *word++ = phi.type;
    *word++ = result;
    const Id* input = rewrite_.phi_inputs.data() + phi.first_input;
    for (const uint32_t edge : incoming) {
      *word++ = *input != 0 ? rewrite_.Resolve(*input) : globals_.Filler(phi.type);
      *word++ = labels_[rewrite_.source_of[edge]];
      ++input;
    }
  }

  // ---- Bodies

  bool BelongsInEntry(Instruction instruction) const {
    if (instruction.op() == Op::OpVariable || instruction.op() == kOpUntypedVariableKHR) return true;
    if (!module_.IsDebugExtInst(instruction) || instruction[4] != kDebugFunctionDefinition) return false;
    const Instruction set = module_.At(module_.DefinitionOf(instruction[3]).offset);
    return set.StringAt(2).starts_with("NonSemantic.Shader.DebugInfo.");
  }

  // The old entry block is in a loop, and what may run only once moves here, with its line.
  void WriteNewEntry() {
    const Block& entry = rewrite_.blocks.front();
    uint32_t line = 0;
    for (const Instruction instruction : module_.Between(entry.phis_end, entry.terminator)) {
      if (instruction.op() == Op::OpLine || instruction.op() == Op::OpNoLine)
        line = module_.OffsetOf(instruction);
      if (!BelongsInEntry(instruction)) continue;
      if (line != 0) Copy(module_.At(std::exchange(line, 0)));
      Copy(instruction);
    }
  }

  void WriteBody(const Block& block) {
    const bool was_entry = &block == rewrite_.blocks.data() && !rewrite_.IsOriginal(0);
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

  Id WriteComparison(uint32_t index) {
    const PlanNode& test = nodes_[index];
    Id operand = rewrite_.Resolve(rewrite_.test_operands[index]);
    if (rewrite_.BooleanTestOf(index)) return operand;
    const auto emit = [&](Op op, Id type, uint32_t constant) {
      const Id right = globals_.UintConstant(constant);
      const Id result = globals_.NewId();
      output_.Emit(op, type, result, operand, right);
      return result;
    };
    if (test.low == test.high) return emit(Op::OpIEqual, globals_.Bool(), test.low);
    if (test.high == kNone) return emit(Op::OpUGreaterThanEqual, globals_.Bool(), test.low);
    if (test.low != 0) operand = emit(Op::OpISub, globals_.Uint(), test.low);
    return emit(Op::OpULessThanEqual, globals_.Bool(), test.high - test.low);
  }

  // The controls of a loop or a selection stay with it, wherever its merge is now.
  void WriteMerge(const PlanNode& node) {
    const bool is_loop = node.continue_target != kNone;
    const Op op = is_loop ? Op::OpLoopMerge : Op::OpSelectionMerge;
    const uint32_t owner = is_loop ? node.loop_entry : node.block;
    const uint32_t declared = owner != kNone ? rewrite_.blocks[owner].merge : 0;
    uint32_t* words = nullptr;
    if (declared != 0 && module_.At(declared).op() == op) {
      words = Copy(module_.At(declared));
    } else {
      words = output_.Extend(3 + is_loop);
      words[0] = spirv::FirstWord(op, 3 + is_loop);
      words[2 + is_loop] = 0;
    }
    words[1] = labels_[node.merge];
    if (is_loop) words[2] = labels_[node.continue_target];
  }

  static uint32_t TargetFor(uint32_t destination, std::span<const PlanEdge> edges) {
    return std::ranges::lower_bound(edges, destination, {}, &PlanEdge::destination)->target;
  }

  void WriteTerminator(const Block& block, std::span<const PlanEdge> edges) {
    const Instruction terminator = module_.At(block.terminator);
    const std::span targets = module_.targets(block);
    uint32_t* const words = Copy(terminator);
    if (targets.empty()) return;
    if (terminator.op() == Op::OpBranchConditional) {
      words[2] = labels_[edges[targets[0] > targets[1]].target];
      words[3] = labels_[edges[targets[1] > targets[0]].target];
      return;
    }
    words[2] = labels_[TargetFor(targets[0], edges)];
    // In the plan's order equal labels are adjacent, and a case comes right before the one it falls into.
    cases_.clear();
    for (uint32_t rank = 1; rank < targets.size(); ++rank)
      cases_.push_back({TargetFor(targets[rank], edges), rank - 1});
    std::ranges::sort(cases_);
    const uint32_t literal_words = module_.SwitchLiteralWords(terminator);
    uint32_t* word = words + 3;
    for (const auto& [target, rank] : cases_) {
      word = std::copy_n(terminator.begin() + 3 + rank * (literal_words + 1), literal_words, word);
      *word++ = labels_[target];
    }
  }

  Rewrite& rewrite_;
  const spirv::Module& module_;
  Globals& globals_;
  std::span<const PlanNode> nodes_;
  spirv::WordBuffer& output_;
  std::span<Id> labels_;
  Vector<std::pair<uint32_t, uint32_t>> cases_;  // The target node and the old place of each.
  uint32_t added_phis_ = 0;
};

}  // namespace

uint32_t WriteFunction(Rewrite& rewrite, spirv::WordBuffer& output) { return Writer(rewrite, output).Run(); }

}  // namespace spvs::rewrite
