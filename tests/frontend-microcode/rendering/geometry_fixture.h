// What the tests of the vertex stage and of tessellation share.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <vector>

#include "frontend-microcode/rendering/fixture.h"

namespace spvs::test {

class GeometryTest : public RenderingTest {
 protected:
  static constexpr const char* kShowFirstInterpolator = "exece; mov oC0, r0";

  // Gives the field a place after all others if this test has not yet, and sets it.
  void SetWords(xenos::DrawField& field, const std::vector<uint32_t>& words) {
    if (!field || field.offset < kFirstOffset) {
      field = {next_offset_};
      next_offset_ += static_cast<uint16_t>(4 * words.size());
    }
    std::ranges::copy(words, state_.draw_words.begin() + field.offset / 4);
  }
  void SetFloats(xenos::DrawField& field, std::initializer_list<float> floats) {
    std::vector<uint32_t> words;
    words.reserve(floats.size());
    for (const float value : floats) words.push_back(std::bit_cast<uint32_t>(value));
    SetWords(field, words);
  }
  // Every other bit of the word says the opposite.
  void SetFlag(xenos::DrawField& field, bool value) {
    SetWords(field, {value ? 1U << 5 : ~(1U << 5)});
    field.bit = 5;
  }

  void UseIndices(const std::vector<uint32_t>& indices) {
    call_ = {.vertex_count = static_cast<uint32_t>(indices.size()), .indices = indices};
  }

  // After this, `mad eA, index, c200, c201` names one of `count` elements of four floats, all -1 so far.
  void AddExportStream(uint32_t count) {
    constexpr uint32_t kMark = 0x096 << 23;
    constexpr uint32_t kFourFloats = 38 << 8 | 7 << 16;
    stream_ = static_cast<uint32_t>(state_.memory.size());
    state_.memory.resize(stream_ + 4 * count, std::bit_cast<uint32_t>(-1.0F));
    state_.vertex_floats[200] = {0, 1, 0, 0};
    state_.vertex_floats[201] =
        std::bit_cast<Vec4>(std::array{1U << 30 | stream_, kMark, kMark | kFourFloats, kMark | count});
  }
  // The elements that the last draw wrote.
  std::vector<Vec4> Exported() const {
    std::vector<Vec4> elements;
    for (size_t word = stream_; word < memory_after_.size(); word += 4) {
      Vec4 element;
      for (size_t i = 0; i < 4; ++i) element[i] = std::bit_cast<float>(memory_after_[word + i]);
      if (element != Vec4{-1, -1, -1, -1}) elements.push_back(element);
    }
    return elements;
  }

 private:
  static constexpr uint16_t kFirstOffset = 16;

  uint16_t next_offset_ = kFirstOffset;
  uint32_t stream_ = 0;
};

}  // namespace spvs::test
