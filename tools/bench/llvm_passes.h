#pragma once

#include <cstdint>
#include <span>

namespace spvs::tools::bench {

// The time that LLVM's lower-switch, fix-irreducible, unify-loop-exits and structurizecfg take on a compute
// probe, with the analyses that they ask for. Converting to and from LLVM's IR is left out.
double LlvmPassMicroseconds(std::span<const uint32_t> probe_words);

}  // namespace spvs::tools::bench
