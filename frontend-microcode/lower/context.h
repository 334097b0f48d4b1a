// What the parts of the lowering share while one shader is written.
#pragma once

#include <cstdint>

#include "analyze/analysis.h"
#include "lower/expression.h"
#include "lower/lanes.h"
#include "lower/ranged_expr.h"
#include "lower/register_file.h"
#include "lower/resources.h"

namespace spvs::xenos {

class Hooks;
class Rectangle;

class Context {
 public:
  Context(Module& target, const Analysis& facts, const Key& variant, const Host& embedder)
      : module(target),
        analysis(facts),
        key(variant),
        host(embedder),
        registers(target, facts),
        resources(target, facts, embedder) {}

  bool IsPixelShader() const { return analysis.program.stage == Stage::kPixel; }
  // Whether the program or a hook may read what the register holds at the start.
  bool IsInputWanted(uint32_t reg) const {
    return (analysis.hook_needs.registers >> reg & 1) != 0 || analysis.liveness.In(0)[reg] != 0;
  }

  // Swizzled, but without the absolute value or negation. Only the lanes of `mask` are meaningful.
  Lanes ReadLanes(const Source& source, LaneMask mask);
  // The lanes of `mask` as one value, with all modifiers applied.
  RangedExpr Read(const Source& source, LaneMask mask);
  void Write(const Destination& destination, LaneMask mask, const Lanes& lanes);
  // Applies the fetch's selectors to its result.
  void WriteFetched(const FetchOperands& fetch, LaneMask mask, const Lanes& result);

  // The pixel's outputs are dropped, but it runs on for its neighbours' derivatives.
  void KillIf(Expr condition);
  // For the exit, where the pixel need not run on.
  void DiscardIf(Expr condition);

  // Memory is exported only where every such condition holds. Call it in the prologue.
  void RestrictExports(Expr condition) {
    export_condition = export_condition.id == 0 ? condition : export_condition && condition;
  }

  Module& module;
  const Analysis& analysis;
  const Key& key;
  const Host& host;
  RegisterFile registers;
  Resources resources;
  Hooks* hooks = nullptr;   // Set before anything is written.
  Expr export_condition;    // No value if there is none.
  uint32_t loop_depth = 0;  // At the step being written.
  // Set while the shader is written as the function that shades one of a rectangle's vertices.
  Rectangle* rectangle = nullptr;

 private:
  Expr LoopIndex() { return registers.Get(kLoopIndices + loop_depth - 1); }

  Id discard_function_ = 0;
};

}  // namespace spvs::xenos
