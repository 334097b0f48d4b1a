// A module from tests/data, before and after structurizing. Each file opens with a comment that names its
// target and says what a right output has.
#pragma once

#include <string>

#include "structurizer/rewrite/outline.h"
#include "support/shader_text.h"

namespace spvs::test {

struct Case {
  // Throws unless the output passes every check.
  explicit Case(const std::string& name, const std::string& folder = "cases");

  // The first words of the buffer after a run, if the comment lists them.
  Words ListedResults() const;

  std::string text;
  Assembler id;
  Outline in;
  Outline out;
};

}  // namespace spvs::test
