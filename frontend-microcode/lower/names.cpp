#include "lower/names.h"

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/message.h"
#include "lower/context.h"
#include "lower/interface.h"

namespace spvs::xenos {
namespace {

constexpr std::array kUsageNames{
    "position", "blend_weight", "blend_indices",        "normal", "point_size", "texcoord", "tangent",
    "binormal", "tess_factor",  "transformed_position", "color",  "fog",        "depth",    "sample"};
constexpr std::array kViewNames{"2d", "2d_array", "3d", "cube"};
constexpr std::array<const char*, kConstantBufferCount> kBufferNames{
    "vertex_floats",  "pixel_floats",       "bools_and_loops",  "fetch_constants",
    "draw_constants", "vertex_descriptors", "pixel_descriptors"};

std::string SemanticSuffix(const std::optional<Semantic>& semantic) {
  const auto usage = semantic ? static_cast<size_t>(semantic->usage) : kUsageNames.size();
  return usage < kUsageNames.size() ? Concat("_", kUsageNames[usage], semantic->index) : "";
}

// Empty for a built-in that only a hook or a later version uses. A debugger knows it by its decoration.
const char* BuiltInName(spv::BuiltIn built_in) {
  switch (built_in) {
    case spv::BuiltIn::Position:
      return "oPos";
    case spv::BuiltIn::PointSize:
      return "oPts";
    case spv::BuiltIn::FragDepth:
      return "oDepth";
    case spv::BuiltIn::VertexIndex:
      return "vertex_index";
    case spv::BuiltIn::FragCoord:
      return "pixel_position";
    case spv::BuiltIn::FrontFacing:
      return "front_facing";
    case spv::BuiltIn::TessCoord:
      return "domain_location";
    default:
      return "";
  }
}

template <typename Visit>
void ForEachInstruction(std::span<const uint32_t> words, const Visit& visit) {
  while (!words.empty()) {
    const uint32_t count = words[0] >> spv::WordCountShift;
    visit(static_cast<Op>(words[0] & spv::OpCodeMask), words.first(count));
    words = words.subspan(count);
  }
}

class Namer {
 public:
  explicit Namer(Context& context)
      : context_(context),
        module_(context.module),
        survey_(context.analysis.survey),
        is_named_(module_.bound()) {}

  // What a hook has written is checked only later, so any instruction may be too short.
  void Run() {
    ForEachInstruction(Section(spirv::Section::kNames), [&](Op op, auto words) {
      if (op == Op::OpName && words.size() > 1 && words[1] < is_named_.size()) is_named_[words[1]] = true;
    });
    NameInputsAndOutputs();
    // A constant that is moved to a register is not that register.
    ForEachInstruction(Section(spirv::Section::kGlobals), [&](Op op, auto words) {
      if (op >= Op::OpConstantTrue && op <= Op::OpConstantNull && words.size() > 2 &&
          words[2] < is_named_.size())
        is_named_[words[2]] = true;
    });
    for (const NameNote& note : module_.notes()) Name(note.id, TextOf(note));
  }

 private:
  spirv::Words Section(spirv::Section section) { return module_.section(section).words(); }

  void Name(Id id, const std::string& text) {
    if (text.empty() || id >= is_named_.size() || is_named_[id]) return;
    is_named_[id] = true;
    module_.Name(id, text);
  }

  void NameInputsAndOutputs() {
    std::vector<bool> is_output(module_.bound());
    ForEachInstruction(Section(spirv::Section::kGlobals), [&](Op op, auto words) {
      if (op == Op::OpVariable && Storage{words[3]} == Storage::Output && words[2] < is_output.size())
        is_output[words[2]] = true;
    });
    ForEachInstruction(Section(spirv::Section::kAnnotations), [&](Op op, auto words) {
      if (op != Op::OpDecorate || words.size() != 4 || words[1] >= is_output.size()) return;
      const spv::Decoration decoration{words[2]};
      if (decoration == spv::Decoration::BuiltIn) Name(words[1], BuiltInName(spv::BuiltIn{words[3]}));
      if (decoration == spv::Decoration::Location)
        Name(words[1], LocationName(words[3], is_output[words[1]]));
    });
  }

  std::string LocationName(uint32_t location, bool is_output) const {
    const bool is_pixel = context_.IsPixelShader();
    if (is_pixel && is_output) return Concat("oC", location);
    if (is_pixel || is_output) {
      const uint32_t mask = InterpolatorMask(context_.analysis, context_.key);
      for (uint32_t index = 0; index < kInterpolatorCount; ++index) {
        if ((mask >> index & 1) == 0 || LocationOf(index, context_.analysis, context_.key) != location)
          continue;
        return Concat(is_output ? "o" : "in_r", index, SemanticSuffix(survey_.interpolators[index].semantic));
      }
    } else if (context_.analysis.domain != Domain::kNone) {
      return "in_control_points";
    } else {
      for (const VertexFetchInfo& fetch : survey_.vertex_fetches) {
        if (fetch.source == FetchSource::kAttribute && fetch.location == location && fetch.semantic) {
          return "in" + SemanticSuffix(fetch.semantic);
        }
      }
    }
    return Concat(is_output ? "out_" : "in_", location);
  }

  // `c5`, or `c5_World_1` if it is the second register of the source code's World.
  std::string WithVariable(const char* prefix, RegisterSet set, uint32_t index) const {
    constexpr size_t kMaxLength = 255;
    for (const NamedConstant& variable : context_.analysis.known->shader().variables) {
      const uint32_t offset = index - variable.first;
      if (variable.set != set || index < variable.first || offset >= variable.count) continue;
      const std::string name = std::string(variable.name.c_str()).substr(0, kMaxLength);
      return Concat(prefix, index, "_", name, variable.count > 1 ? Concat("_", offset) : "");
    }
    return Concat(prefix, index);
  }

  std::string DescriptorName(size_t number) const {
    if (number >= survey_.textures.size()) {
      const SamplerInfo& sampler = survey_.samplers[number - survey_.textures.size()];
      return WithVariable("tf", RegisterSet::kSampler, sampler.fetch_constant) + "_sampler";
    }
    const TextureInfo& texture = survey_.textures[number];
    return Concat(WithVariable("tf", RegisterSet::kSampler, texture.fetch_constant), "_",
                  kViewNames[static_cast<size_t>(texture.view)], texture.is_signed ? "_signed" : "");
  }

  static std::string RegisterName(uint32_t reg) {
    if (reg < kTemporaryCount) return Concat("r", reg);
    if (reg == kP0) return "p0";
    if (reg == kA0) return "a0";
    return "";
  }

  std::string TextOf(const NameNote& note) const {
    const uint32_t number = note.number;
    switch (note.kind) {
      case Named::kRegister:
        return RegisterName(number);
      case Named::kRegisterArray:
        return "r";
      case Named::kFloatConstant:
        return WithVariable("c", RegisterSet::kFloat, number);
      case Named::kIndexedFloatConstant:
        return WithVariable("c", RegisterSet::kFloat, number) + "_indexed";
      case Named::kBoolConstant:
        return WithVariable("b", RegisterSet::kBool, number);
      case Named::kLoopConstant:
        return WithVariable("i", RegisterSet::kLoop, number);
      case Named::kDescriptor:
        return DescriptorName(number);
      case Named::kDescriptorArray:
        return number < kViewNames.size() ? Concat("textures_", kViewNames[number]) : "samplers";
      case Named::kConstantBuffer:
        return kBufferNames[number];
      case Named::kAddresses:
        return "buffer_addresses";
      case Named::kGuestMemory:
        return "guest_memory";
      case Named::kVertexTables:
        return "vertex_tables";
    }
    return "";
  }

  Context& context_;
  Module& module_;
  const Survey& survey_;
  std::vector<bool> is_named_;
};

}  // namespace

void WriteNames(Context& context) { Namer(context).Run(); }

}  // namespace spvs::xenos
