#pragma once

#include <cstdint>

#include "lower/attributes.h"
#include "lower/context.h"

namespace spvs::xenos {

// Reads vertex data from guest memory, attributes or tables.
class VertexFetchLowering {
 public:
  explicit VertexFetchLowering(Context& context) : context_(context), attributes_(context) {}

  // `place` is the fetch's in Survey::vertex_fetches.
  void Lower(const VertexFetch& fetch, uint32_t place, const Demand& demand);

 private:
  void SetAddress(const VertexFetch& fetch, const Demand& demand);
  Expr LoadWord(int32_t offset);
  Expr LoadFormatted(const VertexFetch& fetch, const VertexFormat& format, LaneMask mask);

  Context& context_;
  Id load_function_ = 0;
  Attributes attributes_;
};

}  // namespace spvs::xenos
