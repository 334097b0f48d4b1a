// A probe turns a graph into a program whose result is a hash of the path that it took:
//
//   in each block:  hash = Mix(hash, block); ++steps;
//   at its end:     take successor (hash >> 8) % successors, or the shortest way out once steps >= kFuel
//
// So every loop is bounded, every input takes a path of its own, and one wrong branch changes the result.
// No compiler can predict such a branch, so a probe may instead hold a program that an optimizer can see
// through: see program/program.h.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "probe/graph.h"

namespace spvs::tools::probe {

namespace program {
struct Node;
}

enum class Stage : uint8_t {
  kCompute,   // Invocation i replaces word i of the storage buffer at set 0, binding 0.
  kFragment,  // Pixel i, in rows of kImageWidth, reads word i of it and shows the result's bytes as RGBA.
};

inline constexpr uint32_t kWorkgroupSize = 64;
inline constexpr uint32_t kImageWidth = 8;
inline constexpr uint32_t kSpirvVersion = 0x10300;

struct Probe {
  Graph graph;
  // More values that live from the entry to the return. Each block updates one.
  uint32_t live_values = 0;
  Stage stage = Stage::kCompute;
  // If not 0, the workgroup has this size, which must fit in one subgroup, and each block also hashes how
  // many lanes run it together. That depends on the merges: see Interpret.
  uint32_t ballot_lanes = 0;
  // If there is one, it takes the place of the graph and the live values, and has its own ballots.
  std::shared_ptr<const program::Node> program;

  uint32_t workgroup_size() const { return ballot_lanes ? ballot_lanes : kWorkgroupSize; }
};

// The constants of a graph's probe, for other renderings of it.
inline constexpr uint32_t kFuel = 256;
inline constexpr uint32_t kMultiplier = 1664525;
inline constexpr uint32_t kMixShift = 15;
inline constexpr uint32_t kChoiceShift = 8;
constexpr uint32_t Salt(uint32_t block) { return block * 2654435761u + 1013904223u; }

// For each block, which of its successors is the first that is nearest to a return. Throws Failure if the
// graph makes no probe: a reachable block never returns, or jumps to the entry.
std::vector<uint32_t> WaysOut(const Graph& graph);

// The CPU model: the result for each input, with every ballot counted as 0.
std::vector<uint32_t> Expected(const Probe& probe, std::span<const uint32_t> inputs);

// 0, 1, 2 and so on, each repeated `lanes_alike` times.
std::vector<uint32_t> CountingInputs(uint32_t count, uint32_t lanes_alike = 1);

enum class Values : uint8_t { kPhis, kVariables };

// The probe as SPIR-V 1.3 with bare jumps: input for a lowering, never for a driver.
std::vector<uint32_t> BuildShader(const Probe& probe, Values values = Values::kPhis);

// Covers the target of a fragment probe with one triangle of three vertices.
std::vector<uint32_t> BuildCoveringVertexShader();

}  // namespace spvs::tools::probe
