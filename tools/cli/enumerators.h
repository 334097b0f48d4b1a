// What the library's enumerators are called in JSON, in the order of their values.
#pragma once

#include <array>

#include "spv_structurize/xenos.h"

namespace spvs::cli {

constexpr auto NamesOf(xenos::Usage) {
  return std::array{"position", "blend_weight", "blend_indices", "normal",      "point_size",
                    "texcoord", "tangent",      "binormal",      "tess_factor", "transformed_position",
                    "color",    "fog",          "depth",         "sample"};
}
constexpr auto NamesOf(xenos::RegisterSet) { return std::array{"bool", "loop", "float", "sampler"}; }
constexpr auto NamesOf(xenos::ImageView) { return std::array{"2d", "2d_array", "3d", "cube"}; }
constexpr auto NamesOf(xenos::Filter) { return std::array{"point", "linear", "base_level", "from_constant"}; }
constexpr auto NamesOf(xenos::FetchSource) { return std::array{"guest_memory", "attribute", "table"}; }
constexpr auto NamesOf(xenos::AttributeType) { return std::array{"floats", "uints", "packed_normal"}; }
constexpr auto NamesOf(xenos::ConstantSource) { return std::array{"uniform_buffers", "buffer_addresses"}; }
constexpr auto NamesOf(xenos::VertexSource) { return std::array{"guest_memory", "attributes"}; }
constexpr auto NamesOf(xenos::TextureSource) { return std::array{"bound", "bindless"}; }
constexpr auto NamesOf(xenos::TextureSwizzle) { return std::array{"shader", "view"}; }
constexpr auto NamesOf(xenos::BoolSource) { return std::array{"buffer", "specialization_constants"}; }
constexpr auto NamesOf(xenos::Primitive) { return std::array{"triangles", "points", "lines"}; }
constexpr auto NamesOf(xenos::Compare) {
  return std::array{"never",   "less",      "equal",         "less_equal",
                    "greater", "not_equal", "greater_equal", "always"};
}
constexpr auto NamesOf(xenos::Domain) {
  return std::array{"none", "triangle", "quad", "triangle_patch", "quad_patch"};
}
constexpr auto NamesOf(xenos::TessellationMode) { return std::array{"discrete", "continuous", "adaptive"}; }
constexpr auto NamesOf(xenos::Expansion) {
  return std::array{"none", "points_by_geometry_shader", "points", "rectangles"};
}
constexpr auto NamesOf(xenos::VertexKill) { return std::array{"any", "all"}; }
constexpr auto NamesOf(xenos::Depth) {
  return std::array{"unchanged", "halved", "float24_truncated", "float24_rounded"};
}

}  // namespace spvs::cli
