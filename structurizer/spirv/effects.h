// What running an instruction does to memory, and when running it again is sure to give the same result.
// Every answer errs on the side of no.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>

#include "spirv/module.h"

namespace spvs::spirv {

// Whether `op` only makes a pointer, an image or the like out of its operands. Some of these also work on
// numbers.
bool DerivesReference(spv::Op op);

// Whether the result is the operand in word 3, unchanged.
bool IsCopy(const Module& module, Instruction instruction);

// Whether the instruction neither writes memory nor lets the writes of other invocations be seen.
bool LeavesMemoryAlone(const Module& module, Instruction instruction);

// Whether a block holds nothing but OpUnreachable, line information aside. No run may get there, so one such
// block is as good as another.
bool IsDeadEnd(const Module& module, const Block& block);

// Looks through the module on first need, and remembers what it has found.
class Effects {
 public:
  explicit Effects(const Module& module) : module_(module) {}

  // Whether an OpLoad reads memory that no invocation can write.
  bool ReadsConstantMemory(Instruction load);
  // Whether what an OpLoad reads may change at any time.
  bool IsVolatile(Instruction load);
  // Whether an OpFunctionCall has no effect, and a result that depends on its arguments alone.
  bool IsPureCall(Instruction call);

 private:
  struct Decorations {
    bool has_buffer_block = false;
    bool has_volatile = false;
  };

  const Decorations& decorations();
  bool IsPureFunction(Id function);
  bool IsPureInside(Instruction instruction);

  const Module& module_;
  std::optional<Decorations> decorations_;
  std::unordered_map<Id, bool> is_pure_;
};

}  // namespace spvs::spirv
