#include "hooks/linker.h"

#include <algorithm>
#include <string>

#include "base/message.h"

namespace spvs::xenos {
namespace {

using spirv::Section;
using Storage = spv::StorageClass;

bool IsName(Op op) { return op == Op::OpName || op == Op::OpMemberName; }

// The translator declares these for the stage that it writes, whichever one the hooks were compiled for.
bool IsDecidedByStage(spv::ExecutionMode mode) {
  using enum spv::ExecutionMode;
  return std::ranges::contains(
      std::array{OriginUpperLeft, SpacingEqual, SpacingFractionalEven, SpacingFractionalOdd, VertexOrderCw,
                 VertexOrderCcw, Triangles, Quads, Isolines, PointMode},
      mode);
}

bool Holds(spirv::Words section, spirv::Words instruction) {
  for (const spirv::Instruction other :
       spirv::InstructionRange(section.data(), section.data() + section.size())) {
    if (std::ranges::equal(other, instruction)) return true;
  }
  return false;
}

}  // namespace

Id Linker::Map(Id id) { return ids_[id] != 0 ? ids_[id] : ids_[id] = context_.module.NewId(); }

spirv::Words Linker::Mapped(spirv::Instruction instruction, bool maps_result) {
  scratch_.assign(instruction.begin(), instruction.end());
  const auto map = [&](uint32_t word) { scratch_[word] = Map(instruction[word]); };
  const spirv::OpcodeInfo info = spirv::InfoOf(instruction.op());
  if (info.has_type()) map(1);
  if (info.has_result() && maps_result) map(info.first_operand() - 1);
  hooks_.module().ForEachIdOperand(instruction, map);
  return scratch_;
}

std::vector<uint32_t> Linker::FindMissing(Id function) {
  const spirv::Module& source = hooks_.module();
  std::vector<uint32_t> offsets;
  const auto find = [&](Id id) {
    const spirv::Definition definition = source.DefinitionOf(id);
    const bool is_local = definition.block != spirv::kNoBlock || source.OpOf(id) == Op::OpFunctionParameter;
    if (is_local || is_found_[id]) return;
    is_found_[id] = true;
    offsets.push_back(definition.offset);
  };
  const auto find_operands = [&](spirv::Instruction instruction) {
    if (hooks_.IsDebugInfo(instruction)) return;
    if (spirv::InfoOf(instruction.op()).has_type()) find(instruction[1]);
    source.ForEachIdOperand(instruction, [&](uint32_t word) { find(instruction[word]); });
  };

  find(function);
  for (size_t next = 0; next < offsets.size();) {
    const spirv::Instruction definition = source.At(offsets[next++]);
    if (definition.op() != Op::OpFunction) {
      find_operands(definition);
      for (const uint32_t offset : hooks_.AnnotationsOf(definition.result()))
        find_operands(source.At(offset));
    } else if (!hooks_.ServiceOf(definition.result())) {
      for (const spirv::Instruction instruction : hooks_.BodyOf(definition.result()))
        find_operands(instruction);
    }
  }
  std::ranges::sort(offsets);
  return offsets;
}

Result<Id> Linker::Link(Id function) {
  const spirv::Module& source = hooks_.module();
  ids_.resize(source.id_count());
  is_found_.resize(source.id_count());
  const std::vector<uint32_t> missing = FindMissing(function);

  // A type can point to itself, and the pointer is then announced before its struct.
  for (const uint32_t offset : missing) {
    for (const uint32_t annotation : hooks_.AnnotationsOf(source.At(offset).result())) {
      if (source.At(annotation).op() != Op::OpTypeForwardPointer) continue;
      context_.module.section(Section::kGlobals).Append(Mapped(source.At(annotation)));
    }
  }
  for (const uint32_t offset : missing) {
    const spirv::Instruction definition = source.At(offset);
    if (definition.op() == Op::OpFunction) {
      CopyFunction(definition.result());
    } else if (Status status = CopyGlobal(definition); !status) {
      return status.error();
    }
  }
  return ids_[function];
}

bool Linker::IsDecorated(Id id) const {
  return std::ranges::any_of(hooks_.AnnotationsOf(id),
                             [&](uint32_t offset) { return !IsName(hooks_.module().At(offset).op()); });
}

void Linker::CopyAnnotations(Id id) {
  for (const uint32_t offset : hooks_.AnnotationsOf(id)) {
    const spirv::Instruction annotation = hooks_.module().At(offset);
    if (annotation.op() == Op::OpTypeForwardPointer) continue;
    const Section section = IsName(annotation.op()) ? Section::kNames : Section::kAnnotations;
    context_.module.section(section).Append(Mapped(annotation));
  }
}

Status Linker::CopyGlobal(spirv::Instruction global) {
  Module& module = context_.module;
  const Op op = global.op();
  const Id id = global.result();
  if (op == Op::OpVariable) return CopyVariable(global);
  if (op == Op::OpString) return Error{ErrorCode::kUnsupported, "it prints text, which cannot be linked"};
  if (op == Op::OpExtInstImport && global.StringAt(2) == "GLSL.std.450") {
    ids_[id] = module.GlslImport();
    return {};
  }

  // SPIR-V forbids declaring most types twice, so what has no identity of its own is shared with the shader.
  const bool is_type = !spirv::InfoOf(op).has_type() && op != Op::OpExtInstImport;
  const bool is_constant = op >= Op::OpConstantTrue && op <= Op::OpConstantNull;
  if (((is_type && op != Op::OpTypeStruct) || is_constant) && !IsDecorated(id) && ids_[id] == 0) {
    const spirv::Words words = Mapped(global, /*maps_result=*/false);
    ids_[id] = is_type ? module.Type(op, words.subspan(2)) : module.Constant(op, words[1], words.subspan(3));
    return {};
  }
  module.section(op == Op::OpExtInstImport ? Section::kImports : Section::kGlobals).Append(Mapped(global));
  CopyAnnotations(id);
  return {};
}

Status Linker::CopyVariable(spirv::Instruction variable) {
  const spirv::Module& source = hooks_.module();
  const spirv::Instruction pointer = source.At(source.DefinitionOf(variable[1]).offset);
  if (pointer.op() != Op::OpTypePointer)
    return MakeError(ErrorCode::kMalformed, "the type of ", source.Describe(variable[2]), " is no pointer");
  const Id id = variable[2];
  const Id type = pointer[3];
  const Storage storage{variable[3]};

  const auto built_in_of = [&](Id target, Op op, uint32_t word) -> std::optional<spv::BuiltIn> {
    for (const uint32_t offset : hooks_.AnnotationsOf(target)) {
      const spirv::Instruction annotation = source.At(offset);
      if (annotation.op() == op && spv::Decoration{annotation[word]} == spv::Decoration::BuiltIn &&
          word + 1 < annotation.size()) {
        return spv::BuiltIn{annotation[word + 1]};
      }
    }
    return std::nullopt;
  };
  // An evaluation shader has an array of such blocks, gl_in.
  const Id block =
      source.OpOf(type) == Op::OpTypeArray ? source.At(source.DefinitionOf(type).offset)[2] : type;
  if (built_in_of(block, Op::OpMemberDecorate, 3)) {
    return Error{ErrorCode::kUnsupported,
                 "it uses gl_Position or its neighbours. Change the parameters oPos and oPts instead"};
  }
  if (const std::optional<spv::BuiltIn> built_in = built_in_of(id, Op::OpDecorate, 2)) {
    const auto has = [&](spv::Decoration decoration) {
      return std::ranges::any_of(hooks_.AnnotationsOf(id), [&](uint32_t offset) {
        return source.At(offset).op() == Op::OpDecorate &&
               spv::Decoration{source.At(offset)[2]} == decoration;
      });
    };
    ids_[id] = context_.module.BuiltIn(*built_in, storage, Map(type), has(spv::Decoration::Flat));
    // Vulkan demands these of some built-ins that the translator itself never reads.
    for (const spv::Decoration decoration : {spv::Decoration::Patch, spv::Decoration::Volatile}) {
      if (has(decoration)) context_.module.Decorate(ids_[id], decoration);
    }
    return {};
  }
  const Id initializer = variable.size() > 4 ? Map(variable[4]) : 0;
  ids_[id] = context_.module.Declare(storage, Map(type), initializer);
  CopyAnnotations(id);
  return {};
}

void Linker::CopyFunction(Id function) {
  Module& module = context_.module;
  module.NoteFunction();
  if (const Service* service = hooks_.ServiceOf(function)) return WriteService(Map(function), *service);
  for (const spirv::Instruction instruction : hooks_.BodyOf(function)) {
    if (hooks_.IsDebugInfo(instruction)) continue;
    module.section(Section::kFunctions).Append(Mapped(instruction));
    if (instruction.result() != 0) CopyAnnotations(instruction.result());
  }
}

void Linker::WriteService(Id function, const Service& service) {
  Module& module = context_.module;
  const Id type = module.TypeId(service.type);
  const std::array types{type, type};
  const Id first = module.BeginFunction(function, type, std::span(types).first(service.parameter_count));
  module.Label(module.NewId());
  const Expr result =
      service.write(context_, {&module, first, service.type}, {&module, first + 1, service.type});
  module.Code(Op::OpReturnValue, result.id);
  module.EndFunction();
}

Status Linker::Finish() {
  Module& module = context_.module;
  if (ids_.empty()) return {};
  for (const spirv::Instruction global : hooks_.module().globals()) {
    const Op op = global.op();
    if (op == Op::OpCapability) module.Capability(spv::Capability{global[1]});
    if (op == Op::OpExtension) module.Extension(global.StringAt(1));
    if (op == Op::OpMemoryModel && spv::AddressingModel{global[1]} != spv::AddressingModel::Logical &&
        module.section(Section::kMemoryModel).size() == 0) {
      module.section(Section::kMemoryModel).Append({global.begin(), global.size()});
    }
    if (op == Op::OpExecutionModeId) return Error{ErrorCode::kUnsupported, "it has an OpExecutionModeId"};
    if (op != Op::OpExecutionMode || IsDecidedByStage(spv::ExecutionMode{global[2]})) continue;
    scratch_.assign(global.begin(), global.end());
    scratch_[1] = module.entry_point();
    spirv::WordBuffer& modes = module.section(Section::kExecutionModes);
    if (!Holds(modes.words(), scratch_)) modes.Append(scratch_);
  }
  return {};
}

}  // namespace spvs::xenos
