#pragma once

#include "lower/context.h"

namespace spvs::xenos {

// Stores eM0 to eM4. The format is part of eA, so all packing is decided at run time.
class MemoryExport {
 public:
  explicit MemoryExport(Context& context) : context_(context) {}

  // Stores the elements that have been written since the last time.
  void Flush();

 private:
  void StoreElement(Expr address, Expr values, Expr element, Expr is_enabled);

  Context& context_;
  Id element_function_ = 0;
};

}  // namespace spvs::xenos
