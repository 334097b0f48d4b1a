// A module of hooks that the host compiled from GLSL. It is read and checked once, for all translations.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "hooks/parameters.h"
#include "hooks/services.h"
#include "spirv/module.h"

namespace spvs::xenos {

struct HookFunction {
  Id id = 0;  // 0 if the module has none for this place.
  std::vector<Parameter> parameters;
  bool has_effects = false;  // It can kill the pixel, or write to more than its parameters and locals.

  bool Has(Parameter::Kind kind) const;
};

class HookModule {
 public:
  // `words` must outlive this. If they are empty, there are no hooks.
  Status Read(std::span<const uint32_t> words, Stage stage, uint32_t host_version);

  const spirv::Module& module() const { return module_; }
  const HookFunction& operator[](HookPoint point) const { return hooks_[point]; }
  // The entry point, in which GLSL sets global variables to their first values. 0 if there is no module.
  Id main() const { return main_; }
  // Null unless `function` stands for one.
  const Service* ServiceOf(Id function) const;
  // The instructions of a function, from OpFunction to OpFunctionEnd.
  spirv::InstructionRange BodyOf(Id function) const;
  // Where the decorations and names of `id` are.
  std::span<const uint32_t> AnnotationsOf(Id id) const { return annotations_[id]; }
  // Whether `instruction` only ties the code to its source. Such ones are not linked.
  bool IsDebugInfo(spirv::Instruction instruction) const;

 private:
  Status ReadGlobals(Stage stage, uint32_t host_version);
  Status ReadFunction(Id function, Stage stage);
  Status ReadHook(Id function, HookPoint point, Stage stage);
  Status CheckService(Id function, const Service& service) const;
  bool HasEffects(Id function) const;
  std::string NameOf(Id id) const;

  spirv::Module module_;
  std::array<HookFunction, kHookPointCount> hooks_;
  std::array<Id, kServiceCount> services_{};
  Id main_ = 0;
  std::vector<std::vector<uint32_t>> annotations_;
};

}  // namespace spvs::xenos
