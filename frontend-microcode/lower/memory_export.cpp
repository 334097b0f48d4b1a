#include "lower/memory_export.h"

#include "lower/formats.h"

namespace spvs::xenos {
namespace {

enum Encoding : uint8_t { kFixedPoint, kHalves, kFloats };

// A format's layout is one word: four lane widths of six bits each, then its Encoding. 0 is no format.
constexpr std::array<uint32_t, 64> kLayouts = [] {
  std::array<uint32_t, 64> layouts{};
  const auto define = [&](std::initializer_list<int> formats, std::array<uint32_t, 4> widths,
                          Encoding encoding = kFixedPoint) {
    for (const int format : formats) {
      layouts[format] =
          widths[0] | widths[1] << 6 | widths[2] << 12 | widths[3] << 18 | uint32_t{encoding} << 24;
    }
  };
  define({2, 8, 9}, {8});
  define({3}, {5, 5, 5, 1});
  define({4}, {5, 6, 5});
  define({5}, {5, 5, 6});
  define({10}, {8, 8});
  define({15}, {4, 4, 4, 4});
  define({24}, {16});
  define({6, 14, 50}, {8, 8, 8, 8});
  define({7, 54}, {10, 10, 10, 2});
  define({16, 55}, {11, 11, 10});
  define({17, 56}, {10, 11, 11});
  define({25}, {16, 16});
  define({26}, {16, 16, 16, 16});
  define({30}, {16}, kHalves);
  define({31}, {16, 16}, kHalves);
  define({32}, {16, 16, 16, 16}, kHalves);
  define({36}, {32}, kFloats);
  define({37}, {32, 32}, kFloats);
  define({38}, {32, 32, 32, 32}, kFloats);
  return layouts;
}();

constexpr uint32_t kAddressTag = 1;      // The top 2 bits of eA.x.
constexpr uint32_t kIntegerTag = 0x096;  // The top 9 bits of the other lanes, as in the float 2^23.
constexpr uint32_t kIntegerMask = (1U << 23) - 1;

Expr LayoutOf(Expr format) {
  Module& module = *format.module;
  std::array<Id, kLayouts.size()> entries{};
  for (size_t i = 0; i < entries.size(); ++i) entries[i] = module.Index(kLayouts[i]);
  return module.LookUp(kUint, entries, format);
}

// The low `count` bits, for counts up to 32.
Expr LowBits(Expr count) {
  const Expr some = (count.module->Literal(count.type, 1) << (count & 31)) - 1;
  return Select(count >= 32, 0xFFFFFFFF, some);
}

Expr ToFixedPoint(Expr values, Expr widths, Expr stream) {
  const auto [is_signed, is_integer] = std::array{AnyBits(stream, 1U << 16), AnyBits(stream, 1U << 17)};
  const Expr highest = ToFloat(LowBits(widths) >> Field(stream, 16, 1));
  const Expr lowest = Select(is_signed, -(highest + OneIf(is_integer)), 0);
  const Expr numbers = Select(Unary(Op::OpIsNan, values, Scalar::kBool), 0, values);
  const Expr scaled = Select(is_integer, numbers, Clamp(numbers, -1, 1) * highest);
  const Expr clamped = Clamp(scaled, lowest, highest);
  return ToSigned(clamped + Select(clamped < 0, kVec4, -0.5, 0.5));
}

struct Packed {
  Expr words;
  Expr bit_count;
};

Packed Pack(Expr values, Expr stream) {
  Module& module = *values.module;
  const Expr layout = LayoutOf(Field(stream, 8, 6));
  const Expr widths = Fields(layout, {0, 6, 12, 18}, 63);
  const Expr encoding = layout >> 24;
  const Expr exchanged = Shuffle(values, {2, 1, 0, 3});
  values = Select(AnyBits(stream, 1U << 19), exchanged, values);

  const auto [fixed, halves, floats] =
      std::array{ToFixedPoint(values, widths, stream), PackHalves(values), BitsOf(values)};
  Expr fields = Select(Equal(encoding, kHalves), halves, fixed);
  fields = Select(Equal(encoding, kFloats), floats, fields);
  fields = fields & LowBits(widths);

  const Expr word_numbers = module.Literals(Scalar::kUint, {0, 1, 2, 3});
  Packed packed{module.Zero(Uints(4)), module.Zero(kUint)};
  for (uint32_t lane = 0; lane < 4; ++lane) {
    const Expr shifted = fields[lane] << (packed.bit_count & 31);
    packed.words = packed.words | Select(Equal(word_numbers, packed.bit_count >> 5), Uints(4), shifted, 0);
    packed.bit_count = packed.bit_count + widths[lane];
  }
  return packed;
}

}  // namespace

void MemoryExport::Flush() {
  Module& module = context_.module;
  RegisterFile& registers = context_.registers;
  const Expr no = module.Zero(kBool);
  for (uint32_t element = 0; element < kExportDataCount; ++element) {
    if (context_.analysis.survey.exported[kMemoryValues + element] == 0) continue;
    Expr is_pending = registers.Get(kMemoryPendingFlags + element);
    if (is_pending.id == no.id) continue;
    // A demoted pixel's stores have no effect, but one that is killed at the exit must be stopped here.
    if (context_.analysis.survey.kills && context_.analysis.kill_is_a_flag)
      is_pending = is_pending && !registers.Get(kKilled);
    if (context_.export_condition.id != 0) is_pending = is_pending && context_.export_condition;
    module.Call(element_function_,
                {Gather(module, registers.Read(kMemoryAddress, kAllLanes)),
                 Gather(module, registers.Read(kMemoryValues + element, kAllLanes)),
                 module.Literal(kUint, element), registers.IfReal(is_pending)},
                [&](const Module::Parameters& in) { StoreElement(BitsOf(in[0]), in[1], in[2], in[3]); });
    registers.Set(kMemoryPendingFlags + element, no);
  }
}

void MemoryExport::StoreElement(Expr address, Expr values, Expr element, Expr is_enabled) {
  Module& module = context_.module;
  const Expr tags = address >> module.Literals(Scalar::kUint, {30, 23, 23, 23});
  const Expr is_tagged = !Any(
      NotEqual(tags, module.Literals(Scalar::kUint, {kAddressTag, kIntegerTag, kIntegerTag, kIntegerTag})));
  const Expr index = (address[1] & kIntegerMask) + element;
  module.If(is_enabled && is_tagged && index < (address[3] & kIntegerMask), [&] {
    const Expr stream = address[2];
    const Packed packed = Pack(values, stream);
    const Expr first_byte = index * (packed.bit_count >> 3);
    const Expr shift = (first_byte & 3) << 3;
    const Expr mask = LowBits(packed.bit_count) << shift;

    // Orders 4 and 5 reverse each word, and then each 2 or 4 words of the stream.
    const Expr order = stream & 7;
    const Expr word_order = Select(order >= 4, 2, order);
    const Expr wide_reversal = Select(order >= 5, kUint, 3, 1);
    const Expr reversal = Select(order >= 4, wide_reversal, 0);
    const Expr words = SwapBytes(packed.words << shift, word_order);
    const Expr word_mask = SwapBytes(mask, word_order);
    const Expr base = address[0];
    const Expr first_word = first_byte >> 2;
    for (uint32_t word = 0; word < 4; ++word) {
      const auto [target, bits, changed] = std::array{((first_word + word) ^ reversal) + base, words[word],
                                                      Select(packed.bit_count > 32 * word, word_mask, 0)};
      context_.resources.guest_memory.Store(target, bits, changed);
    }
  });
}

}  // namespace spvs::xenos
