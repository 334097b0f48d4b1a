// The sequence of test cases that a seed stands for.
#pragma once

#include <string>
#include <vector>

#include "gpu/device.h"
#include "probe/form.h"
#include "probe/program/generate.h"

namespace spvs::tools::fuzz {

struct CaseOptions {
  uint32_t seed = 0;
  uint32_t first_case = 0;
  uint32_t max_blocks = 300;
  std::vector<std::string> families;  // Of CaseFamilies. Empty means the usual mix.
  bool fragment = true;
  uint32_t ballot_lanes = 0;  // The subgroup size, or 0 for no ballots.
  probe::program::Abilities abilities;
};

struct Case {
  std::string name;  // Such as "seed1-case7".
  std::string family;
  probe::Probe probe;
  std::vector<probe::Form> forms;  // Of a graph, one for each lowering.
  std::vector<uint32_t> inputs;    // Divergent workgroups, then uniform ones.
};

// The families of graphs, "graphs" for all of those in turn, and "programs".
std::vector<std::string> CaseFamilies();

probe::program::Abilities AbilitiesOf(const gpu::DeviceInfo& device);

// Depends on no earlier case, so a campaign can start anywhere.
Case MakeCase(const CaseOptions& options, uint32_t index);

}  // namespace spvs::tools::fuzz
