#include "structurizer/rewrite/outline.h"

#include <algorithm>
#include <numeric>

#include "gpu/compute.h"
#include "io/failure.h"

namespace spvs::test {

namespace {

Words Copy(spirv::Instruction instruction) { return {instruction.begin(), instruction.end()}; }

}  // namespace

Outline::Outline(Words words) : words_(std::move(words)) { tools::Unwrap(module_.Read(words_)); }

Words Outline::Defining(Id id) const { return Copy(check::Defining(module_, id)); }

std::vector<Words> Outline::All(Op op) const {
  std::vector<Words> found;
  for (const spirv::Instruction instruction : module_.Between(spirv::kHeaderWords, words_.size())) {
    if (instruction.op() == op) found.push_back(Copy(instruction));
  }
  return found;
}

Id Outline::BlockOf(Op op) const {
  std::vector<Id> labels;
  for (const spirv::Block& block : module_.blocks()) {
    for (const spirv::Instruction instruction : module_.Between(block.begin, block.end)) {
      if (instruction.op() == op) labels.push_back(block.label);
    }
  }
  if (labels.size() != 1) throw tools::Failure("{} occurs {} times", spirv::OpcodeName(op), labels.size());
  return labels[0];
}

Words Outline::MergeOperands(Id label) const {
  const uint32_t merge = module_.blocks()[module_.DefinitionOf(label).block].merge;
  return merge != 0 ? Words(module_.At(merge).begin() + 1, module_.At(merge).end()) : Words();
}

Words Outline::FunctionWords(Id function) const {
  const auto found = std::ranges::find(module_.functions(), function, &spirv::Function::id);
  return {words_.begin() + found->begin, words_.begin() + found->end};
}

std::vector<Id> Outline::HeadersAround(Id label) const {
  const auto function = std::ranges::find_if(module_.functions(), [&](const spirv::Function& candidate) {
    return module_.BlockOf(candidate, label) != spirv::kNoBlock;
  });
  const check::Cfg cfg(module_, *function);
  const check::Nest nest = tools::Unwrap(check::FindConstructs(cfg));
  std::vector<Id> headers;
  for (uint32_t index = nest.construct_of[cfg.BlockOf(label)]; index != 0;
       index = nest.constructs[index].parent) {
    const uint32_t header = nest.constructs[index].header;
    if (cfg[header].label != label || cfg.MergeOp(header) == Op::OpLoopMerge)
      headers.push_back(cfg[header].label);
  }
  headers.erase(std::ranges::unique(headers).begin(), headers.end());
  return headers;
}

Words Outline::LoopAround(Id label) const {
  for (const Id header : HeadersAround(label)) {
    const uint32_t merge = module_.blocks()[module_.DefinitionOf(header).block].merge;
    if (module_.At(merge).op() == Op::OpLoopMerge) return MergeOperands(header);
  }
  return {};
}

std::map<Id, Words> Outline::Lines() const {
  std::map<Id, Words> lines;
  for (const spirv::Block& block : module_.blocks()) {
    Words line;
    for (const spirv::Instruction instruction : module_.Between(block.begin, block.end)) {
      if (instruction.op() == Op::OpLine) line = Copy(instruction);
      if (instruction.op() == Op::OpNoLine) line.clear();
      if (instruction.result() != 0) lines[instruction.result()] = line;
    }
  }
  return lines;
}

Words RunOnCountingWords(const tools::gpu::Device& device, const Words& module) {
  Words cells(kInvocations);
  std::iota(cells.begin(), cells.end(), 0);
  tools::gpu::ComputeProgram(device, module).Run(cells, 1);
  return cells;
}

uint32_t SubgroupSize(const tools::gpu::Device& device) {
  VkPhysicalDeviceSubgroupProperties subgroups{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
  VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &subgroups};
  vkGetPhysicalDeviceProperties2(device.physical(), &properties);
  return subgroups.subgroupSize;
}

}  // namespace spvs::test
