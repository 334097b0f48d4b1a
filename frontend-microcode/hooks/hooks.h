// Runs the host's hooks while a shader is written. At each place, the one that uses an Emitter runs before
// the one in GLSL.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hooks/hook_module.h"
#include "hooks/linker.h"
#include "lower/context.h"

namespace spvs::xenos {

// What the analysis must keep alive for the hooks of a stage.
HookNeeds FindHookNeeds(const Host& host, const HookModule& linked, Stage stage);

// Blames a hook for what is wrong with a module.
Error InvalidModule(const Error& cause);

class Hooks {
 public:
  Hooks(Context& context, const HookModule& linked)
      : context_(context), linked_(linked), linker_(context, linked) {}

  bool RunsAt(HookPoint point) const;
  void RunPrologue(HookValues& registers);
  void RunEpilogue(HookValues& exports);
  // Returns what becomes of `value`, which is up to four floats.
  Expr RunAround(HookPoint point, Fetch fetch, Expr value);

  // Call it before the module ends.
  void Finish();
  // Gives the first mistake of a hook, or else looks for one in the finished module.
  Status Check(std::span<const uint32_t> words) const;

 private:
  friend class Emitter;

  // An id that a hook has handed back, and the type that it must have.
  struct Claim {
    Id id;
    Shape type;
    HookPoint point;
  };

  const FetchHook& FetchHookAt(HookPoint point) const;
  void RunEmitter(const Hook& hook, HookValues& values);
  void CallLinked(HookValues* values, Fetch* fetch);
  Expr ArgumentFor(const Parameter& parameter, const HookValues* values, const Fetch* fetch);
  void TakeBack(const Parameter& parameter, Expr value, HookValues* values, Fetch* fetch);
  Id Link(Id function);
  // Notes that `id` must have this type, which can be checked only in the finished module.
  Expr Accept(Id id, Shape type);
  // Only the first mistake is kept.
  void Fail(const std::string& cause);
  Id Serve(ServiceName name, Id first, Id second = 0);

  // Each of these judges a call of the Emitter's `method`, and fails if it returns false.
  bool Admits(const char* method, Op op, View<uint32_t> operands, bool suits_method);
  bool RequirePixelEpilogue(const char* method);
  bool RequireKillFlag(const char* method);

  Context& context_;
  const HookModule& linked_;
  Linker linker_;
  HookPoint point_ = kPrologue;  // Of the hook that is running.
  bool has_run_ = false;
  std::optional<Reflection> reflection_;
  std::vector<Claim> claims_;
  Status status_;
};

struct Emitter::State {
  Hooks& hooks;
  Context& context;
  Module& module;
};

}  // namespace spvs::xenos
