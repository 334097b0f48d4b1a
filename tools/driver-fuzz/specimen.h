#pragma once

#include <optional>

#include "probe/form.h"

namespace spvs::tools::fuzz {

// One form of one probe, with all that running and judging it takes.
struct Specimen {
  probe::Probe probe;
  probe::Form form;
  std::vector<uint32_t> inputs;

  // Prepare fills in the rest.
  std::vector<uint32_t> lowered;  // What SPIRV-Tools of any version can read.
  std::vector<uint32_t> module;   // What the driver gets.
  std::vector<uint32_t> expected;
  uint32_t depth = 0;
  uint32_t lowered_blocks = 0;

  // Lowers and audits it. False if the form has no single right result, as with ballots in a case that is
  // fallen into. Throws Failure on a fault of ours.
  bool Prepare();
  std::string Assembly() const;
  // Of the graph, or of a program's module.
  size_t CountBlocks() const { return probe.program ? lowered_blocks : probe.graph.size(); }
};

}  // namespace spvs::tools::fuzz
