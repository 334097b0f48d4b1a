#include "rewrite/dead_ids.h"

#include <algorithm>

namespace spvs::rewrite {

using spirv::Instruction;
using spv::Op;

void RemoveDeadIds(const Context& context) {
  const SourceFunction& source = context.source;
  const PlanIndex& plan = context.plan;
  Table<BlockId, bool> keeps_label;
  for (const BlockId block : source.blocks()) {
    if (plan.NodeOf(block).valid()) continue;
    if (keeps_label.empty()) {
      // An added node may take the label of a dead merge block or continue target.
      keeps_label = {context.arena, source.block_count()};
      for (const NodeId node : plan.nodes()) {
        if (plan[node].block != kNone) keeps_label[BlockId(plan[node].block)] = true;
      }
    }
    if (!keeps_label[block]) context.globals.Remove(source[block].label);
    for (const Instruction instruction :
         context.module.Between(source.StartOf(block), source[block].terminator)) {
      // A value's id is word 2, also for the opcodes that the grammar lacks.
      const Id id = instruction.size() > 2 ? instruction[2] : 0;
      if (context.module.DefinitionOf(id).offset == context.module.OffsetOf(instruction))
        context.globals.Remove(id);
    }
  }
}

void ForgetLaterLabels(const Context& context, Edits& edits) {
  if (!context.globals.may_name_labels()) return;
  const SourceFunction& source = context.source;
  const PlanIndex& plan = context.plan;
  Table<BlockId, bool> is_later(context.arena, source.block_count());
  for (const NodeId node : plan.nodes().Reversed()) {
    const BlockId block(plan[node].block);
    if (!block.valid()) continue;
    const uint32_t end = plan.IsOriginal(node) ? source[block].terminator : source[block].begin;
    for (const Instruction note : context.module.Between(source[block].begin, end)) {
      if (note.op() != Op::OpExtInst || !context.module.IsDebugExtInst(note)) continue;
      context.module.ForEachIdOperand(note, [&](uint32_t word) {
        const BlockId named = source.BlockLabelled(note[word]);
        if (!named.valid() || !is_later[named]) return;
        edits.patches.push_back(
            {context.module.OffsetOf(note) + word, context.globals.Undefined(context.globals.Uint())});
      });
    }
    is_later[block] = true;
  }
  std::ranges::sort(edits.patches, {}, &Patch::offset);
}

void DefineDanglingIds(const spirv::Module& module, spirv::Words functions, Globals& globals) {
  if (!globals.has_removed()) return;
  const auto define_operands = [&](Instruction instruction) {
    module.ForEachIdOperand(instruction, [&](uint32_t word) {
      if (globals.IsRemoved(instruction[word])) globals.DefineAsUndefined(instruction[word]);
    });
  };
  for (const Instruction instruction : module.globals()) {
    // Names and decorations go with their ids.
    if (spirv::IsExtInst(instruction.op())) define_operands(instruction);
  }
  for (const Instruction instruction :
       spirv::InstructionRange(functions.data(), functions.data() + functions.size())) {
    // The width of a switch's literals is not known once its selector is a new value.
    if (instruction.op() != Op::OpSwitch) define_operands(instruction);
  }
}

}  // namespace spvs::rewrite
