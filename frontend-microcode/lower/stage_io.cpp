#include "lower/stage_io.h"

#include "hooks/hooks.h"
#include "lower/float_controls.h"
#include "lower/pixel_stage.h"
#include "lower/vertex_stage.h"

namespace spvs::xenos {
namespace {

Expr ReadWhole(Context& context, uint32_t reg) {
  return Gather(context.module, context.registers.Read(reg, kAllLanes));
}

}  // namespace

void WritePrologue(Context& context) {
  DeclareFloatControls(context);
  if (context.IsPixelShader()) {
    ReadPixelInputs(context);
  } else {
    ReadVertexInputs(context);
  }
  if (!context.hooks->RunsAt(kPrologue)) return;
  HookValues values{};
  for (uint32_t reg = 0; reg < kTemporaryCount; ++reg) {
    if ((context.analysis.hook_needs.registers >> reg & 1) != 0) values[reg] = ReadWhole(context, reg).id;
  }
  const HookValues unhooked = values;
  context.hooks->RunPrologue(values);
  for (uint32_t reg = 0; reg < kTemporaryCount; ++reg) {
    if (values[reg] == unhooked[reg]) continue;
    context.registers.Write(reg, kAllLanes, Spread({&context.module, values[reg], kVec4}));
  }
}

void WriteEpilogue(Context& context) {
  const bool is_pixel = context.IsPixelShader();
  const bool defers_kill = context.analysis.hook_needs.defers_kill;
  if (context.analysis.survey.kills && context.analysis.kill_is_a_flag && !defers_kill)
    context.DiscardIf(context.registers.Get(kKilled));

  HookValues exports{};
  const auto read = [&](uint32_t number) {
    const uint32_t reg = ExportRegister(number);
    if (context.analysis.live_at_exit[reg] != 0) exports[number] = ReadWhole(context, reg).id;
  };
  for (uint32_t number = 0; number < kInterpolatorCount; ++number) read(number);
  read(is_pixel ? kExportDepth : kExportPosition);
  read(kExportPoint);

  const HookValues unhooked = exports;
  context.hooks->RunEpilogue(exports);
  if (defers_kill) context.DiscardIf(context.registers.Get(kKilled));
  if (is_pixel) return WritePixelOutputs(context, exports);
  WriteVertexOutputs(context, exports, unhooked);
}

}  // namespace spvs::xenos
