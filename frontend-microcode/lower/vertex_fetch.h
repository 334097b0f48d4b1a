#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "lower/attributes.h"
#include "lower/context.h"

namespace spvs::xenos {

// Reads vertex data from guest memory, attributes or tables.
class VertexFetchLowering {
 public:
  explicit VertexFetchLowering(Context& context);

  // `place` is the fetch's in Survey::vertex_fetches.
  void Lower(const VertexFetch& fetch, uint32_t place, const Demand& demand);

 private:
  void SetAddress(const VertexFetch& fetch, const Demand& demand);
  std::optional<uint32_t> KnownByteOrder(const VertexFetch& fetch) const;
  Expr LoadWord(int32_t offset, std::optional<uint32_t> byte_order);
  Expr LoadFormatted(const VertexFetch& fetch, const VertexFormat& format, LaneMask mask);

  Context& context_;
  std::optional<uint32_t> shared_byte_order_;
  std::array<Id, 5> load_functions_{};  // For each known byte order, and then for an unknown one.
  Attributes attributes_;
};

}  // namespace spvs::xenos
