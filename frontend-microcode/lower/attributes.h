// Vertex data that the host has laid out: attributes, and the tables that stand in for them.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "lower/context.h"

namespace spvs::xenos {

class Attributes {
 public:
  explicit Attributes(Context& context) : context_(context) {}

  // Four floats. A table is read at the index in kVertexIndex.
  Expr Load(const VertexFetchInfo& fetch);

 private:
  Expr LoadInput(uint32_t location, Shape type);
  Expr LoadFromTable(uint32_t location);
  Expr UnpackNormal(Expr words);

  Context& context_;
  std::vector<std::pair<uint32_t, Id>> inputs_;  // By location.
  Id table_function_ = 0;
};

}  // namespace spvs::xenos
