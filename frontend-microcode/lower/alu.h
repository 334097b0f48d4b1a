#pragma once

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
  Expr PerLane(VectorOp op, Expr a, Expr b, Expr c);
  Outcome Maximum(const Alu& alu, const Demand& demand);
  Outcome PushPredicate(const Alu& alu, const Demand& demand);
  Lanes Distance(const Alu& alu, LaneMask mask);

  Outcome ScalarOutcome(const Alu& alu, const Demand& demand);
  Expr ScalarEffect(ScalarOp op, Expr a);
  Expr ResultOfCondition(ScalarOp op, Expr a, Expr condition);
  Expr ScalarWithPrevious(ScalarOp op, Expr a, Expr b);
  Expr PlainScalar(ScalarOp op, Expr a, Expr b);

  Lanes SaturateLanes(const Lanes& lanes, LaneMask mask);
  void Apply(Effect kind, Expr effect);
  void Export(const Alu& alu, const Demand& demand, const Lanes& vector, const Lanes& scalar);

  Context& context_;
  Arithmetic math_;
  Id cube_function_ = 0;
};

}  // namespace spvs::xenos
