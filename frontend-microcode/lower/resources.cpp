#include "lower/resources.h"

#include <algorithm>
#include <bit>

#include "analyze/draw_fields.h"
#include "analyze/float_constants.h"
#include "analyze/texture_class.h"
#include "base/assert.h"
#include "base/message.h"
#include "lower/buffers.h"
#include "spv_structurize/xenos_textures.h"

namespace spvs::xenos {
namespace {

using Storage = spv::StorageClass;

constexpr uint32_t kVectorBytes = 16;
// The length of each ConstantBuffer, in vectors of four words.
constexpr std::array<uint32_t, kConstantBufferCount> kBufferLengths{256, 256, 10, 48, 1, 128, 128};
constexpr uint32_t kFirstLoopWord = kBoolConstantCount / 32;
constexpr uint32_t kDrawBoolWord = kBoolConstantCount / 32;
constexpr std::array<const char*, kConstantBufferCount> kBufferNames{
    "kVertexFloats",  "kPixelFloats",       "kBoolsAndLoops",   "kFetchConstants",
    "kDrawConstants", "kVertexDescriptors", "kPixelDescriptors"};

uint32_t AddressCount(const Host& host) {
  uint32_t count = 1;
  for (const uint8_t slot : host.address_slots) {
    if (slot != kNoAddress) count = std::max(count, slot + 1U);
  }
  return count;
}

}  // namespace

Resources::Resources(Module& module, const Analysis& analysis, const Host& host)
    : guest_memory(module, host, analysis.survey.exports_memory),
      module_(module),
      analysis_(analysis),
      host_(host) {
  if (host.packs_float_constants) PackFloats();
}

void Resources::PackFloats() {
  const NamedFloats named(analysis_.program);
  if (named.are_indexed) return;
  packed_floats_.reserve(named.indices.count());
  for (uint32_t index = 0; index < kFloatConstantCount; ++index) {
    if (named.indices[index] && !analysis_.known->Float(index)) packed_floats_.push_back(index);
  }
}

ConstantBuffer Resources::FloatBuffer() const {
  return analysis_.program.stage == Stage::kVertex ? kVertexFloats : kPixelFloats;
}

Id Resources::BufferType(ConstantBuffer buffer) {
  if (buffer_types_[buffer] != 0) return buffer_types_[buffer];
  uint32_t length =
      buffer == kDrawConstants ? DrawBufferSize(host_.draw) / kVectorBytes : kBufferLengths[buffer];
  if (buffer == kFetchConstants && host_.prepares_textures)
    length += kTextureCount * sizeof(PreparedTexture) / kVectorBytes;
  if (buffer == FloatBuffer() && !packed_floats_.empty())
    length = static_cast<uint32_t>(packed_floats_.size());
  const Id array = module_.DistinctType(
      Op::OpTypeArray, {module_.TypeId(buffer <= kPixelFloats ? kVec4 : Uints(4)), module_.Index(length)});
  module_.Decorate(array, spv::Decoration::ArrayStride, kVectorBytes);
  return buffer_types_[buffer] =
             BlockType(module_, array, 0, host_.constant_source == ConstantSource::kBufferAddresses);
}

// Addresses are pairs of words, which spares the device 64-bit integers.
Id Resources::BufferFromAddress(ConstantBuffer buffer) {
  if (addresses_ == 0) {
    module_.Capability(spv::Capability::PhysicalStorageBufferAddresses);
    module_.ExtensionBefore(0x10500, "SPV_KHR_physical_storage_buffer");
    module_.Emit(spirv::Section::kMemoryModel, Op::OpMemoryModel,
                 spv::AddressingModel::PhysicalStorageBuffer64, spv::MemoryModel::GLSL450);
    const Id array =
        module_.DistinctType(Op::OpTypeArray, {module_.TypeId(Uints(2)), module_.Index(AddressCount(host_))});
    module_.Decorate(array, spv::Decoration::ArrayStride, sizeof(uint64_t));
    addresses_ =
        module_.Declare(Storage::PushConstant, BlockType(module_, array, host_.push_constant_offset, false));
    module_.Note(addresses_, Named::kAddresses);
  }
  const uint32_t slot = host_.address_slots[buffer];
  if (slot == kNoAddress) {
    status = MakeError(ErrorCode::kUnsupported, "the shader reads the buffer ", kBufferNames[buffer],
                       ", and the host has no address slot for it");
  }
  const Expr address = module_.Load(Uints(2), module_.Chain(Storage::PushConstant, Uints(2), addresses_,
                                                            {module_.Index(0), module_.Index(slot)}));
  return module_.Value(Op::OpBitcast, module_.Pointer(Storage::PhysicalStorageBuffer, BufferType(buffer)),
                       {address.id});
}

Expr Resources::LoadFromBuffer(ConstantBuffer buffer, Shape type, spirv::WordList indices) {
  if (host_.constant_source == ConstantSource::kBufferAddresses) {
    const Id pointer =
        module_.Chain(Storage::PhysicalStorageBuffer, type, BufferFromAddress(buffer), indices);
    return module_.Compute(Op::OpLoad, type, pointer, spv::MemoryAccessMask::Aligned, 4 * type.width);
  }
  if (buffers_[buffer] == 0) {
    buffers_[buffer] = module_.Bind(Storage::Uniform, BufferType(buffer), host_.constant_buffers[buffer]);
    module_.Note(buffers_[buffer], Named::kConstantBuffer, buffer);
  }
  return module_.Load(type, module_.Chain(Storage::Uniform, type, buffers_[buffer], indices));
}

Expr Resources::Word(ConstantBuffer buffer, uint32_t word) {
  return LoadFromBuffer(buffer, kUint, {module_.Index(0), module_.Index(word / 4), module_.Index(word % 4)});
}

Expr Resources::Vector(ConstantBuffer buffer, Expr index) {
  return LoadFromBuffer(buffer, Uints(4), {module_.Index(0), index.id});
}

Expr Resources::DrawWord(DrawField field, uint32_t first) {
  SPVS_ASSERT(field.offset != DrawField::kAbsent);
  return Word(kDrawConstants, field.offset / 4U + first);
}

Expr Resources::DrawFloats(DrawField field, uint32_t width, uint32_t first) {
  if (width == 1) return FloatFromBits(DrawWord(field, first));
  std::array<Id, 4> words{};
  for (uint32_t lane = 0; lane < width; ++lane) words[lane] = DrawWord(field, first + lane).id;
  return FloatFromBits(module_.ComputeWithFirst(Op::OpCompositeConstruct, Uints(width), words, width));
}

Resources::BoolPlace Resources::PlaceOfBool(uint32_t index) const {
  if (host_.draw.bools && index % 128 < 16) return {kDrawBoolWord, index / 128 * 16 + index % 128};
  return {index / 32, index % 32};
}

void Resources::PrepareBool(uint32_t index) {
  if (host_.bool_source == BoolSource::kSpecializationConstants) {
    specialized_bools_.resize(kBoolConstantCount);
    Id& id = specialized_bools_[index];
    if (id != 0) return;
    const Id type = module_.TypeId(kBool);
    id = module_.Note(module_.NewId(), Named::kBoolConstant, index);
    module_.Emit(spirv::Section::kGlobals, Op::OpSpecConstantFalse, type, id);
    return module_.Decorate(id, spv::Decoration::SpecId, host_.first_bool_id + index);
  }
  const uint32_t word = PlaceOfBool(index).word;
  if (bool_words_[word].id != 0) return;
  bool_words_[word] = word == kDrawBoolWord ? DrawWord(host_.draw.bools) : Word(kBoolsAndLoops, word);
}

Expr Resources::BoolConstant(uint32_t index) {
  if (!specialized_bools_.empty()) return {&module_, specialized_bools_[index], kBool};
  const BoolPlace place = PlaceOfBool(index);
  const Expr value = AnyBits(bool_words_[place.word], 1U << place.bit);
  module_.Note(value.id, Named::kBoolConstant, index);
  return value;
}

Expr Resources::LoopConstant(uint32_t index) {
  const std::optional<uint32_t> known = analysis_.known->Loop(index);
  if (known) return module_.Literal(kUint, *known & 0xFFFFFF);
  const Expr word = Word(kBoolsAndLoops, kFirstLoopWord + index);
  module_.Note(word.id, Named::kLoopConstant, index);
  return word;
}

Lanes Resources::FloatConstant(uint32_t index) {
  if (const FloatLiteral* literal = analysis_.known->Float(index)) {
    Lanes lanes;
    for (uint32_t i = 0; i < 4; ++i) {
      const Expr number = module_.FromBits(Scalar::kFloat, std::span(literal->bits).subspan(i, 1));
      lanes[i] = Lane::Constant(number.id).Within(ValueRange::Of(std::bit_cast<float>(literal->bits[i])));
    }
    return lanes;
  }
  LoadedFloat& loaded = floats_[index];
  if (loaded.block != block_) {
    const auto rank = std::ranges::lower_bound(packed_floats_, index) - packed_floats_.begin();
    const uint32_t place = packed_floats_.empty() ? index : static_cast<uint32_t>(rank);
    loaded = {block_, LoadFromBuffer(FloatBuffer(), kVec4, {module_.Index(0), module_.Index(place)}).id};
    module_.Note(loaded.id, Named::kFloatConstant, index);
  }
  return Spread({&module_, loaded.id, kVec4});
}

// The host's buffer does not hold the literals, so each run of them becomes a table.
Expr Resources::OverlayLiterals(Expr index, Expr value, uint32_t first, uint32_t end) {
  std::array<Id, kFloatConstantCount> entries{};
  for (uint32_t i = first; i < end; ++i)
    entries[i - first] = module_.FromBits(Scalar::kFloat, analysis_.known->Float(i)->bits).id;
  const Expr offset = index - first;
  const Expr is_literal = offset < end - first;
  const Expr entry =
      module_.LookUp(kVec4, std::span(entries).first(end - first), Select(is_literal, offset, 0));
  return Select(is_literal, entry, value);
}

Lanes Resources::IndexedFloatConstant(Expr index) {
  return Spread(module_.Call(indexed_float_function_, kVec4, {index}, [&](const Module::Parameters& in) {
    const Expr loaded =
        LoadFromBuffer(FloatBuffer(), kVec4, {module_.Index(0), (in[0] & (kFloatConstantCount - 1)).id});
    Expr value = Select(in[0] < kFloatConstantCount, loaded, 0);
    for (uint32_t first = 0, end = 0; first < kFloatConstantCount; first = ++end) {
      while (end < kFloatConstantCount && analysis_.known->Float(end)) ++end;
      if (end > first) value = OverlayLiterals(in[0], value, first, end);
    }
    return value;
  }));
}

}  // namespace spvs::xenos
