#include "hooks/hook_module.h"

#include <algorithm>
#include <set>
#include <string>

#include "base/message.h"
#include "hooks/module_check.h"
#include "spv_structurize/check.h"

namespace spvs::xenos {
namespace {

using spirv::Instruction;

constexpr std::string_view kPrefix = "xenos_";

template <typename... Parts>
Error Refusal(const Parts&... parts) {
  return MakeError(ErrorCode::kMalformed, parts...);
}

std::string VersionName(uint32_t version) { return Concat(version >> 16, ".", version >> 8 & 0xFF); }

bool RunsAs(spv::ExecutionModel model, Stage stage) {
  if (stage == Stage::kPixel) return model == spv::ExecutionModel::Fragment;
  return model == spv::ExecutionModel::Vertex || model == spv::ExecutionModel::TessellationEvaluation;
}

bool IsEffect(const spirv::Module& module, Instruction instruction) {
  switch (instruction.op()) {
    case Op::OpKill:
    case Op::OpTerminateInvocation:
    case Op::OpDemoteToHelperInvocation:
    case Op::OpImageWrite:
      return true;
    case Op::OpStore:
    case Op::OpCopyMemory: {
      const Id type = module.TypeOf(instruction[1]);
      return module.OpOf(type) != Op::OpTypePointer ||
             spv::StorageClass{module.At(module.DefinitionOf(type).offset)[2]} != spv::StorageClass::Function;
    }
    default:
      return spirv::OpcodeName(instruction.op()).starts_with("OpAtomic");
  }
}

}  // namespace

bool HookFunction::Has(Parameter::Kind kind) const {
  return std::ranges::contains(parameters, kind, &Parameter::kind);
}

const Service* HookModule::ServiceOf(Id function) const {
  const auto found = std::ranges::find(services_, function);
  return found == services_.end() ? nullptr : &kServices[found - services_.begin()];
}

spirv::InstructionRange HookModule::BodyOf(Id function) const {
  const auto found = std::ranges::lower_bound(module_.functions(), module_.DefinitionOf(function).offset, {},
                                              &spirv::Function::begin);
  return module_.Between(found->begin, found->end);
}

bool HookModule::IsDebugInfo(Instruction instruction) const {
  return instruction.op() == Op::OpLine || instruction.op() == Op::OpNoLine ||
         module_.IsSourceDebugInfo(instruction);
}

// glslang writes a function's signature after its name, as in "f(vf4;".
std::string HookModule::NameOf(Id id) const {
  for (const uint32_t offset : annotations_[id]) {
    if (module_.At(offset).op() != Op::OpName) continue;
    const std::string name = module_.At(offset).StringAt(2);
    return name.substr(0, name.find('('));
  }
  return {};
}

bool HookModule::HasEffects(Id function) const {
  std::set<Id> seen{function};
  for (std::vector<Id> pending{function}; !pending.empty();) {
    const Id caller = pending.back();
    pending.pop_back();
    for (const Instruction instruction : BodyOf(caller)) {
      if (IsEffect(module_, instruction)) return true;
      if (instruction.op() != Op::OpFunctionCall || module_.OpOf(instruction[3]) != Op::OpFunction) continue;
      if (seen.insert(instruction[3]).second) pending.push_back(instruction[3]);
    }
  }
  return false;
}

Status HookModule::Read(std::span<const uint32_t> words, Stage stage, uint32_t host_version) {
  if (words.empty()) return {};
  if (Status status = module_.Read(words); !status) return status;
  if (Status status = CheckOperands(module_); !status) return status;
  if (const Result<ModuleShape> shape = Check(words); !shape) return Refusal(shape.error().message);
  if (Status status = ReadGlobals(stage, host_version); !status) return status;
  for (const spirv::Function& function : module_.functions()) {
    if (function.block_count == 0) return Refusal("function ", module_.Describe(function.id), " has no body");
    if (Status status = ReadFunction(function.id, stage); !status) return status;
  }
  if (std::ranges::all_of(hooks_, [](const HookFunction& hook) { return hook.id == 0; })) {
    return Refusal(
        "no function is named as a hook, such as xenos_epilogue. Compile with --keep-uncalled, and "
        "neither strip names nor optimize");
  }
  for (const spirv::Call& call : module_.calls()) {
    if (!std::ranges::contains(hooks_, call.callee, &HookFunction::id)) continue;
    return Refusal(NameOf(call.callee), " is called within the module, so it would run twice. Leave main ",
                   "empty, and compile with --keep-uncalled");
  }
  return {};
}

Status HookModule::ReadGlobals(Stage stage, uint32_t host_version) {
  if (module_.version() > host_version) {
    return Refusal("it is SPIR-V ", VersionName(module_.version()), ", which is newer than the host's ",
                   VersionName(host_version));
  }
  annotations_.resize(module_.id_count());
  for (const Instruction global : module_.globals()) {
    switch (global.op()) {
      case Op::OpEntryPoint:
        if (main_ != 0) return Refusal("it has more than one entry point");
        if (!RunsAs(spv::ExecutionModel{global[1]}, stage))
          return Refusal("it was compiled for another stage");
        main_ = global[2];
        break;
      case Op::OpMemoryModel:
        if (spv::MemoryModel{global[2]} != spv::MemoryModel::GLSL450)
          return Refusal("its memory model is not GLSL450");
        break;
      case Op::OpDecorationGroup:
        return Refusal("it has a decoration group");
      case Op::OpDecorate:
        if (spv::Decoration{global[2]} == spv::Decoration::BufferBlock && host_version >= 0x10400) {
          return Refusal("it has a BufferBlock, which the host's SPIR-V ", VersionName(host_version),
                         " lacks. Compile for that version");
        }
        [[fallthrough]];
      case Op::OpDecorateId:
      case Op::OpDecorateString:
      case Op::OpMemberDecorate:
      case Op::OpMemberDecorateString:
      case Op::OpName:
      case Op::OpMemberName:
      case Op::OpTypeForwardPointer:
        annotations_[global[1]].push_back(module_.OffsetOf(global));
        break;
      default:
        break;
    }
  }
  if (module_.OpOf(main_) != Op::OpFunction) return Refusal("it has no entry point");
  return {};
}

Status HookModule::ReadFunction(Id function, Stage stage) {
  const std::string name = NameOf(function);
  if (!name.starts_with(kPrefix)) return {};
  if (const auto service = std::ranges::find(kServices, name, &Service::name); service != kServices.end()) {
    services_[service - kServices.begin()] = function;
    return CheckService(function, *service);
  }
  const auto hook = std::ranges::find(kHookNames, std::string_view(name).substr(kPrefix.size()));
  if (hook == kHookNames.end()) return Refusal("the translator knows no hook named ", name);
  return ReadHook(function, static_cast<HookPoint>(hook - kHookNames.begin()), stage);
}

Status HookModule::ReadHook(Id function, HookPoint point, Stage stage) {
  HookFunction& hook = hooks_[point];
  if (hook.id != 0) return Refusal("two functions are named ", NameOf(function));
  hook.id = function;
  hook.has_effects = HasEffects(function);
  for (const Instruction instruction : BodyOf(function)) {
    if (instruction.op() == Op::OpFunction && module_.OpOf(instruction[1]) != Op::OpTypeVoid)
      return Refusal(NameOf(function), " must return void");
    if (instruction.op() != Op::OpFunctionParameter) continue;
    const std::string name = NameOf(instruction[2]);
    std::optional<Parameter> parameter = FindParameter(name, point, stage);
    if (!parameter)
      return Refusal(NameOf(function), " can have no parameter named '", name, "' in this stage");
    const Instruction type = module_.At(module_.DefinitionOf(instruction[1]).offset);
    parameter->is_pointer =
        type.op() == Op::OpTypePointer && spv::StorageClass{type[2]} == spv::StorageClass::Function;
    if (!HasShape(module_, parameter->is_pointer ? type[3] : instruction[1], parameter->type))
      return Refusal("the parameter ", name, " of ", NameOf(function), " must be a ",
                     GlslNameOf(parameter->type));
    hook.parameters.push_back(*parameter);
  }
  return {};
}

Status HookModule::CheckService(Id function, const Service& service) const {
  uint32_t typed = 0;  // The function's result and its parameters.
  bool is_right = true;
  for (const Instruction instruction : BodyOf(function)) {
    if (instruction.op() != Op::OpFunction && instruction.op() != Op::OpFunctionParameter) continue;
    is_right &= HasShape(module_, instruction[1], service.type);
    ++typed;
  }
  if (is_right && typed == 1 + service.parameter_count) return {};
  return Refusal(service.name, " is not declared as in xenos_hooks.glsl");
}

}  // namespace spvs::xenos
