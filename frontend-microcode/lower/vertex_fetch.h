#pragma once

#include <array>

#include "lower/context.h"

namespace spvs::xenos {

// Reads vertex data from guest memory, or from attributes.
class VertexFetchLowering {
 public:
  explicit VertexFetchLowering(Context& context) : context_(context) {}

  void Lower(const VertexFetch& fetch, uint32_t location, const Demand& demand);

 private:
  void SetAddress(const VertexFetch& fetch);
  Expr LoadWord(int32_t offset);
  Expr LoadFormatted(const VertexFetch& fetch, const VertexFormat& format, LaneMask mask);
  Expr LoadAttribute(uint32_t location);

  Context& context_;
  Id load_function_ = 0;
  std::array<Id, kMaxVertexFetches> attributes_{};
};

}  // namespace spvs::xenos
