#include "files/bytes.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

#include "text/numbers.h"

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

std::string Bytes::Hex(uint64_t value) { return "0x" + NumberText(value, 16); }

std::vector<uint8_t> ConsoleBytes(std::span<const uint32_t> words) {
  std::vector<uint8_t> bytes;
  for (const uint32_t word : words) {
    for (const int shift : {24, 16, 8, 0}) bytes.push_back(static_cast<uint8_t>(word >> shift));
  }
  return bytes;
}

uint64_t XeniaHash(std::span<const uint8_t> microcode) {
  return XXH3_64bits(microcode.data(), microcode.size());
}
uint64_t OldXeniaHash(std::span<const uint8_t> microcode) {
  return XXH64(microcode.data(), microcode.size(), 0);
}
uint64_t ContainerHash(std::span<const uint8_t> container) {
  return XXH3_64bits(container.data(), container.size());
}

}  // namespace spvs::xenos
