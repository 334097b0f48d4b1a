// The tables of an XDK container, which both generations share. All fields are big-endian.
#pragma once

#include <vector>

#include "files/bytes.h"

namespace spvs::xenos {

// The literal table of the current generation, whose floats lie in the container's `gpu_part`.
Status ReadLiteralTable(const Bytes& table, const Bytes& gpu_part, Shader& shader);

// The literal block of the 2005 generation.
Status ReadLiteralBlock(const Bytes& block, Shader& shader);

// Bit n of `centroid_mask` is set if register n is sampled at the centroid.
Status ReadInterpolators(const Bytes& entries, uint32_t count, uint32_t centroid_mask, Shader& shader);

Status ReadVertexElements(const Bytes& entries, uint32_t count, Shader& shader);

// Translation needs no names and some games damage them, so what cannot be read is left out.
std::vector<NamedConstant> ReadConstantNames(const Bytes& table, Stage stage);

}  // namespace spvs::xenos
