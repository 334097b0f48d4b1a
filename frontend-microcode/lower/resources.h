// Constants, guest memory, textures and samplers, found wherever the Host says. Each is declared on first
// use.
#pragma once

#include <array>
#include <cstdint>

#include "analyze/analysis.h"
#include "lower/expression.h"
#include "lower/lanes.h"

namespace spvs::xenos {

class Resources {
 public:
  Resources(Module& module, const Analysis& analysis, const Host& host)
      : module_(module), analysis_(analysis), host_(host) {}

  // Constants are loaded once in a block.
  void BeginBlock() { ++block_; }

  Lanes FloatConstant(uint32_t index);
  // Zero if `index` is out of range.
  Lanes IndexedFloatConstant(Expr index);
  Expr BoolConstantWord(uint32_t word) { return Word(kBoolsAndLoops, word); }
  Expr LoopConstant(uint32_t index);
  Expr FetchConstantWord(uint32_t word) { return Word(kFetchConstants, word); }

  // Values of the draw, from a field that the host has placed. `first` counts words from the field's start.
  Expr DrawWord(DrawField field, uint32_t first = 0);
  Expr DrawFloats(DrawField field, uint32_t width, uint32_t first = 0);
  Expr DrawBits(DrawField field, uint32_t count) { return Field(DrawWord(field), field.bit, count); }
  Expr DrawFlag(DrawField field) { return AnyBits(DrawWord(field), 1U << field.bit); }

  Expr GuestMemoryWords();
  Id GuestWordPointer(Expr address);
  // The word at a word address, as it is stored. It is 0 outside the memory that is bound.
  Expr LoadGuestWord(Expr address);

  // Combines Survey::textures[texture] with Survey::samplers[sampler].
  Id SampledImage(uint32_t texture, uint32_t sampler);

 private:
  struct LoadedFloat {
    uint32_t block = 0;
    Id id = 0;
  };

  ConstantBuffer FloatBuffer() const;
  Id BufferType(ConstantBuffer buffer);
  Id BufferFromAddress(ConstantBuffer buffer);
  Expr LoadFromBuffer(ConstantBuffer buffer, Shape type, spirv::WordList indices);
  Expr Word(ConstantBuffer buffer, uint32_t word);
  Expr OverlayLiterals(Expr index, Expr value, uint32_t first, uint32_t end);
  Id BlockType(Id member, uint32_t offset, bool is_read_only);
  Id Bind(spv::StorageClass storage, Id type, Binding binding);
  Id GuestMemory();
  Id LoadDescriptor(uint32_t descriptor, Id type, uint32_t bindless_array);

  static constexpr uint32_t kSamplerArray = 4;  // After one for each ImageView.
  static constexpr size_t kMaxDescriptors = 32 * 4 * 2 + kMaxSamplers;

  Module& module_;
  const Analysis& analysis_;
  const Host& host_;
  uint32_t block_ = 0;
  std::array<LoadedFloat, kFloatConstantCount> floats_;
  std::array<Id, kConstantBufferCount> buffer_types_{};
  std::array<Id, kConstantBufferCount> buffers_{};
  Id addresses_ = 0;
  Id indexed_float_function_ = 0;
  Id guest_memory_ = 0;
  std::array<Id, kMaxDescriptors> descriptors_{};
  std::array<Id, kSamplerArray + 1> bindless_arrays_{};
};

}  // namespace spvs::xenos
