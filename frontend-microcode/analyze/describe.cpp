#include <bit>
#include <bitset>

#include "analyze/analysis.h"
#include "analyze/float_constants.h"

namespace spvs::xenos {
namespace {

using IndexSet = std::bitset<256>;

template <typename IsKnown>
std::vector<uint32_t> List(const IndexSet& set, const IsKnown& is_known) {
  std::vector<uint32_t> list;
  size_t left = set.count();
  list.reserve(left);
  for (uint32_t first = 0; left != 0; first += 64) {
    for (uint64_t bits = (set >> first & IndexSet(UINT64_MAX)).to_ullong(); bits != 0;
         bits &= bits - 1, --left) {
      const uint32_t index = first + std::countr_zero(bits);
      if (!is_known(index)) list.push_back(index);
    }
  }
  return list;
}

std::vector<uint32_t> List(const IndexSet& set) {
  return List(set, [](uint32_t) { return false; });
}

void DescribeFlowConstants(const Program& program, const KnownConstants& known, Reflection& reflection) {
  IndexSet bools;
  IndexSet loops;
  for (const Flow& flow : program.flow) {
    if (flow.condition.kind == Condition::kBoolConstant) bools.set(flow.condition.bool_index);
    if (flow.op == FlowOp::kLoop || flow.op == FlowOp::kEndLoop) loops.set(flow.loop_constant);
  }
  reflection.bool_constants = List(bools, [&](uint32_t index) { return known.Bool(index).has_value(); });
  reflection.loop_constants = List(loops, [&](uint32_t index) { return known.Loop(index).has_value(); });
  for (const uint32_t index : List(bools)) {
    if (const auto value = known.Bool(index)) reflection.bool_literals.push_back({index, *value});
  }
  for (const uint32_t index : List(loops)) {
    if (const auto value = known.Loop(index)) reflection.loop_literals.push_back({index, *value});
  }
}

bool NamesExportStream(const Alu& alu) {
  const Source& stream = alu.vector_sources[2];
  return alu.is_export && alu.vector_destination.index == kExportAddress && alu.vector_op == VectorOp::kMad &&
         stream.is_constant && stream.indexing == Indexing::kNone;
}

void DescribeInstructions(const Program& program, const KnownConstants& known, Reflection& reflection) {
  const NamedFloats named(program);
  const IndexSet& floats = named.indices;
  reflection.indexes_float_constants = named.are_indexed;
  IndexSet streams;
  for (const Instruction& instruction : program.instructions) {
    const Alu* alu = std::get_if<Alu>(&instruction.operation);
    if (alu && NamesExportStream(*alu)) streams.set(alu->vector_sources[2].index);
  }
  reflection.float_constants = List(floats, [&](uint32_t index) { return known.Float(index) != nullptr; });
  for (const uint32_t index : List(reflection.indexes_float_constants ? ~IndexSet() : floats)) {
    if (const FloatLiteral* literal = known.Float(index)) reflection.float_literals.push_back(*literal);
  }
  reflection.export_stream_constants = List(streams);
}

void DescribeInterface(const Analysis& analysis, Reflection& reflection) {
  const Survey& survey = analysis.survey;
  const bool is_pixel = reflection.stage == Stage::kPixel;
  for (uint32_t index = 0; index < kInterpolatorCount; ++index) {
    const LaneMask used = is_pixel ? analysis.liveness.In(0)[index] : survey.exported[kOutputs + index];
    if (used != 0 && (survey.interpolator_mask >> index & 1) != 0) {
      reflection.interpolators.push_back(survey.interpolators[index]);
    }
    if (is_pixel && survey.exported[kOutputs + index] != 0) reflection.color_mask |= 1U << index;
  }
  reflection.reads_parameters =
      is_pixel && analysis.parameter_register && analysis.liveness.In(0)[*analysis.parameter_register] != 0;
  (is_pixel ? reflection.writes_depth : reflection.writes_position) = survey.exported[kPositionOrDepth] != 0;
  const LaneMask first_inputs = analysis.liveness.In(0)[0];
  reflection.domain = analysis.domain;
  reflection.may_be_tessellated =
      analysis.needs_domain || analysis.domain != Domain::kNone ||
      (!is_pixel && !analysis.survey.indexes_registers && (first_inputs & 0b110) == 0b110);
  reflection.writes_point_size = (survey.exported[kPointState] & kLaneX) != 0;
  reflection.kills_vertices = (survey.exported[kPointState] & kLaneZ) != 0;
}

}  // namespace

Reflection Describe(const Analysis& analysis) {
  const Survey& survey = analysis.survey;
  Reflection reflection{.stage = analysis.program.stage,
                        .instructions = static_cast<uint32_t>(analysis.program.instructions.size()),
                        .indexes_registers = survey.indexes_registers,
                        .vertex_fetches = survey.vertex_fetches,
                        .textures = survey.textures,
                        .samplers = survey.samplers,
                        .kills = survey.kills,
                        .exports_memory = survey.exports_memory,
                        .texture_lanes = survey.texture_lanes,
                        .texture_dimensions = survey.texture_dimensions};
  DescribeFlowConstants(analysis.program, *analysis.known, reflection);
  DescribeInstructions(analysis.program, *analysis.known, reflection);
  DescribeInterface(analysis, reflection);
  for (uint32_t index = 0; index < survey.texture_dimensions.size(); ++index) {
    if (survey.texture_dimensions[index] != 0) reflection.texture_fetch_constants.push_back(index);
  }
  return reflection;
}

}  // namespace spvs::xenos
