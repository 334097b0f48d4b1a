// Constants and guest memory, found wherever the Host says. Each is declared on first use.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "analyze/analysis.h"
#include "lower/expression.h"
#include "lower/guest_memory.h"
#include "lower/lanes.h"

namespace spvs::xenos {

class Resources {
 public:
  Resources(Module& module, const Analysis& analysis, const Host& host);

  // Constants are loaded once in a block.
  void BeginBlock() { ++block_; }

  Lanes FloatConstant(uint32_t index);
  // Zero if `index` is out of range.
  Lanes IndexedFloatConstant(Expr index);
  // Call this in the entry block for each bool that BoolConstant will be asked for.
  void PrepareBool(uint32_t index);
  Expr BoolConstant(uint32_t index);
  Expr LoopConstant(uint32_t index);
  Expr Word(ConstantBuffer buffer, uint32_t word);
  // Four words, from a buffer other than the floats'.
  Expr Vector(ConstantBuffer buffer, Expr index);
  Expr FetchConstantWord(uint32_t word) { return Word(kFetchConstants, word); }

  // Values of the draw, from a field that the host has placed. `first` counts words from the field's start.
  Expr DrawWord(DrawField field, uint32_t first = 0);
  Expr DrawFloats(DrawField field, uint32_t width, uint32_t first = 0);
  Expr DrawBits(DrawField field, uint32_t count) { return Field(DrawWord(field), field.bit, count); }
  Expr DrawFlag(DrawField field) { return AnyBits(DrawWord(field), 1U << field.bit); }

  GuestMemory guest_memory;
  Status status;  // An error if the shader needs a buffer that the host does not have.

 private:
  struct LoadedFloat {
    uint32_t block = 0;
    Id id = 0;
  };

  // Where a bool is kept. The word after those of kBoolsAndLoops is DrawLayout::bools.
  struct BoolPlace {
    uint32_t word;
    uint32_t bit;
  };

  void PackFloats();
  BoolPlace PlaceOfBool(uint32_t index) const;
  ConstantBuffer FloatBuffer() const;
  Id BufferType(ConstantBuffer buffer);
  Id BufferFromAddress(ConstantBuffer buffer);
  Expr LoadFromBuffer(ConstantBuffer buffer, Shape type, spirv::WordList indices);
  Expr OverlayLiterals(Expr index, Expr value, uint32_t first, uint32_t end);

  Module& module_;
  const Analysis& analysis_;
  const Host& host_;
  uint32_t block_ = 0;
  std::array<LoadedFloat, kFloatConstantCount> floats_;
  std::array<Id, kConstantBufferCount> buffer_types_{};
  std::array<Id, kConstantBufferCount> buffers_{};
  Id addresses_ = 0;
  Id indexed_float_function_ = 0;
  std::vector<uint32_t> packed_floats_;  // The constants in the float buffer, if it does not have them all.
  std::array<Expr, kBoolConstantCount / 32 + 1> bool_words_;
  std::vector<Id> specialized_bools_;
};

}  // namespace spvs::xenos
