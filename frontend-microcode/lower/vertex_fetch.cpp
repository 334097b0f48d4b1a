#include "lower/vertex_fetch.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "analyze/operands.h"
#include "hooks/hooks.h"
#include "lower/formats.h"

namespace spvs::xenos {
namespace {

// Where the wanted lanes of a format lie.
struct Layout {
  uint32_t count = 0;
  std::array<uint32_t, 4> words{};
  std::array<uint32_t, 4> first_bits{};
  std::array<uint32_t, 4> widths{};

  // A constant with `lane_bits(i)` in lane i.
  template <typename LaneBits>
  Expr Constant(Module& module, Scalar scalar, const LaneBits& lane_bits) const {
    std::array<uint32_t, 4> bits{};
    for (uint32_t i = 0; i < count; ++i) bits[i] = std::bit_cast<uint32_t>(lane_bits(i));
    return module.FromBits(scalar, std::span(bits).first(count));
  }
};

Layout LayoutOf(const VertexFormat& format, LaneMask mask) {
  Layout layout;
  for (uint32_t lane = 0, bit = 0; lane < 4; bit += format.widths[lane++]) {
    if (!Has(mask, lane)) continue;
    layout.words[layout.count] = bit / 32;
    layout.first_bits[layout.count] = bit % 32;
    layout.widths[layout.count++] = format.widths[lane];
  }
  return layout;
}

Expr ExtractFields(Expr words, const Layout& layout, bool is_signed) {
  if (layout.widths[0] == 32) return words;
  Module& module = *words.module;
  const Expr at_top = words << layout.Constant(module, Scalar::kUint, [&](uint32_t i) {
    return 32 - layout.first_bits[i] - layout.widths[i];
  });
  return Binary(is_signed ? Op::OpShiftRightArithmetic : Op::OpShiftRightLogical, at_top,
                layout.Constant(module, Scalar::kUint, [&](uint32_t i) { return 32 - layout.widths[i]; }));
}

Expr FromFixedPoint(Expr fields, const Layout& layout, const VertexFetch& fetch) {
  const Expr number = fetch.is_signed ? SignedToFloat(fields) : ToFloat(fields);
  if (fetch.is_integer) return number;
  const bool is_symmetric = fetch.is_signed && !fetch.without_zero;
  const Expr largest = layout.Constant(*fields.module, Scalar::kFloat, [&](uint32_t i) {
    return static_cast<float>((uint64_t{1} << (layout.widths[i] - is_symmetric)) - 1);
  });
  if (is_symmetric) return Glsl(spv::GlslStd450::FMax, number / largest, -1);
  return (fetch.is_signed ? number * 2 + 1 : number) / largest;
}

// `present` are the lanes that the format has. The others are 0.
Lanes RunHook(Context& context, const VertexFetchInfo& info, LaneMask present, const Lanes& lanes) {
  Fetch fetch{.fetch_constant = info.fetch_constant, .location = info.location};
  if (info.semantic) {
    fetch.usage = static_cast<uint32_t>(info.semantic->usage);
    fetch.usage_index = info.semantic->index;
  }
  const Lanes whole = Blend(present, lanes, Broadcast(ConstantLane(context.module, 0)));
  return Spread(context.hooks->RunAround(kAfterAttribute, fetch, Gather(context.module, whole)));
}

std::optional<uint32_t> SharedByteOrder(const Key& key, const Analysis& analysis) {
  std::optional<uint32_t> shared;
  if (analysis.survey.vertex_fetches.empty()) return shared;
  for (size_t index = 0; index < analysis.program.instructions.size(); ++index) {
    const auto* fetch = std::get_if<VertexFetch>(&analysis.program.instructions[index].operation);
    if (!fetch || fetch->is_mini) continue;
    // Reflection does not list such a fetch, so a normalised key would not have its order.
    if (analysis.survey.resource_of[index] == Survey::kOnlySetsAddress) return std::nullopt;
    const std::optional<uint32_t> order = key.VertexByteOrder(fetch->fetch_constant);
    if (!order || (shared && order != shared)) return std::nullopt;
    shared = order;
  }
  return shared;
}

}  // namespace

VertexFetchLowering::VertexFetchLowering(Context& context)
    : context_(context),
      shared_byte_order_(SharedByteOrder(context.key, context.analysis)),
      attributes_(context) {}

void VertexFetchLowering::Lower(const VertexFetch& fetch, uint32_t place, const Demand& demand) {
  if (demand.vector_effect || demand.scalar_effect) SetAddress(fetch, demand);
  const VertexFormat* format = FindVertexFormat(fetch.format);
  LaneMask wanted = ResultLanes(fetch, demand.vector_lanes);
  // A hook may make any lane out of any other.
  const bool is_hooked = wanted != 0 && context_.hooks->RunsAt(kAfterAttribute);
  if (is_hooked) wanted = kAllLanes;
  if (format) wanted &= FirstLanes(4 - static_cast<uint32_t>(std::ranges::count(format->widths, 0)));

  Lanes result;
  if (wanted != 0) {
    const VertexFetchInfo& info = context_.analysis.survey.vertex_fetches[place];
    const bool is_attribute = info.source != FetchSource::kGuestMemory;
    Expr value = is_attribute ? attributes_.Load(info) : LoadFormatted(fetch, *format, wanted);
    if (fetch.exponent != 0) value = value * std::ldexp(1.0, fetch.exponent);
    result = Blend(wanted, Spread(value, is_attribute ? kAllLanes : wanted));
    if (is_hooked) result = RunHook(context_, info, wanted, result);
  }
  context_.WriteFetched(fetch, demand.vector_lanes, result);
}

void VertexFetchLowering::SetAddress(const VertexFetch& fetch, const Demand& demand) {
  RegisterFile& registers = context_.registers;
  const Expr source = context_.Read(fetch.source, kLaneX);
  const Expr index = ToSigned(Floor(fetch.round_index ? source + 0.5 : source));
  if (demand.scalar_effect) registers.Set(kVertexIndex, index);
  if (!demand.vector_effect) return;
  registers.Set(kVertexOffset, index * fetch.stride);
  registers.Set(kVertexBase, context_.resources.FetchConstantWord(2 * fetch.fetch_constant));
  registers.Set(kVertexLimits, context_.resources.FetchConstantWord(2 * fetch.fetch_constant + 1));
}

// A mini fetch reads the buffer of whichever full fetch ran last, so its order is known only if theirs agree.
std::optional<uint32_t> VertexFetchLowering::KnownByteOrder(const VertexFetch& fetch) const {
  return fetch.is_mini ? shared_byte_order_ : context_.key.VertexByteOrder(fetch.fetch_constant);
}

// A word outside the vertex buffer, or outside the memory that is bound, is 0.
Expr VertexFetchLowering::LoadWord(int32_t offset, std::optional<uint32_t> byte_order) {
  RegisterFile& registers = context_.registers;
  Module& module = context_.module;
  const auto body = [&](const Module::Parameters& in) {
    const Expr limits = in[1];
    const Expr index = in[2] + in[3];
    const Expr address = (in[0] >> 2) + index;
    const Expr word = context_.resources.guest_memory.Load(address, index < Field(limits, 2, 24));
    return byte_order ? SwapBytes(word, *byte_order) : SwapBytes(word, limits & 3);
  };
  return module.Call(load_functions_[byte_order.value_or(4)], kUint,
                     {registers.Get(kVertexBase), registers.Get(kVertexLimits), registers.Get(kVertexOffset),
                      module.Literal(kUint, offset)},
                     body);
}

Expr VertexFetchLowering::LoadFormatted(const VertexFetch& fetch, const VertexFormat& format, LaneMask mask) {
  const Layout layout = LayoutOf(format, mask);
  const std::optional<uint32_t> byte_order = KnownByteOrder(fetch);
  std::array<Id, 4> ids{};
  for (uint32_t i = 0; i < layout.count; ++i) {
    const bool shares_word = i > 0 && layout.words[i] == layout.words[i - 1];
    ids[i] = shares_word ? ids[i - 1]
                         : LoadWord(fetch.offset + static_cast<int32_t>(layout.words[i]), byte_order).id;
  }
  Module& module = context_.module;
  const Expr words = layout.count == 1 ? Expr{&module, ids[0], kUint}
                                       : module.ComputeWithFirst(Op::OpCompositeConstruct,
                                                                 Uints(layout.count), ids, layout.count);
  const Expr fields = ExtractFields(words, layout, fetch.is_signed);
  if (!format.is_float) return FromFixedPoint(fields, layout, fetch);
  return layout.widths[0] == 32 ? FloatFromBits(fields) : UnpackHalves(fields);
}

}  // namespace spvs::xenos
