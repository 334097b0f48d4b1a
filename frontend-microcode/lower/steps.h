// The contents of a block: its steps, and the test that ends it.
#pragma once

#include "lower/alu.h"
#include "lower/context.h"
#include "lower/memory_export.h"
#include "lower/texture_fetch.h"
#include "lower/vertex_fetch.h"

namespace spvs::xenos {

class StepLowering {
 public:
  explicit StepLowering(Context& context)
      : context_(context),
        alu_(context),
        vertex_fetch_(context),
        texture_fetch_(context),
        memory_export_(context) {}

  // Call it in the entry block.
  void LoadBoolConstants();
  void Lower(const Step& step);
  Expr Evaluate(const Test& test);

 private:
  void LowerInstruction(const Step& step);
  void EnterLoop(const Flow& loop, uint32_t level);
  void AdvanceLoop(const Flow& end_loop, uint32_t level);

  Context& context_;
  AluLowering alu_;
  VertexFetchLowering vertex_fetch_;
  TextureFetchLowering texture_fetch_;
  MemoryExport memory_export_;
};

}  // namespace spvs::xenos
