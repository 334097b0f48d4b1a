#include "lower/guest_memory.h"

#include <array>
#include <bit>
#include <span>

#include "lower/buffers.h"

namespace spvs::xenos {
namespace {

constexpr auto kStorage = spv::StorageClass::StorageBuffer;
constexpr uint32_t kAddressBits = 27;
constexpr uint32_t kAddressMask = (1U << kAddressBits) - 1;

}  // namespace

Id GuestMemory::Variable() {
  if (variable_ != 0) return variable_;
  block_type_ = StorageBlockType(module_, kUint, !is_written_);
  const uint32_t count = host_.guest_memory_buffers;
  const Id type = count == 1 ? block_type_ : module_.Array(block_type_, count);
  return variable_ = module_.Note(module_.Bind(kStorage, type, host_.guest_memory), Named::kGuestMemory);
}

Id GuestMemory::Pointer(Id buffer, Expr offset) {
  return module_.Chain(kStorage, kUint, buffer, {module_.Index(0), offset.id});
}

// Runs `body(buffer, offset)` on the buffer that holds the address. A switch picks it, since not every device
// can index an array of buffers by a value.
template <typename Body>
void GuestMemory::InBufferOf(Expr address, const Body& body) {
  const Id variable = Variable();
  const uint32_t count = host_.guest_memory_buffers;
  if (count == 1) return body(variable, address & kAddressMask);

  const uint32_t number_bits = std::countr_zero(count);
  const Expr offset = address & (kAddressMask >> number_bits);
  const Expr number = Field(address, kAddressBits - number_bits, number_bits);
  const Id labels = module_.NewIds(count + 1);
  const std::array<uint32_t, 6> cases{1, labels + 1, 2, labels + 2, 3, labels + 3};
  module_.NoteBranch();
  module_.Code(Op::OpSwitch, number.id, labels, spirv::Words(cases).first(2 * size_t{count - 1}));
  const Id pointer_type = module_.Pointer(kStorage, block_type_);
  for (uint32_t i = 0; i < count; ++i) {
    module_.Label(labels + i);
    body(module_.Value(Op::OpAccessChain, pointer_type, {variable, module_.Index(i)}), offset);
    module_.Jump(labels + count);
  }
  module_.Label(labels + count);
}

Expr GuestMemory::LoadFrom(Id buffer, Expr offset, Expr is_wanted) {
  Expr is_inside = offset < Length(buffer);
  if (is_wanted.id != 0) is_inside = is_inside && is_wanted;
  return Select(is_inside, module_.Load(kUint, Pointer(buffer, Select(is_inside, offset, 0))), 0);
}

Expr GuestMemory::Load(Expr address, Expr is_wanted) {
  if (host_.guest_memory_buffers == 1) {
    const Id buffer = Variable();
    return LoadFrom(buffer, address & kAddressMask, is_wanted);
  }
  const Expr word = module_.Call(load_function_, kUint, {address}, [&](const Module::Parameters& in) {
    const Id result = module_.Local(kUint);
    InBufferOf(in[0], [&](Id buffer, Expr offset) { module_.Store(result, LoadFrom(buffer, offset, {})); });
    return module_.Load(kUint, result);
  });
  return is_wanted.id == 0 ? word : Select(is_wanted, word, 0);
}

// Small elements share a word with those of other invocations, so only their own bits are changed.
void GuestMemory::StoreTo(Id buffer, Expr offset, Expr bits, Expr mask) {
  module_.If(NotEqual(mask, 0) && offset < Length(buffer), [&] {
    const Expr is_whole = Equal(mask, 0xFFFFFFFF);
    module_.If(is_whole, [&] { module_.Store(Pointer(buffer, offset), bits); });
    module_.If(!is_whole, [&] {
      const Id pointer = Pointer(buffer, offset);
      const Id scope = module_.Index(static_cast<uint32_t>(spv::Scope::Device));
      const Id relaxed = module_.Index(0);
      module_.Compute(Op::OpAtomicAnd, kUint, pointer, scope, relaxed, Unary(Op::OpNot, mask).id);
      module_.Compute(Op::OpAtomicOr, kUint, pointer, scope, relaxed, bits.id);
    });
  });
}

void GuestMemory::Store(Expr address, Expr bits, Expr mask) {
  module_.Call(store_function_, {address, bits, mask}, [&](const Module::Parameters& in) {
    InBufferOf(in[0], [&](Id buffer, Expr offset) { StoreTo(buffer, offset, in[1], in[2]); });
  });
}

}  // namespace spvs::xenos
