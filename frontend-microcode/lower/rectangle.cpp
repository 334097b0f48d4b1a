#include "lower/rectangle.h"

#include <algorithm>
#include <array>

#include "base/assert.h"
#include "lower/vertex_index.h"

namespace spvs::xenos {
namespace {

constexpr uint32_t kGuestVertices = 3;
using Corners = std::array<Expr, kGuestVertices>;

// The number of the vertex that faces the longest edge.
Expr FirstCorner(const Corners& positions) {
  Corners lengths;  // Squared.
  for (uint32_t i = 0; i < kGuestVertices; ++i) {
    const Expr edge = Shuffle(positions[(i + 2) % 3] - positions[(i + 1) % 3], {0, 1});
    lengths[i] = edge.module->Compute(Op::OpDot, kFloat, edge.id, edge.id);
  }
  const Expr otherwise = Select(lengths[1] > lengths[2], kUint, 1, 2);
  return Select(lengths[0] > lengths[1] && lengths[0] > lengths[2], 0, otherwise);
}

Expr HasNan(const Corners& positions) {
  const auto is_nan = [&](uint32_t i) { return Unary(Op::OpIsNan, positions[i], Scalar::kBool); };
  return Any(is_nan(0) || is_nan(1) || is_nan(2));
}

}  // namespace

Rectangle::Rectangle(Module& module) : module_(module) {
  guest_vertex_ = module_.BeginProcedure(function_, kUint);
}

void Rectangle::Keep(const VertexOutput& output, Expr value) {
  const Id values =
      module_.Declare(Storage::Private, module_.Array(module_.TypeId(value.type), kGuestVertices));
  module_.Store(module_.Chain(Storage::Private, value.type, values, {guest_vertex_.id}), value);
  kept_.push_back({output, value.type, values});
}

Expr Rectangle::Load(const Kept& kept, Id guest_vertex) {
  return module_.Load(kept.type, module_.Chain(Storage::Private, kept.type, kept.values, {guest_vertex}));
}

void Rectangle::ShadeGuestVertices() {
  const Id counter = module_.Local(kUint);
  const Id loop = module_.NewId();
  const Id done = module_.NewId();
  module_.Jump(loop);
  module_.Label(loop);
  const Expr vertex = module_.Load(kUint, counter);
  module_.Value(Op::OpFunctionCall, module_.Void(), {function_, vertex.id});
  const Expr next = vertex + 1;
  module_.Store(counter, next);
  module_.Branch(next < kGuestVertices, loop, done);
  module_.Label(done);
}

void Rectangle::Finish() {
  module_.EndFunction();
  module_.Label(module_.NewId());
  ShadeGuestVertices();

  const auto position =
      std::ranges::find(kept_, VertexOutput::kPosition, [](const Kept& kept) { return kept.output.kind; });
  SPVS_ASSERT(position != kept_.end());
  Corners positions;
  for (uint32_t i = 0; i < kGuestVertices; ++i) positions[i] = Load(*position, module_.Index(i));
  const Expr host_vertex = HostVertexIndex(module_) & 3;
  const Expr is_fourth = Equal(host_vertex, 3);
  // Counting on from the first corner, the fourth vertex comes round to the one that it mirrors.
  const Expr own = FirstCorner(positions) + host_vertex;
  Corners order;
  for (uint32_t i = 0; i < kGuestVertices; ++i) order[i] = Binary(Op::OpUMod, own + i, kGuestVertices);

  for (const Kept& kept : kept_) {
    const Corners v{Load(kept, order[0].id), Load(kept, order[1].id), Load(kept, order[2].id)};
    if (kept.output.kind == VertexOutput::kCullDistance) {
      // Both triangles go if the guest's three vertices are outside, and otherwise neither.
      kept.output.Store(Glsl(spv::GlslStd450::NMax, Glsl(spv::GlslStd450::NMax, v[0], v[1]), v[2]));
      continue;
    }
    const Expr value = Select(is_fourth, v[1] - v[0] + v[2], v[0]);
    kept.output.Store(&kept == &*position ? DropIf(HasNan(positions), value) : value);
  }
  module_.Code(Op::OpReturn);
}

}  // namespace spvs::xenos
