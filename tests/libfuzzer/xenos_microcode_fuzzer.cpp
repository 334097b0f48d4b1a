// The input is a byte for the stage, the bytes that choose the host and the key, and then microcode.
#include <cstring>

#include "frontend-microcode/translator/variants.h"
#include "xenos_oracle.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace spvs::test;
  constexpr size_t kHeaderBytes = 1 + kVariantBytes;
  constexpr size_t kSlotBytes = 12;
  if (size < kHeaderBytes + kSlotBytes) return 0;
  auto [shader, key, host] = ChooseVariant(std::span(data, size).subspan<1, kVariantBytes>());
  shader.stage = static_cast<spvs::xenos::Stage>(data[0] & 1);
  shader.microcode.resize((size - kHeaderBytes) / kSlotBytes * 3);
  std::memcpy(shader.microcode.data(), data + kHeaderBytes, 4 * shader.microcode.size());
  CheckTranslation(shader, key, host);
  return 0;
}
