// tfetch. Fetches that differ only in registers, offsets and bias share one helper function, unless they are
// so short that they are written in place.
#pragma once

#include <cstdint>
#include <vector>

#include "lower/context.h"
#include "lower/descriptors.h"
#include "lower/texel_decode.h"

namespace spvs::xenos {

// The LOD operands of a texture instruction. The bias is no value if it is 0, and the gradients are no
// values unless they come from registers.
struct LodOperands {
  Expr bias;
  Expr horizontal;
  Expr vertical;
};

class Sampling {
 public:
  Sampling(Context& context, Descriptors& descriptors)
      : context_(context), descriptors_(descriptors), decoder_(context) {}

  Lanes Sample(const TextureFetch& fetch, uint32_t sampler, Expr source, const LodOperands& lod);

 private:
  struct Variant {
    uint32_t key;
    Id function;
  };

  Context& context_;
  Descriptors& descriptors_;
  TexelDecoder decoder_;
  std::vector<Variant> variants_;
};

}  // namespace spvs::xenos
