#pragma once

#include <string_view>

#include "spv_structurize/xenos.h"

namespace spvs::test {

// The shader may be refused. Aborts if it is accepted and anything is wrong with the listing or the
// translation.
void CheckTranslation(const xenos::Shader& shader, const xenos::Key& key = {}, const xenos::Host& host = {});

// The same for every shader that ReadShaderFile finds.
void CheckShaderFile(View<uint8_t> file, std::string_view name = {});

}  // namespace spvs::test
