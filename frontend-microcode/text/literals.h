// Literals as text, in both directions. The statements are Direct3D 9's:
//
//   def c255, 0, 0.5, -1e+10, 0x7fc00000    a float that is not finite is given by its bits
//   defb b128, true
//   defi i31, 12, 0, -1, 0                  trip count, first aL, step, and the word's unused top byte
#pragma once

#include <string>

#include "spv_structurize/xenos.h"
#include "text/statement.h"

namespace spvs::xenos::assembly {

std::string ListLiterals(const Shader& shader);

// Returns false for other statements.
bool AddLiteral(Statement& statement, Shader& shader);

}  // namespace spvs::xenos::assembly
