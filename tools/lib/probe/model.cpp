#include <algorithm>

#include "io/failure.h"
#include "probe/probe.h"
#include "probe/program/evaluate.h"

namespace spvs::tools::probe {
namespace {

uint32_t RunInvocation(const Probe& probe, const std::vector<uint32_t>& ways_out, uint32_t hash) {
  std::vector<uint32_t> live(probe.live_values);
  for (uint32_t i = 0; i < live.size(); ++i) live[i] = hash * Salt(i);

  for (uint32_t block = 0, steps = 1;; ++steps) {
    hash = hash * kMultiplier + Salt(block);
    hash ^= hash >> kMixShift;
    if (!live.empty()) {
      uint32_t& value = live[block % live.size()];
      value = value * kMultiplier + (hash ^ live[(block + 1) % live.size()]);
    }
    const std::vector<uint32_t>& successors = probe.graph[block];
    if (successors.empty()) break;
    block = successors[steps < kFuel ? (hash >> kChoiceShift) % successors.size() : ways_out[block]];
  }
  for (const uint32_t value : live) hash = hash * kMultiplier + value;
  return hash;
}

}  // namespace

std::vector<uint32_t> WaysOut(const Graph& graph) {
  const std::vector<uint32_t> distances = DistancesToReturn(graph);
  std::vector<uint32_t> ways(graph.size());
  for (const uint32_t block : ReversePostorder(graph)) {
    const std::vector<uint32_t>& successors = graph[block];
    if (distances[block] == kNeverReturns) throw Failure("block {} never reaches a return", block);
    if (std::ranges::count(successors, 0u)) throw Failure("block {} jumps to the entry", block);
    const auto nearest = std::ranges::min_element(successors, {}, [&](uint32_t to) { return distances[to]; });
    ways[block] = static_cast<uint32_t>(nearest - successors.begin());
  }
  return ways;
}

std::vector<uint32_t> Expected(const Probe& probe, std::span<const uint32_t> inputs) {
  if (probe.program) return program::Evaluate(probe, inputs, program::Ballots::kZero);
  const std::vector<uint32_t> ways_out = WaysOut(probe.graph);
  std::vector<uint32_t> results;
  results.reserve(inputs.size());
  for (const uint32_t input : inputs) results.push_back(RunInvocation(probe, ways_out, input));
  return results;
}

std::vector<uint32_t> CountingInputs(uint32_t count, uint32_t lanes_alike) {
  std::vector<uint32_t> inputs(count);
  for (uint32_t i = 0; i < count; ++i) inputs[i] = i / lanes_alike;
  return inputs;
}

}  // namespace spvs::tools::probe
