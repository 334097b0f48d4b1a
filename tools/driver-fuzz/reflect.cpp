#include "driver-fuzz/reflect.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "io/failure.h"
#include "spirv/module.h"

namespace spvs::tools::fuzz {
namespace {

using spirv::Id;
using spirv::Instruction;
using spv::Decoration;
using spv::Op;
using spv::StorageClass;

constexpr uint32_t kWhole = UINT32_MAX;  // In place of a member's index.
constexpr uint32_t kUnsizedArrayLength = 16;
constexpr uint32_t kMaxSets = 32;
constexpr uint32_t kMaxLocations = 256;

std::optional<VkShaderStageFlagBits> StageOf(spv::ExecutionModel model) {
  if (model == spv::ExecutionModel::GLCompute) return VK_SHADER_STAGE_COMPUTE_BIT;
  if (model == spv::ExecutionModel::Vertex) return VK_SHADER_STAGE_VERTEX_BIT;
  if (model == spv::ExecutionModel::Fragment) return VK_SHADER_STAGE_FRAGMENT_BIT;
  return std::nullopt;
}

class Reflector {
 public:
  explicit Reflector(std::span<const uint32_t> words) {
    Unwrap(module_.Read(words));
    for (const Instruction it : module_.globals()) {
      const uint32_t last_word = module_.OffsetOf(it) + it.size() - 1;
      if (it.op() == Op::OpDecorate) decorations_[{it[1], kWhole, Decoration{it[2]}}] = last_word;
      if (it.op() == Op::OpMemberDecorate) decorations_[{it[1], it[2], Decoration{it[3]}}] = last_word;
    }
    needs_.module.assign(words.begin(), words.end());
  }

  Needs Run(const std::string& wanted) && {
    const Instruction entry = FindEntryPoint(wanted);
    needs_.entry_point = entry.StringAt(3);
    needs_.stage = *StageOf(spv::ExecutionModel{entry[1]});
    for (size_t i = 4 + needs_.entry_point.size() / 4; i < entry.size(); ++i) AddInterface(Find(entry[i]));
    for (const Id id : GlobalsUsedBy(entry[2])) AddResource(Find(id));
    for (const Instruction it : module_.globals()) {
      if (it.op() == Op::OpTypePointer)
        needs_.buffer_addresses |= StorageClass{it[2]} == StorageClass::PhysicalStorageBuffer;
      if (it.op() == Op::OpExecutionMode && it[1] == entry[2] && it.size() == 6 &&
          spv::ExecutionMode{it[2]} == spv::ExecutionMode::LocalSize) {
        needs_.workgroup_invocations = uint64_t{it[3]} * it[4] * it[5];
      }
    }
    return std::move(needs_);
  }

 private:
  Instruction Find(Id id) const {
    const uint32_t offset = module_.DefinitionOf(id).offset;
    if (offset == 0) throw Failure("%{} is not defined", id);
    return module_.At(offset);
  }
  Instruction PointeeOf(Instruction variable) const { return Find(Find(variable[1])[3]); }

  std::optional<uint32_t> Decorated(Id id, Decoration decoration, uint32_t member = kWhole) const {
    const auto found = decorations_.find({id, member, decoration});
    return found == decorations_.end() ? std::nullopt : std::optional(module_.words()[found->second]);
  }

  Instruction FindEntryPoint(const std::string& wanted) const {
    for (const Instruction it : module_.globals()) {
      if (it.op() != Op::OpEntryPoint || !StageOf(spv::ExecutionModel{it[1]})) continue;
      if (wanted.empty() || it.StringAt(3) == wanted) return it;
    }
    throw Failure("the module has no compute, vertex or fragment entry point{}",
                  wanted.empty() ? "" : " called " + wanted);
  }

  // Entry points of one module may give one binding to different resources.
  std::set<Id> GlobalsUsedBy(Id entry) const {
    std::set<Id> variables;
    std::set<Id> seen{entry};
    for (std::vector<Id> stack{entry}; !stack.empty();) {
      const auto function = std::ranges::find(module_.functions(), stack.back(), &spirv::Function::id);
      if (function == module_.functions().end()) throw Failure("%{} is no function", stack.back());
      stack.pop_back();
      for (const Instruction it : module_.Between(function->begin, function->end)) {
        module_.ForEachIdOperand(it, [&](uint32_t index) {
          const Op op = module_.OpOf(it[index]);
          if (op == Op::OpFunction && seen.insert(it[index]).second) stack.push_back(it[index]);
          if (op == Op::OpVariable) variables.insert(it[index]);
        });
      }
    }
    return variables;
  }

  uint32_t LengthOf(Instruction array) const {
    if (array.op() == Op::OpTypeRuntimeArray) return kUnsizedArrayLength;
    const Instruction length = Find(array[3]);
    return length.op() == Op::OpConstant || length.op() == Op::OpSpecConstant ? length[3]
                                                                              : kUnsizedArrayLength;
  }

  static Slot::Kind KindOf(Instruction scalar) {
    if (scalar.op() != Op::OpTypeInt) return Slot::Kind::kFloat;
    return scalar[3] ? Slot::Kind::kSigned : Slot::Kind::kUnsigned;
  }

  void AddInterface(Instruction variable) {
    if (variable.op() != Op::OpVariable || Decorated(variable[2], Decoration::BuiltIn)) return;
    const StorageClass storage{variable[3]};
    if (storage != StorageClass::Input && storage != StorageClass::Output) return;
    Instruction type = PointeeOf(variable);
    if (Decorated(variable[2], Decoration::PerVertexKHR) && type.op() == Op::OpTypeArray) {
      type = Find(type[2]);
    }
    Slot next{.location = Decorated(variable[2], Decoration::Location).value_or(0),
              .component = Decorated(variable[2], Decoration::Component).value_or(0)};
    AddSlots(type, next, storage == StorageClass::Input ? needs_.inputs : needs_.outputs);
  }

  // Advances `next` past the locations that the type takes.
  void AddSlots(Instruction type, Slot& next, std::vector<Slot>& slots) const {
    if (next.location > kMaxLocations) {
      throw Failure("location {} is past every device's limit", next.location);
    }
    if (type.op() == Op::OpTypeStruct) {
      for (uint32_t member = 0; member + 2 < type.size(); ++member) {
        if (Decorated(type[1], Decoration::BuiltIn, member)) continue;
        next.location = Decorated(type[1], Decoration::Location, member).value_or(next.location);
        next.component = Decorated(type[1], Decoration::Component, member).value_or(0);
        AddSlots(Find(type[member + 2]), next, slots);
      }
    } else if (type.op() == Op::OpTypeArray || type.op() == Op::OpTypeMatrix) {
      const uint32_t count = type.op() == Op::OpTypeMatrix ? type[3] : LengthOf(type);
      for (uint32_t i = 0; i < count; ++i) AddSlots(Find(type[2]), next, slots);
    } else {
      const bool is_vector = type.op() == Op::OpTypeVector;
      const Instruction scalar = is_vector ? Find(type[2]) : type;
      slots.push_back({next.location, next.component, KindOf(scalar), scalar[2], is_vector ? type[3] : 1});
      next.location += slots.back().bits * slots.back().count > 128 ? 2 : 1;
    }
  }

  VkDescriptorType DescriptorTypeOf(Instruction type, StorageClass storage) const {
    if (type.op() == Op::OpTypeStruct) {
      const bool writable =
          storage == StorageClass::StorageBuffer || Decorated(type[1], Decoration::BufferBlock);
      return writable ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    }
    if (type.op() == Op::OpTypeSampler) return VK_DESCRIPTOR_TYPE_SAMPLER;
    if (type.op() == Op::OpTypeAccelerationStructureKHR) return VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
    const bool combined = type.op() == Op::OpTypeSampledImage;
    const Instruction image = combined ? Find(type[2]) : type;
    if (image.op() != Op::OpTypeImage) {
      throw Failure("no descriptor holds an {}", spirv::OpcodeName(type.op()));
    }
    const spv::Dim dimension{image[3]};
    const bool is_storage = image[7] == 2;
    if (dimension == spv::Dim::SubpassData) return VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
    if (dimension == spv::Dim::Buffer) {
      return is_storage ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    }
    if (combined) return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    return is_storage ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
  }

  void AddResource(Instruction variable) {
    const StorageClass storage{variable[3]};
    needs_.push_constants |= storage == StorageClass::PushConstant;
    const std::optional<uint32_t> number = Decorated(variable[2], Decoration::Binding);
    if (!number) return;
    Instruction type = PointeeOf(variable);
    uint32_t count = 1;
    for (; type.op() == Op::OpTypeArray || type.op() == Op::OpTypeRuntimeArray; type = Find(type[2])) {
      count *= LengthOf(type);
    }
    AddBinding(variable[2], {*number, DescriptorTypeOf(type, storage), count, needs_.stage});
    if (const auto first = Decorated(variable[2], Decoration::InputAttachmentIndex)) {
      for (uint32_t i = 0; i < count; ++i) {
        needs_.input_attachments.push_back({*first + i, 0, KindOf(Find(type[2]))});
      }
    }
  }

  void AddBinding(Id variable, VkDescriptorSetLayoutBinding binding) {
    const uint32_t set = Decorated(variable, Decoration::DescriptorSet).value_or(0);
    if (set >= kMaxSets) throw Failure("descriptor set {} is past every device's limit", set);
    if (set >= needs_.sets.size()) needs_.sets.resize(set + 1);
    gpu::SetBindings& bindings = needs_.sets[set];
    const auto find = [&] {
      return std::ranges::find(bindings, binding.binding, &VkDescriptorSetLayoutBinding::binding);
    };
    while (find() != bindings.end() && find()->descriptorType != binding.descriptorType) ++binding.binding;
    const auto other = find();
    needs_.module[decorations_.at({variable, kWhole, Decoration::Binding})] = binding.binding;
    if (other == bindings.end()) return bindings.push_back(binding);
    other->descriptorCount = std::max(other->descriptorCount, binding.descriptorCount);
  }

  spirv::Module module_;
  std::map<std::tuple<Id, uint32_t, Decoration>, uint32_t> decorations_;  // Where each one's value is.
  Needs needs_;
};

}  // namespace

Needs Reflect(std::span<const uint32_t> words, const std::string& entry_point) {
  return Reflector(words).Run(entry_point);
}

}  // namespace spvs::tools::fuzz
