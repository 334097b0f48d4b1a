// Decides where each vertex fetch gets its data.
#pragma once

#include "analyze/survey.h"
#include "decode/program.h"

namespace spvs::xenos {

// Fills in Survey::vertex_fetches, and Survey::resource_of for those instructions.
Status ListVertexFetches(const Shader& shader, const Program& program, const Key& key, const Host& host,
                         Survey& survey);

}  // namespace spvs::xenos
