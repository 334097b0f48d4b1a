#include "lower/attributes.h"

#include <array>

#include "lower/buffers.h"
#include "lower/interface.h"

namespace spvs::xenos {

Expr Attributes::Load(const VertexFetchInfo& fetch) {
  const bool is_float = fetch.type == AttributeType::kFloats;
  Expr value;
  if (fetch.source == FetchSource::kAttribute) {
    value = LoadInput(fetch.location, is_float ? kVec4 : Uints(4));
  } else {
    value = LoadFromTable(fetch.location);
    if (is_float) value = FloatFromBits(value);
  }
  if (!is_float) value = fetch.type == AttributeType::kUints ? ToFloat(value) : UnpackNormal(value);

  const DrawField swapped = context_.host.draw.swapped_texcoords;
  if (!swapped || !fetch.semantic || fetch.semantic->usage != Usage::kTexCoord) return value;
  const Expr is_swapped = context_.resources.DrawFlag(
      {swapped.offset, static_cast<uint16_t>(swapped.bit + fetch.semantic->index)});
  return Select(is_swapped, Shuffle(value, {1, 0, 3, 2}), value);
}

Expr Attributes::LoadInput(uint32_t location, Shape type) {
  Module& module = context_.module;
  for (const auto& [known, variable] : inputs_) {
    if (known == location) return module.Load(type, variable);
  }
  const Id variable = AtLocation(module, Storage::Input, location, type);
  inputs_.emplace_back(location, variable);
  return module.Load(type, variable);
}

// Vector n of the buffer describes the table of location n: its first vector, its length and its stride.
Expr Attributes::LoadFromTable(uint32_t location) {
  Module& module = context_.module;
  const auto body = [&](const Module::Parameters& in) {
    constexpr auto kStorage = spv::StorageClass::StorageBuffer;
    const Id buffer =
        module.Bind(kStorage, StorageBlockType(module, Uints(4), true), context_.host.vertex_tables);
    module.Note(buffer, Named::kVertexTables);
    const auto load = [&](Expr vector) {
      return module.Load(Uints(4), module.Chain(kStorage, Uints(4), buffer, {module.Index(0), vector.id}));
    };
    const Expr table = load(in[0]);
    const auto [first, length, stride] = std::array{table[0], table[1], table[2]};
    const Expr is_inside = in[1] < length;
    return Select(is_inside, load(Select(is_inside, in[1] * stride + first, 0)), 0);
  };
  return module.Call(table_function_, Uints(4),
                     {module.Literal(kUint, location), context_.registers.Get(kVertexIndex)}, body);
}

// As the console reads a signed, normalised FMT_10_11_11 that a declaration has given a w of 1.
Expr Attributes::UnpackNormal(Expr words) {
  Module& module = context_.module;
  const Expr word = Shuffle(words, {0, 0, 0});
  const Expr at_top = word << module.Literals(Scalar::kUint, {21, 10, 0});
  const Expr fields =
      SignedToFloat(Binary(Op::OpShiftRightArithmetic, at_top, module.Literals(Scalar::kUint, {21, 21, 22})));
  const Expr normal =
      Join({Glsl(spv::GlslStd450::FMax, fields / module.Literals(Scalar::kFloat, {1023, 1023, 511}), -1),
            module.Literal(kFloat, 1)});
  const DrawField float_normals = context_.host.draw.float_normals;
  if (!float_normals) return normal;
  const Expr are_floats = context_.resources.DrawFlag(float_normals);
  return Select(are_floats, FloatFromBits(words), normal);
}

}  // namespace spvs::xenos
