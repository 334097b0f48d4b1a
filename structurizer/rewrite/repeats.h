// Decides which values are rematerialized: computed again in a later block, in place of travelling there.
#pragma once

#include <optional>

#include "rewrite/context.h"
#include "rewrite/memory_epochs.h"

namespace spvs::rewrite {

class RepeatRules {
 public:
  explicit RepeatRules(const Context& context)
      : context_(context), origins_(context.arena), path_(context.arena) {}

  // Whether `value` is better not put in a phi, and its instruction gives the same result at the top of
  // `block`. `sparingly` leaves out the pointers that may travel after all.
  bool ShouldRepeat(Id value, BlockId block, bool sparingly) {
    // Only a load or a store may use a raw access chain, even if it is a buffer address, which phis may hold.
    if (context_.module.OpOf(value) == spv::Op::OpRawAccessChainNV) return true;
    const ValueClass value_class = context_.globals.classes()[context_.module.TypeOf(value)];
    if (value_class == ValueClass::kPlain)
      return context_.globals.decorations().HasRoundingMode(value) && IsHalfConversion(value);
    return ShouldRepeatUnusual(value, value_class, block, sparingly);
  }

  // Returns the value that a chain of copies which ends in `value` starts from, so that repeating the last
  // copy does not repeat them all. It stops at the first copy that says NonUniform, since drivers look for
  // that.
  Id SkipCopies(Id value);

 private:
  bool ShouldRepeatUnusual(Id value, ValueClass value_class, BlockId block, bool sparingly);
  bool IsHalfConversion(Id value) const;
  bool MayTravel(spirv::Instruction pointer) const;
  bool LoadsTheSame(spirv::Instruction load, BlockId block);

  const Context& context_;
  std::optional<MemoryEpochs> epochs_;  // Few functions need these.
  HashMap<Id, Id> origins_;             // This holds the answers of SkipCopies.
  Vector<Id> path_;
};

}  // namespace spvs::rewrite
