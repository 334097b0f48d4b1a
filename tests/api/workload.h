// A little of everything that a host does with the libraries.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "spv_structurize/xenos.h"

namespace spvs::test {

class Workload {
 public:
  // A module of every graph family at about this many blocks, the sample shaders, and one of deep calls.
  explicit Workload(uint32_t blocks);

  // Every output, listing and error, joined. Each error is a line that starts with "error:".
  std::string Run(Structurizer& structurizer, xenos::Translator& translator) const;
  std::string Run() const;

 private:
  std::vector<std::vector<uint32_t>> modules_;
  std::vector<std::vector<uint8_t>> microcode_files_;
};

}  // namespace spvs::test
