#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/shader.h"

namespace spvs::cli {

// What became of one shader, or of a file or record that gave none.
struct Outcome {
  std::filesystem::path input;
  std::optional<Origin> origin;
  bool one_of_several = false;
  std::optional<Product> product;  // Nothing on failure. Its contents are dropped once they are written.
  std::string error;
  std::optional<std::filesystem::path> output;

  void Fail(std::string why) {
    product.reset();
    error = std::move(why);
  }
};

struct SourceOutcome {
  std::vector<Outcome> outcomes;
  std::vector<std::string> warnings;
};

}  // namespace spvs::cli
