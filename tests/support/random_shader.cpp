#include "support/random_shader.h"

#include <fmt/core.h>

#include <array>
#include <set>
#include <string>

#include "check/digraph.h"

namespace spvs::test {

namespace {

std::string Ending(const FlowBlock& block, const std::string& condition, const std::string& selector) {
  std::string text;
  if (block.continue_target) {
    text = fmt::format("OpLoopMerge %b{} %b{} None\n", *block.merge, *block.continue_target);
  } else if (block.merge) {
    text = fmt::format("OpSelectionMerge %b{} None\n", *block.merge);
  }
  const std::vector<uint32_t>& targets = block.targets;
  if (targets.empty()) return text + "OpReturn\n";
  if (block.is_switch) {
    text += fmt::format("OpSwitch {} %b{}", selector, targets[0]);
    for (size_t index = 1; index < targets.size(); ++index)
      text += fmt::format(" {} %b{}", index, targets[index]);
    return text + "\n";
  }
  if (targets.size() == 1) return text + fmt::format("OpBranch %b{}\n", targets[0]);
  return text + fmt::format("OpBranchConditional {} %b{} %b{}\n", condition, targets[0], targets[1]);
}

check::Digraph GraphOf(const Flow& flow) {
  std::vector<check::Edge> edges;
  for (uint32_t block = 0; block < flow.size(); ++block) {
    for (const uint32_t target : std::set(flow[block].targets.begin(), flow[block].targets.end())) {
      edges.push_back({block, target});
    }
  }
  return {static_cast<uint32_t>(flow.size()), edges};
}

class ValueWriter {
 public:
  ValueWriter(Dice& dice, const Flow& flow)
      : dice_(dice),
        flow_(flow),
        predecessors_(GraphOf(flow).Reversed()),
        dominators_(GraphOf(flow), predecessors_),
        blocks_(flow.size()) {}

  std::string Body() {
    const check::DepthFirstSearch search(GraphOf(flow_));
    for (const uint32_t block : search.preorder()) Fill(block);
    std::string text = "OpBranch %b0\n";
    for (uint32_t block = 0; block < flow_.size(); ++block) {
      if (!search.Reached(block)) Fill(block);
    }
    for (uint32_t block = 0; block < flow_.size(); ++block) {
      text += fmt::format("%b{} = OpLabel\n{}{}", block, Phis(block), blocks_[block].text);
    }
    return text;
  }

 private:
  enum Kind : uint8_t { kNumber, kCondition, kPointer, kImage, kNarrow, kKindCount };

  struct Block {
    std::array<std::vector<std::string>, kKindCount> available;  // At its end, oldest first.
    std::vector<std::pair<std::string, Kind>> phis;
    std::string text;
  };

  // Favours recent definitions, which are the likeliest to lose dominance.
  std::string Use(const Block& block, Kind kind) {
    const std::vector<std::string>& values = block.available[kind];
    return values[values.size() - 1 -
                  dice_.Below(dice_.OneIn(3) ? values.size() : std::min<size_t>(values.size(), 3))];
  }

  std::string Define(Block& block, Kind kind, const std::string& instruction) {
    const std::string name = fmt::format("%v{}", ++values_);
    block.text += fmt::format("{} = {}\n", name, instruction);
    if (kind != kKindCount) block.available[kind].push_back(name);
    return name;
  }

  void Fill(uint32_t index) {
    Block& block = blocks_[index];
    const uint32_t dominator = dominators_.Immediate(index);
    block.available = {{{"%u1", "%gid", "%x"}, {"%c0", "%c1"}, {"%slot"}, {}, {}}};
    if (dominator != check::kNone) block.available = blocks_[dominator].available;
    // A function with a wide block is repaired in another way.
    const uint32_t most_phis = dice_.OneIn(10) ? 8 : 2;
    for (uint32_t count = predecessors_[index].empty() ? 0 : dice_.Below(most_phis + 1); count > 0; --count) {
      const auto& [name, kind] =
          block.phis.emplace_back(fmt::format("%v{}", ++values_), dice_.OneIn(5) ? kCondition : kNumber);
      block.available[kind].push_back(name);
    }
    for (uint32_t count = dice_.Below(4); count > 0; --count) AddInstruction(block);
    block.text += "OpStore %slot " + Use(block, kNumber) + "\n";
    const std::string selector =
        flow_[index].is_switch ? Define(block, kKindCount, "OpBitwiseAnd %uint %u3 " + Use(block, kNumber))
                               : "";
    if (flow_[index].targets.size() == 2 && !dice_.OneIn(3)) AddCondition(block);
    block.text += Ending(flow_[index], Use(block, kCondition), selector);
  }

  void AddCondition(Block& block) {
    const std::string first = Use(block, kNumber);
    Define(block, kCondition, fmt::format("OpULessThan %bool {} {}", first, Use(block, kNumber)));
  }

  void AddInstruction(Block& block) {
    const std::string number = Use(block, kNumber);
    const uint32_t roll = dice_.Below(16);
    if (roll < 2) {
      Define(block, kPointer, "OpAccessChain %ptr_word %buf %u0 " + number);
    } else if (roll < 4) {
      block.text += fmt::format("OpStore {} {}\n", Use(block, kPointer), number);
    } else if (roll == 4) {
      Define(block, kImage,
             "OpLoad %image " + Define(block, kKindCount, "OpAccessChain %ptr_image %images " + number));
    } else if (roll < 7 && !block.available[kImage].empty()) {
      Define(block, kNumber, "OpImageQueryLevels %uint " + Use(block, kImage));
    } else if (roll == 7) {
      Define(block, kNarrow, "OpUConvert %ushort " + number);
    } else if (roll < 10 && !block.available[kNarrow].empty()) {
      Define(block, kNumber, "OpUConvert %uint " + Use(block, kNarrow));
    } else if (roll == 10) {
      block.text += "OpControlBarrier %u2 %u2 %u0\n";
    } else {
      Define(block, kNumber, fmt::format("OpIAdd %uint {} {}", number, Use(block, kNumber)));
    }
  }

  std::string Phis(uint32_t block) {
    std::string text;
    for (const auto& [name, kind] : blocks_[block].phis) {
      text += fmt::format("{} = OpPhi {}", name, kind == kNumber ? "%uint" : "%bool");
      if (block == 0) text += kind == kNumber ? " %x %entry" : " %c0 %entry";
      for (const uint32_t from : predecessors_[block])
        text += fmt::format(" {} %b{}", Use(blocks_[from], kind), from);
      text += "\n";
    }
    return text;
  }

  Dice& dice_;
  const Flow& flow_;
  const check::Digraph predecessors_;
  const check::Dominators dominators_;
  std::vector<Block> blocks_;
  uint32_t values_ = 0;
};

}  // namespace

Shader BareShader(const Flow& flow) {
  Shader shader{.body = "OpBranch %b0\n"};
  for (size_t block = 0; block < flow.size(); ++block) {
    shader.body += fmt::format("%b{} = OpLabel\n{}", block, Ending(flow[block], "%c0", "%x"));
  }
  return shader;
}

Shader ShaderWithValues(Dice& dice, const Flow& flow) {
  return {
      .capabilities = "OpCapability ImageQuery\nOpCapability StorageBuffer16BitAccess",
      .annotations = "OpDecorate %images DescriptorSet 0\nOpDecorate %images Binding 1",
      .declarations = R"(
        %ushort = OpTypeInt 16 0
        %image = OpTypeImage %uint 2D 0 0 0 1 Unknown
        %image_array = OpTypeArray %image %u8
        %ptr_images = OpTypePointer UniformConstant %image_array
        %ptr_image = OpTypePointer UniformConstant %image
        %images = OpVariable %ptr_images UniformConstant)",
      .body = ValueWriter(dice, flow).Body(),
  };
}

}  // namespace spvs::test
