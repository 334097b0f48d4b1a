#include "lower/vertex_index.h"

#include "lower/formats.h"
#include "lower/interface.h"

namespace spvs::xenos {
namespace {

constexpr uint32_t kIndexMask = 0xFFFFFF;

Expr InHostOrder(Context& context, Expr word) {
  const DrawField order = context.host.draw.index_byte_order;
  return order ? SwapBytes(word, context.resources.DrawBits(order, 2)) : word;
}

}  // namespace

Expr HostVertexIndex(Module& module) { return LoadIntegerBuiltIn(module, spv::BuiltIn::VertexIndex); }

Expr IndexBufferEntry(Context& context) {
  const DrawLayout& draw = context.host.draw;
  Resources& resources = context.resources;
  Expr index = HostVertexIndex(context.module);
  if (draw.closing_index) index = Select(Equal(index, resources.DrawWord(draw.closing_index)), 0, index);
  if (draw.loads_index) {
    const Expr first_word = resources.DrawWord(draw.index_address) >> 2;
    index = context.module.ReplaceIf(resources.DrawFlag(draw.loads_index), index,
                                     [&] { return resources.guest_memory.Load(first_word + index); });
  }
  return InHostOrder(context, index);
}

Expr ExpandedIndexBufferEntry(Context& context, Expr position) {
  const DrawLayout& draw = context.host.draw;
  Resources& resources = context.resources;
  if (!draw.loads_expanded_index) return position;
  return context.module.ReplaceIf(resources.DrawFlag(draw.loads_expanded_index), position, [&] {
    const Expr is_32_bit = resources.DrawFlag(draw.index_is_32_bit);
    const Expr offset = position << Select(is_32_bit, kUint, 2, 1);
    const Expr address = resources.DrawWord(draw.index_address) + offset;
    const Expr word = resources.guest_memory.Load(address >> 2);
    const Expr half = word >> ((address & 2) << 3) & 0xFFFF;
    return InHostOrder(context, Select(is_32_bit, word, half));
  });
}

Expr ToGuestIndex(Context& context, Expr entry) {
  const DrawLayout& draw = context.host.draw;
  Resources& resources = context.resources;
  Expr index = draw.index_base ? entry + resources.DrawWord(draw.index_base) : entry;
  if (draw.index_range) {
    // UClamp is undefined if a game sets the minimum above the maximum.
    const Expr lowest = resources.DrawWord(draw.index_range);
    const Expr raised = Glsl(spv::GlslStd450::UMax, index & kIndexMask, lowest);
    index = Glsl(spv::GlslStd450::UMin, raised, resources.DrawWord(draw.index_range, 1));
  }
  return SignedToFloat(index);
}

Status CheckIndexFields(const DrawLayout& draw) {
  if ((draw.loads_index || draw.loads_expanded_index) && !draw.index_address)
    return NotPlaced("loading an index from guest memory", "index_address");
  if (draw.loads_expanded_index && !draw.index_is_32_bit)
    return NotPlaced("loading the index of an expanded vertex", "index_is_32_bit");
  return {};
}

}  // namespace spvs::xenos
