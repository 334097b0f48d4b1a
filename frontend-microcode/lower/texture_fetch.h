#pragma once

#include "lower/context.h"
#include "lower/descriptors.h"
#include "lower/sampling.h"
#include "lower/texture_constant.h"

namespace spvs::xenos {

// Writes texture instructions. Only tfetch samples; the queries are computed from the fetch constant.
class TextureFetchLowering {
 public:
  explicit TextureFetchLowering(Context& context)
      : context_(context), descriptors_(context), sampling_(context, descriptors_) {}

  void Lower(const TextureFetch& fetch, uint32_t sampler, const Demand& demand);

 private:
  LodOperands ReadLodOperands(const TextureFetch& fetch, LaneMask wanted);
  Lanes Query(const TextureFetch& fetch, Expr source, LaneMask wanted);
  Lanes Derivatives(Expr source);
  Expr ImplicitLod(const TextureFetch& fetch, TextureConstant& constant, Expr texels);
  Expr MipWeight(const TextureFetch& fetch, TextureConstant& constant, Expr texels);
  Expr BorderFraction(const TextureFetch& fetch, TextureConstant& constant, Expr texels);

  Context& context_;
  Descriptors descriptors_;
  Sampling sampling_;
};

}  // namespace spvs::xenos
