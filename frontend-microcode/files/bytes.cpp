#include "files/bytes.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <charconv>

namespace spvs::xenos {

Bytes Bytes::Part(uint64_t at, uint64_t count) const {
  const auto first = static_cast<size_t>(std::min<uint64_t>(at, size()));
  Bytes part(data_.subspan(first, static_cast<size_t>(std::min<uint64_t>(count, size() - first))));
  part.file_offset_ = file_offset_ + first;
  return part;
}

std::vector<uint32_t> Bytes::Words(ByteOrder order) const {
  std::vector<uint32_t> words(size() / 4);
  for (size_t i = 0; i < words.size(); ++i) words[i] = Word(4 * i, order);
  return words;
}

std::string Bytes::Hex(uint64_t value) {
  char digits[16];
  return "0x" + std::string(digits, std::to_chars(digits, std::end(digits), value, 16).ptr);
}

uint64_t XeniaHash(std::span<const uint8_t> microcode) {
  return XXH3_64bits(microcode.data(), microcode.size());
}
uint64_t OldXeniaHash(std::span<const uint8_t> microcode) {
  return XXH64(microcode.data(), microcode.size(), 0);
}

}  // namespace spvs::xenos
