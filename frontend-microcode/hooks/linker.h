// Copies functions of a HookModule into the shader being written, with everything that they use.
#pragma once

#include <cstdint>
#include <vector>

#include "hooks/hook_module.h"
#include "lower/context.h"

namespace spvs::xenos {

class Linker {
 public:
  Linker(Context& context, const HookModule& hooks) : context_(context), hooks_(hooks) {}

  // Returns the function's id in the shader. Nothing is copied twice.
  Result<Id> Link(Id function);
  // Adds the capabilities, extensions and modes of the hooks. Call it last, so that none is declared twice.
  Status Finish();

 private:
  // What `function` needs and the shader lacks, as offsets in the order of the module.
  std::vector<uint32_t> FindMissing(Id function);
  Status CopyGlobal(spirv::Instruction global);
  Status CopyVariable(spirv::Instruction variable);
  void CopyFunction(Id function);
  void WriteService(Id function, const Service& service);
  void CopyAnnotations(Id id);
  bool IsDecorated(Id id) const;
  // An id that is not yet copied gets a new one.
  Id Map(Id id);
  // `instruction` with the shader's ids, valid until the next call.
  spirv::Words Mapped(spirv::Instruction instruction, bool maps_result = true);

  Context& context_;
  const HookModule& hooks_;
  std::vector<Id> ids_;  // For each id of the hooks, the shader's, or 0.
  std::vector<bool> is_found_;
  std::vector<uint32_t> scratch_;
};

}  // namespace spvs::xenos
