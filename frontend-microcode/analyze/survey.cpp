#include "analyze/survey.h"

#include <algorithm>
#include <utility>

#include "analyze/operands.h"
#include "analyze/texture_descriptors.h"
#include "base/message.h"

namespace spvs::xenos {
namespace {

// Separately translated stages must agree on locations, so the common semantics have fixed ones below 30. The
// others get locations that few devices have, until LinkInterpolators packs them.
uint32_t LocationOf(Semantic semantic) {
  struct Fixed {
    Usage usage;
    uint32_t count;
  };
  static constexpr Fixed kFixed[] = {{Usage::kTexCoord, 16},   {Usage::kColor, 4},   {Usage::kNormal, 2},
                                     {Usage::kPosition, 2},    {Usage::kTangent, 1}, {Usage::kBinormal, 1},
                                     {Usage::kFog, 1},         {Usage::kDepth, 1},   {Usage::kBlendWeight, 1},
                                     {Usage::kBlendIndices, 1}};
  uint32_t first = 0;
  for (const Fixed& fixed : kFixed) {
    if (fixed.usage == semantic.usage && semantic.index < fixed.count) return first + semantic.index;
    first += fixed.count;
  }
  return first + 16 * static_cast<uint32_t>(semantic.usage) + semantic.index;
}

void ListInterpolators(const Shader& shader, Survey& survey) {
  for (uint32_t index = 0; index < kInterpolatorCount; ++index) survey.interpolators[index] = {index, index};
  survey.interpolator_mask = shader.interpolators ? 0 : 0xFFFF;
  survey.centroid_mask = 0;
  if (!shader.interpolators) return;
  for (const Interpolator& entry : *shader.interpolators) {
    survey.interpolators[entry.index] = {entry.index, LocationOf(entry.semantic), entry.semantic};
    survey.interpolator_mask |= 1 << entry.index;
    survey.centroid_mask |= entry.centroid << entry.index;
  }
}

void NoteAlu(const Alu& alu, Survey& survey) {
  const OpInfo& vector = Info(alu.vector_op);
  const OpInfo& scalar = Info(alu.scalar_op);
  survey.kills |= vector.effect == Effect::kKill || scalar.effect == Effect::kKill;
  if (alu.is_export) survey.exported[ExportRegister(alu.vector_destination.index)] |= alu.ExportedLanes();
  survey.indexes_registers |= alu.vector_destination.relative || alu.scalar_destination.relative;
  alu.ForEachSource([&](const Source& source) {
    survey.indexes_registers |= !source.is_constant && source.indexing != Indexing::kNone;
  });
}

void NoteOperands(const FetchOperands& fetch, Survey& survey) {
  survey.indexes_registers |= fetch.destination.relative || fetch.source.indexing != Indexing::kNone;
}

void NoteTexture(const TextureFetch& fetch, Survey& survey) {
  if (fetch.op >= TextureOp::kSetLod || fetch.op == TextureOp::kGetGradients) return;
  const uint32_t index = fetch.sampler.fetch_constant;
  survey.texture_dimensions[index] |= 1 << std::to_underlying(fetch.dimension);
  if (fetch.op == TextureOp::kFetch) survey.texture_lanes[index] |= ResultLanes(fetch, kAllLanes);
}

Error TooMany(uint32_t slot, const char* what, uint32_t limit) {
  return MakeError(ErrorCode::kLimitExceeded, "microcode slot ", slot, ": the shader has more ", what,
                   " than the limit of ", limit);
}

}  // namespace

Status Survey::Run(const Shader& shader, const Program& program, const Host& host) {
  exported = {};
  texture_lanes = texture_dimensions = {};
  indexes_registers = kills = false;
  textures.clear();
  samplers.clear();
  resource_of.resize(program.instructions.size());
  ListInterpolators(shader, *this);

  for (size_t index = 0; index < program.instructions.size(); ++index) {
    const Instruction& instruction = program.instructions[index];
    if (const Alu* alu = std::get_if<Alu>(&instruction.operation)) {
      NoteAlu(*alu, *this);
    } else if (const auto* vertex = std::get_if<VertexFetch>(&instruction.operation)) {
      NoteOperands(*vertex, *this);
    } else if (const auto* texture = std::get_if<TextureFetch>(&instruction.operation)) {
      NoteOperands(*texture, *this);
      if (texture->op == TextureOp::kGetBorderFraction && !host.has_texture_constants) {
        return MakeError(ErrorCode::kUnsupported, "microcode slot ", instruction.slot,
                         ": getBCF needs the address modes of a fetch constant, and the host has none");
      }
      NoteTexture(*texture, *this);
      resource_of[index] = static_cast<uint16_t>(ListDescriptors(*texture, shader.stage, host, *this));
      if (samplers.size() > kMaxSamplers)
        return TooMany(instruction.slot, "different samplers", kMaxSamplers);
    }
  }
  kills &= shader.stage == Stage::kPixel;
  exports_memory = std::any_of(&exported[kMemoryValues], &exported[kMemoryValues + kExportDataCount],
                               [](LaneMask lanes) { return lanes != 0; });
  return {};
}

}  // namespace spvs::xenos
