// Turns arbitrary bytes into a host, a key and a shader's tables, for random tests and for fuzzers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "spv_structurize/xenos.h"

namespace spvs::test {

inline constexpr size_t kVariantBytes = 256;

struct Variant {
  xenos::Shader shader;  // All but its stage and its microcode.
  xenos::Key key;
  xenos::Host host;
};

// Each choice has a byte of its own, in which 0 stands for the default. A few choices are out of range, or
// contradict others.
Variant ChooseVariant(std::span<const uint8_t, kVariantBytes> bytes);

// False if the module declares QuadControlKHR, which is newer than the linked validator.
bool IsKnownToValidator(std::span<const uint32_t> words);

}  // namespace spvs::test
