#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bench/variants.h"

namespace spvs::tools::bench {

// The command line. A row whose inputs or peer are not given is left out, with a note.
struct Settings {
  std::vector<std::filesystem::path> graphs;   // Folders of .cfg files.
  std::vector<std::filesystem::path> modules;  // Folders of structured SPIR-V.
  std::vector<std::filesystem::path> xenos;    // Folders of Xenos files; each gets rows of its own.
  std::string only;                            // If not empty, inputs must have this in their names.
  size_t sample = 0;                           // If not 0, a driver gets only this many inputs of a set.
  uint32_t seed = 1;                           // Of generated graphs.
  uint32_t live_values = 0;                    // In each probe, beside its hash and its counter.

  std::filesystem::path pixel_hooks;  // A module for Host::pixel_hooks.
  std::string planner_peer;           // A shell command that takes .cfg files.

  std::string structurizer_peer;  // Shell commands: see RunPeer.
  std::string translator_peer;

  std::vector<Variant> variants = {Variant::kDefault, Variant::kKnown, Variant::kPrepared, Variant::kPromised,
                                   Variant::kInexact};

  std::vector<std::string>
      profilers;  // Shell commands that stand for spv-structurize-fuzz, one for each driver.
  std::string device;
  uint32_t compiles = 3;  // Of each module; the cheapest counts.
  size_t worst_inputs = 3;

  bool Selects(const std::string& name) const { return name.find(only) != std::string::npos; }
};

}  // namespace spvs::tools::bench
