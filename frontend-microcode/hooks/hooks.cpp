#include "hooks/hooks.h"

#include <cstring>

#include "analyze/operands.h"
#include "base/message.h"
#include "hooks/module_check.h"
#include "lower/pixel_stage.h"

namespace spvs::xenos {
namespace {

using Kind = Parameter::Kind;

template <typename Member, typename Struct>
Member MemberAt(const Struct& whole, uint32_t offset) {
  Member member{};
  std::memcpy(&member, reinterpret_cast<const char*>(&whole) + offset, sizeof member);
  return member;
}

}  // namespace

Error InvalidModule(const Error& cause) {
  return MakeError(ErrorCode::kMalformed, "a hook has made the module invalid: ", cause.message);
}

HookNeeds FindHookNeeds(const Host& host, const HookModule& linked, Stage stage) {
  HookNeeds needs{
      .registers = host.prologue.run ? ~uint64_t{0} : 0,
      .has_epilogue = host.epilogue.run || linked[kEpilogue].id != 0,
      .defers_kill = stage == Stage::kPixel && (host.defers_kill || linked[kEpilogue].Has(Kind::kKilled)),
      .reads_texels = host.after_texture.run || linked[kAfterTexture].id != 0,
      .sees_coordinates = host.before_texture.run || linked[kBeforeTexture].id != 0};
  for (const Parameter& parameter : linked[kPrologue].parameters) {
    if (parameter.kind == Kind::kValue) needs.registers |= uint64_t{1} << parameter.index;
  }
  return needs;
}

const FetchHook& Hooks::FetchHookAt(HookPoint point) const {
  const Host& host = context_.host;
  if (point == kAfterAttribute) return host.after_attribute;
  return point == kBeforeTexture ? host.before_texture : host.after_texture;
}

bool Hooks::RunsAt(HookPoint point) const {
  if (point == kPrologue) return context_.host.prologue.run || linked_.main() != 0;
  return linked_[point].id != 0 ||
         (point == kEpilogue ? context_.host.epilogue.run != nullptr : FetchHookAt(point).run != nullptr);
}

void Hooks::RunPrologue(HookValues& registers) {
  point_ = kPrologue;
  RunEmitter(context_.host.prologue, registers);
  if (linked_.main() == 0) return;
  const Id main = Link(linked_.main());
  context_.module.Value(Op::OpFunctionCall, context_.module.Void(), {main});
  CallLinked(&registers, nullptr);
}

void Hooks::RunEpilogue(HookValues& exports) {
  point_ = kEpilogue;
  RunEmitter(context_.host.epilogue, exports);
  CallLinked(&exports, nullptr);
}

Expr Hooks::RunAround(HookPoint point, Fetch fetch, Expr value) {
  if (!RunsAt(point)) return value;
  point_ = point;
  Module& module = context_.module;
  const LaneMask lanes = FirstLanes(value.width());
  fetch.value = Gather(module, Blend(lanes, Spread(value, lanes), Broadcast(ConstantLane(module, 0)))).id;
  if (const FetchHook& hook = FetchHookAt(point); hook.run) {
    Emitter::State state{*this, context_, context_.module};
    Emitter emitter(state);
    Fetch hooked = fetch;
    hook.run(hook.user, emitter, context_.IsPixelShader(), hooked);
    fetch.value = Accept(hooked.value, kVec4).id;
    has_run_ = true;
  }
  CallLinked(nullptr, &fetch);
  return Gather(module, Spread({&module, fetch.value, kVec4}), lanes);
}

void Hooks::RunEmitter(const Hook& hook, HookValues& values) {
  if (!hook.run) return;
  Emitter::State state{*this, context_, context_.module};
  Emitter emitter(state);
  const HookValues before = values;
  hook.run(hook.user, emitter, context_.IsPixelShader(), values);
  for (size_t i = 0; i < values.size(); ++i) {
    if (values[i] != before[i] && values[i] != 0) values[i] = Accept(values[i], kVec4).id;
    if (values[i] == 0 && point_ == kPrologue) values[i] = before[i];
  }
  has_run_ = true;
}

Expr Hooks::Accept(Id id, Shape type) {
  Module& module = context_.module;
  if (id == 0 || id >= module.bound()) {
    Fail(Concat("it gave the translator %", id, ", which nothing defines"));
    return module.Zero(type);
  }
  claims_.push_back({id, type, point_});
  return {&module, id, type};
}

Id Hooks::Link(Id function) {
  has_run_ = true;
  const Result<Id> linked = linker_.Link(function);
  if (!linked) Fail(linked.error().message);
  return linked ? *linked : 0;
}

void Hooks::CallLinked(HookValues* values, Fetch* fetch) {
  const HookFunction& hook = linked_[point_];
  if (hook.id == 0) return;
  Module& module = context_.module;
  std::vector<Id> operands{Link(hook.id)};
  for (const Parameter& parameter : hook.parameters) {
    const Expr argument = ArgumentFor(parameter, values, fetch);
    operands.push_back(parameter.is_pointer ? module.Local(parameter.type) : argument.id);
    if (parameter.is_pointer) module.Store(operands.back(), argument);
  }
  // A ghost is not at this fetch in the guest's program, so it must neither die nor write anything here.
  const Expr is_real = context_.registers.is_real();
  const Id after = hook.has_effects && is_real.id != 0 ? module.NewId() : 0;
  if (after != 0) {
    const Id call = module.NewId();
    module.Branch(is_real, call, after);
    module.Label(call);
  }
  module.Value(Op::OpFunctionCall, module.Void(), operands);
  if (after != 0) {
    module.Jump(after);
    module.Label(after);
  }
  for (size_t i = 0; i < hook.parameters.size(); ++i) {
    const Parameter& parameter = hook.parameters[i];
    if (parameter.is_pointer)
      TakeBack(parameter, module.Load(parameter.type, operands[i + 1]), values, fetch);
  }
}

Expr Hooks::ArgumentFor(const Parameter& parameter, const HookValues* values, const Fetch* fetch) {
  Module& module = context_.module;
  switch (parameter.kind) {
    case Kind::kValue: {
      const Id id = (*values)[parameter.index];
      return id != 0 ? Expr{&module, id, kVec4} : module.Zero(kVec4);
    }
    case Kind::kExportsMemory:
      return module.Literal(kBool, 1);
    case Kind::kKilled:
      return context_.registers.Get(kKilled);
    case Kind::kWrittenColors:
      return WrittenColors(context_);
    case Kind::kFetchValue:
      return {&module, fetch->value, kVec4};
    case Kind::kFetchMember:
      return module.Literal(kUint, MemberAt<uint32_t>(*fetch, parameter.index));
    case Kind::kKeyByte:
      return module.Literal(parameter.type, MemberAt<uint8_t>(context_.key, parameter.index));
    case Kind::kKeyUser:
      break;
  }
  return module.FromBits(Scalar::kUint, context_.key.user);
}

void Hooks::TakeBack(const Parameter& parameter, Expr value, HookValues* values, Fetch* fetch) {
  if (parameter.kind == Kind::kExportsMemory) context_.RestrictExports(value);
  if (parameter.kind == Kind::kKilled) context_.registers.Set(kKilled, value);
  if (parameter.kind == Kind::kFetchValue) fetch->value = value.id;
  if (parameter.kind != Kind::kValue) return;
  // One hook serves every shader, so naming oDepth must not make them all write depth. Only the position and
  // the interpolators are output whether or not the shader writes them.
  Id& id = (*values)[parameter.index];
  if (id != 0 || (!context_.IsPixelShader() && parameter.index != kExportPoint)) id = value.id;
}

void Hooks::Fail(const std::string& cause) {
  if (status_) status_ = MakeError(ErrorCode::kMalformed, "the ", kHookNames[point_], " hook: ", cause);
}

bool Hooks::RequirePixelEpilogue(const char* method) {
  if (point_ == kEpilogue && context_.IsPixelShader()) return true;
  Fail(Concat("only the epilogue of a pixel shader may call ", method));
  return false;
}

bool Hooks::RequireKillFlag(const char* method) {
  if (!RequirePixelEpilogue(method)) return false;
  if (!context_.analysis.hook_needs.defers_kill) Fail(Concat(method, " needs Host::defers_kill"));
  return context_.analysis.hook_needs.defers_kill;
}

bool Hooks::Admits(const char* method, Op op, View<uint32_t> operands, bool suits_method) {
  constexpr size_t kMaxOperands = 0xFFFF - 3;
  if (!spirv::InfoOf(op).known() || !suits_method) {
    Fail(Concat("Emitter::", method, " cannot write ", spirv::OpcodeName(op), " as it is given"));
  } else if (operands.size() > kMaxOperands || (!operands.empty() && operands.data() == nullptr)) {
    Fail(Concat("the operands of ", spirv::OpcodeName(op), " are too many, or at a null pointer"));
  }
  return static_cast<bool>(status_);
}

Id Hooks::Serve(ServiceName name, Id first, Id second) {
  const Service& service = kServices[name];
  const Expr a = Accept(first, service.type);
  return service.write(context_, a, service.parameter_count > 1 ? Accept(second, service.type) : a).id;
}

void Hooks::Finish() {
  if (const Status status = linker_.Finish(); !status) Fail(status.error().message);
}

Status Hooks::Check(std::span<const uint32_t> words) const {
  if (!status_ || !has_run_) return status_;
  spirv::Module module;
  if (const Status status = module.Read(words); !status) return InvalidModule(status.error());
  for (const Claim& claim : claims_) {
    if (HasShape(module, module.TypeOf(claim.id), claim.type)) continue;
    return MakeError(ErrorCode::kMalformed, "the ", kHookNames[claim.point], " hook: it gave the translator ",
                     module.Describe(claim.id), ", which must be a ", GlslNameOf(claim.type));
  }
  for (const auto check : {CheckOperands, CheckVariables, CheckExecutionModes}) {
    if (const Status status = check(module); !status) return InvalidModule(status.error());
  }
  return {};
}

}  // namespace spvs::xenos
