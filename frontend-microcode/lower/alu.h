#pragma once

#include <array>

#include "lower/arithmetic.h"
#include "lower/context.h"

namespace spvs::xenos {

// Writes the demanded parts of ALU instructions.
class AluLowering {
 public:
  explicit AluLowering(Context& context) : context_(context), math_(context.key) {}

  void Lower(const Alu& alu, const Demand& demand);

 private:
  // What an operation gives. Nothing is stored until both operations have read their sources.
  struct Outcome {
    Lanes lanes;
    Expr effect;  // The new p0, the value that a0 is rounded down from, or whether to kill.
  };

  Outcome VectorOutcome(const Alu& alu, const Demand& demand);
  RangedExpr PerLane(VectorOp op, const std::array<RangedExpr, 3>& sources, Leeway leeway);
  Outcome Maximum(const Alu& alu, const Demand& demand, Leeway leeway);
  Outcome PushPredicate(const Alu& alu, const Demand& demand);
  Lanes Distance(const Alu& alu, LaneMask mask, Leeway leeway);

  Outcome ScalarOutcome(const Alu& alu, const Demand& demand);
  Expr ScalarEffect(ScalarOp op, const RangedExpr& a);
  RangedExpr ResultOfCondition(ScalarOp op, const RangedExpr& a, Expr condition);
  RangedExpr ScalarWithPrevious(ScalarOp op, const RangedExpr& a, const RangedExpr& b, Leeway leeway);
  RangedExpr PlainScalar(ScalarOp op, const RangedExpr& a, const RangedExpr& b, Leeway leeway);

  Lanes SaturateLanes(const Lanes& lanes, LaneMask mask, bool needs_sign);
  RangedExpr Number(float number) { return RangedLiteral(context_.module, number); }
  void Apply(Effect kind, Expr effect);
  void Export(const Alu& alu, const Demand& demand, const Lanes& vector, const Lanes& scalar);

  Context& context_;
  Arithmetic math_;
  Id cube_function_ = 0;
};

}  // namespace spvs::xenos
