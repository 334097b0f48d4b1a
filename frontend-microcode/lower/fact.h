// A condition that is known either while translating or only at run time. Code that is written against it
// folds away where it is known.
#pragma once

#include "lower/expression.h"

namespace spvs::xenos {

class Fact {
 public:
  Fact(bool known) : known_(known) {}
  Fact(Expr condition) : condition_(condition) {}

  bool IsKnown() const { return condition_.id == 0; }
  bool IsAlways() const { return IsKnown() && known_; }
  bool IsNever() const { return IsKnown() && !known_; }
  Expr ToExpr(Module& module) const { return IsKnown() ? module.Literal(kBool, known_) : condition_; }

  friend Fact operator!(Fact a) { return a.IsKnown() ? Fact(!a.known_) : Fact(!a.condition_); }
  friend Fact operator&&(Fact a, Fact b) {
    if (a.IsKnown()) return a.known_ ? b : a;
    if (b.IsKnown()) return b.known_ ? a : b;
    return a.condition_ && b.condition_;
  }
  friend Fact operator||(Fact a, Fact b) {
    if (a.IsKnown()) return a.known_ ? a : b;
    if (b.IsKnown()) return b.known_ ? b : a;
    return a.condition_ || b.condition_;
  }
  friend Fact Differ(Fact a, Fact b) {
    if (a.IsKnown()) return a.known_ ? !b : b;
    if (b.IsKnown()) return b.known_ ? !a : a;
    return Binary(Op::OpLogicalNotEqual, a.condition_, b.condition_);
  }

 private:
  Expr condition_;
  bool known_ = false;
};

inline Expr Choose(Fact fact, Expr if_true, Expr if_false) {
  if (fact.IsKnown()) return fact.IsAlways() ? if_true : if_false;
  return Select(fact.ToExpr(*if_true.module), if_true, if_false);
}

// What `body` returns where the fact holds, and otherwise `value`. At run time this is a branch.
template <typename Body>
Expr ReplaceIf(Fact fact, Expr value, const Body& body) {
  if (fact.IsKnown()) return fact.IsAlways() ? body() : value;
  return value.module->ReplaceIf(fact.ToExpr(*value.module), value, body);
}

}  // namespace spvs::xenos
