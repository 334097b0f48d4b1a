// Writes the entry point's blocks and branches. Merges are the structurizer's business.
#include "lower/lower.h"

#include <utility>

#include "base/message.h"
#include "hooks/hooks.h"
#include "lower/context.h"
#include "lower/interface.h"
#include "lower/names.h"
#include "lower/points.h"
#include "lower/rectangle.h"
#include "lower/stage_io.h"
#include "lower/steps.h"
#include "lower/tessellation.h"
#include "lower/vertex_stage.h"
#include "spirv/module.h"

namespace spvs::xenos {
namespace {

bool IsOutOfIds(const Module& module) { return module.bound() > spirv::kMaxIdBound; }

class BlockWriter {
 public:
  explicit BlockWriter(Context& context)
      : context_(context),
        module_(context.module),
        graph_(context.analysis.graph),
        lockstep_(context.analysis.lockstep),
        steps_(context),
        first_label_(module_.NewIds(static_cast<uint32_t>(graph_.blocks.size()))),
        first_unit_label_(module_.NewIds(static_cast<uint32_t>(lockstep_.units().size()))) {}

  void WriteAll() {
    for (uint32_t index = 0; index < graph_.blocks.size();) {
      const Unit* unit = lockstep_.UnitOf(index);
      if (unit) {
        WriteUnit(*unit);
        index = unit->end;
        continue;
      }
      const Block& block = graph_.blocks[index];
      const Expr outcome = WriteContents(index++, {});
      if (block.next == kNoBlock) {
        module_.Code(Op::OpReturn);
      } else {
        WriteBranch(block, outcome, LabelOf(block.taken), LabelOf(block.next));
      }
    }
  }

 private:
  Id LabelOf(uint32_t block) const { return first_label_ + block; }

  // Returns the outcome of the block's test.
  Expr WriteContents(uint32_t index, Expr is_real) {
    const Block& block = graph_.blocks[index];
    module_.Label(LabelOf(index));
    context_.registers.BeginBlock(index, is_real);
    context_.resources.BeginBlock();
    if (index == 0) {
      WritePrologue(context_);
      steps_.LoadBoolConstants();
    }
    for (const Step& step : graph_.StepsOf(block)) {
      if (!IsOutOfIds(module_)) steps_.Lower(step);
    }
    if (index == graph_.exit()) {
      ClampPointSize(context_);
      WriteEpilogue(context_);
    }
    const Expr outcome = block.test.kind == Test::kNone ? Expr{} : steps_.Evaluate(block.test);
    context_.registers.EndBlock();
    return outcome;
  }

  void WriteBranch(const Block& block, Expr outcome, Id taken, Id next) {
    if (taken == next) return module_.Jump(next);
    if (!block.test.value) std::swap(taken, next);
    module_.Branch(outcome, taken, next);
  }

  // ---- Regions in lockstep; lockstep.h has the idea ----

  // Where the whole quad goes to reach `block` or pass it by.
  Id GateOf(uint32_t block) const {
    const Unit* unit = lockstep_.UnitOf(block);
    if (!unit || unit->opens_region) return LabelOf(block);
    return first_unit_label_ + static_cast<uint32_t>(unit - lockstep_.units().data());
  }

  // The block that this pixel is headed for.
  Expr Heading() { return module_.Load(kUint, heading_); }

  void WriteUnit(const Unit& unit) {
    if (heading_ == 0) heading_ = module_.Local(kUint);
    const Id onward = GateOf(unit.end);
    const Id tail =
        unit.earliest_back_target == kNoBlock && onward != LabelOf(unit.end) ? onward : module_.NewId();
    if (unit.has_ghosts) {
      WriteWithGhosts(unit.begin, tail);
    } else {
      if (!unit.opens_region) WriteDispatch(unit, tail);
      for (uint32_t index = unit.begin; index < unit.end; ++index) WriteWithoutGhosts(index, unit, tail);
    }
    if (tail == onward) return;
    module_.Label(tail);
    if (unit.earliest_back_target == kNoBlock) return module_.Jump(onward);
    module_.Branch(AnyInQuad(Heading() < unit.end), GateOf(unit.earliest_back_target), onward);
  }

  void WriteWithGhosts(uint32_t index, Id tail) {
    module_.Label(GateOf(index));
    const Expr heading = Heading();
    const Expr is_real = Equal(heading, index);
    module_.Branch(AnyInQuad(is_real), LabelOf(index), tail);
    const Expr outcome = WriteContents(index, is_real);
    module_.Store(heading_, Select(is_real, Successor(graph_.blocks[index], outcome), heading));
    module_.Jump(tail);
  }

  // Sends each pixel to the block of the unit that it is headed for, or past them all.
  void WriteDispatch(const Unit& unit, Id tail) {
    module_.Label(GateOf(unit.begin));
    const Expr heading = Heading();
    uint32_t entry = unit.begin;
    for (uint32_t index = unit.begin + 1; index < unit.end; ++index) {
      if (!lockstep_.IsAwaited(index)) continue;
      const Id others = module_.NewId();
      module_.Branch(Equal(heading, entry), LabelOf(entry), others);
      module_.Label(others);
      entry = index;
    }
    module_.Branch(Equal(heading, entry), LabelOf(entry), tail);
  }

  void WriteWithoutGhosts(uint32_t index, const Unit& unit, Id tail) {
    const Block& block = graph_.blocks[index];
    const Expr outcome = WriteContents(index, {});
    const bool reaches_taken = unit.Reaches(block.taken);
    const bool reaches_next = unit.Reaches(block.next);
    if (!reaches_taken && !reaches_next) {
      module_.Store(heading_, Successor(block, outcome));
    } else if (reaches_taken != reaches_next) {
      // A pixel that stays in the unit will set its heading again when it leaves.
      module_.Store(heading_, module_.Literal(kUint, reaches_taken ? block.next : block.taken));
    }
    WriteBranch(block, outcome, reaches_taken ? LabelOf(block.taken) : tail,
                reaches_next ? LabelOf(block.next) : tail);
  }

  Expr Successor(const Block& block, Expr outcome) {
    if (block.test.kind == Test::kNone) return module_.Literal(kUint, block.next);
    return block.test.value ? Select(outcome, kUint, block.taken, block.next)
                            : Select(outcome, kUint, block.next, block.taken);
  }

  // Fine derivatives tell each pixel about its neighbours, on every device and with no subgroup operations.
  Expr AnyInQuad(Expr condition) {
    return module_.Call(vote_function_, kBool, {condition}, [&](const Module::Parameters& in) {
      module_.Capability(spv::Capability::DerivativeControl);
      const Expr own = OneIf(in[0]);
      const Expr row = own + Abs(Unary(Op::OpDPdxFine, own));
      return row + Abs(Unary(Op::OpDPdyFine, row)) > 0;
    });
  }

  Context& context_;
  Module& module_;
  const Graph& graph_;
  const Lockstep& lockstep_;
  StepLowering steps_;
  Id first_label_;
  Id first_unit_label_;
  Id heading_ = 0;
  Id vote_function_ = 0;
};

void WriteFunctions(Context& context) {
  if (context.IsPixelShader() || context.key.expansion != Expansion::kRectangles)
    return BlockWriter(context).WriteAll();
  Rectangle rectangle(context.module);
  context.rectangle = &rectangle;
  BlockWriter(context).WriteAll();
  context.rectangle = nullptr;
  rectangle.Finish();
}

spv::ExecutionModel ModelOf(const Context& context) {
  using enum spv::ExecutionModel;
  if (context.IsPixelShader()) return Fragment;
  return context.analysis.domain == Domain::kNone ? Vertex : TessellationEvaluation;
}

}  // namespace

Status Lower(const Analysis& analysis, const Key& key, const Host& host, const HookModule& linked,
             Module& module, std::vector<uint32_t>& words) {
  if (Status status = CheckInterface(analysis, key); !status) return status;
  if (Status status = CheckVertexState(analysis, key, host); !status) return status;
  module.Begin(host.spirv_version);
  if (host.names) module.KeepNotes();
  Context context(module, analysis, key, host);
  Hooks hooks(context, linked);
  context.hooks = &hooks;
  WriteFunctions(context);
  if (!context.resources.status) return context.resources.status;
  hooks.Finish();
  if (Status status = module.CheckBindings(); !status) return status;
  if (Status status = CheckEvaluationInputs(context); !status) return status;
  if (IsOutOfIds(module)) {
    return MakeError(ErrorCode::kLimitExceeded,
                     "the translated shader needs more ids than SPIR-V's limit of ", spirv::kMaxIdBound);
  }
  if (host.names) WriteNames(context);
  module.End(ModelOf(context), words);
  return hooks.Check(words);
}

}  // namespace spvs::xenos
