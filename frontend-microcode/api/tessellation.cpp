#include "lower/tessellation.h"

#include <cstdint>
#include <memory>
#include <vector>

#include "analyze/analysis.h"
#include "analyze/draw_fields.h"
#include "base/message.h"
#include "lower/interface.h"
#include "lower/vertex_index.h"
#include "spv_structurize/structurize.h"
#include "spv_structurize/xenos_tessellation.h"

namespace spvs::xenos {
namespace {

// The GPU register VGT_DRAW_INITIATOR.
struct DrawInitiator {
  uint32_t bits;

  uint32_t PrimitiveType() const { return bits & 63; }
  // Otherwise the draw ignores VGT_OUTPUT_PATH_CNTL, which may be left over from another.
  bool IsExplicit() const { return (bits >> 8 & 3) != 0 || PrimitiveType() >= 0x10; }
  bool HasBufferOf32BitIndices() const { return (bits >> 6 & 3) == 0 && (bits >> 11 & 1) != 0; }
};

Domain DomainOf(uint32_t primitive_type) {
  switch (primitive_type) {
    case 0x04:
      return Domain::kTriangle;
    case 0x0D:
      return Domain::kQuad;
    case 0x11:
      return Domain::kTrianglePatch;
    case 0x12:
      return Domain::kQuadPatch;
    default:
      return Domain::kNone;
  }
}

// The range has a place by default, so a host that lays out its own fields can easily leave it under them.
Status CheckRange(const DrawLayout& draw) {
  const DrawField& range = draw.tessellation_range;
  if (!range) return NotPlaced("tessellation", "tessellation_range");
  Status status;
  ForEachDrawField(draw, [&](const char* name, const DrawField& field, uint32_t bits) {
    if (!field || &field == &range) return;
    if (field.offset < range.offset + 2 * sizeof(float) && range.offset < field.offset + (bits + 7) / 8)
      status = MakeError(ErrorCode::kMalformed, "the draw field tessellation_range overlaps ", name);
  });
  return status;
}

// The fixed stages reach the host's buffers as a guest's shader does, so they are written in the context of
// one that does nothing.
class FixedStageWriter {
 public:
  FixedStageWriter(const Key& key, const Host& host) : host_(host) {
    key_.domain = key.domain;
    key_.tessellation_mode = key.tessellation_mode;
  }

  Status Prepare() {
    const Shader lone_exece{Stage::kVertex, {1, 0x2000, 0}};
    return analysis_.Run(lone_exece, key_, host_, {});
  }

  Status Write(spv::ExecutionModel model, void (*write_body)(Context&), std::vector<uint32_t>& output) {
    module_.Begin(host_.spirv_version);
    Context context(module_, analysis_, key_, host_);
    module_.Label(module_.NewId());
    context.resources.BeginBlock();
    write_body(context);
    if (!context.resources.status) return context.resources.status;
    if (Status status = module_.CheckBindings(); !status) return status;
    module_.Code(Op::OpReturn);
    module_.End(model, output);
    if (module_.selection_count() == 0 && !module_.has_other_branches()) return {};
    const std::vector<uint32_t> unstructured = output;
    const Result<Statistics> done = Structurizer().Run(unstructured, output);
    return done ? Status{} : done.error();
  }

 private:
  const Host& host_;
  Key key_;
  Analysis analysis_;
  Module module_;
};

}  // namespace

Status ChooseTessellation(const TessellationRegisters& registers, Key& key) {
  const DrawInitiator draw{registers.vgt_draw_initiator};
  if (!draw.IsExplicit() || (registers.vgt_output_path_cntl & 3) != 1) {
    key.domain = Domain::kNone;
    key.tessellation_mode = TessellationMode::kDiscrete;
    return {};
  }
  const Domain domain = DomainOf(draw.PrimitiveType());
  if (domain == Domain::kNone) {
    return MakeError(ErrorCode::kUnsupported, "VGT_DRAW_INITIATOR has primitive type ", draw.PrimitiveType(),
                     ", and only lists and patches of triangles and quads can be tessellated");
  }
  const auto mode = static_cast<TessellationMode>(registers.vgt_hos_cntl & 3);
  if (mode > TessellationMode::kAdaptive)
    return Error{ErrorCode::kMalformed, "VGT_HOS_CNTL has tessellation mode 3, which is undefined"};
  if (Status status = CheckTessellationMode(domain, mode); !status) return status;
  if (mode == TessellationMode::kAdaptive && !draw.HasBufferOf32BitIndices()) {
    return Error{ErrorCode::kMalformed,
                 "adaptive tessellation reads its factors from an index buffer of 32 bits, and "
                 "VGT_DRAW_INITIATOR names none"};
  }
  key.domain = domain;
  key.tessellation_mode = mode;
  return {};
}

Result<TessellationStages> MakeTessellationStages(const Key& key, const Host& host) {
  if (key.domain == Domain::kNone) return Error{ErrorCode::kMalformed, "the key has no domain to tessellate"};
  const auto writer = std::make_unique<FixedStageWriter>(key, host);
  TessellationStages stages;
  Status status = writer->Prepare();
  if (status) status = CheckTessellationMode(key.domain, key.tessellation_mode);
  if (status) status = CheckRange(host.draw);
  if (status) status = CheckIndexFields(host.draw);
  if (status) status = writer->Write(spv::ExecutionModel::Vertex, WriteFixedVertexStage, stages.vertex);
  if (status)
    status = writer->Write(spv::ExecutionModel::TessellationControl, WriteFixedControlStage, stages.control);
  if (!status) return status.error();
  stages.patch_control_points = PatchControlPoints(key.domain, key.tessellation_mode);
  return stages;
}

}  // namespace spvs::xenos
