#include "support/random_shader.h"

#include <fmt/core.h>

#include <array>
#include <set>
#include <span>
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
  ValueWriter(Dice& dice, const Flow& flow, Variety variety)
      : dice_(dice),
        is_unusual_(variety == Variety::kUnusual),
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

  // Returns the decorations of the values that Body has made.
  const std::string& decorations() const { return decorations_; }

 private:
  enum Kind : uint8_t {
    kNumber,
    kCondition,
    kPointer,
    kImage,
    kNarrow,
    kHalf,
    kRounded,
    kMatrix,
    kAddress,
    kRecord,
    kNote,
    kKindCount
  };

  // A phi of this kind has `type`, and takes `first` on the edge from the entry block.
  struct PhiKind {
    Kind kind;
    const char* type;
    const char* first;
  };
  static constexpr PhiKind kPhiKinds[] = {{kNumber, "%uint", "%x"},
                                          {kCondition, "%bool", "%c0"},
                                          {kAddress, "%address", "%first_address"},
                                          {kRecord, "%Record", "%first_record"}};

  struct Block {
    std::array<std::vector<std::string>, kKindCount> available;  // At its end, oldest first.
    std::vector<std::pair<std::string, PhiKind>> phis;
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
    block.available = {{{"%u1", "%gid", "%x"}, {"%c0", "%c1"}, {"%slot"}}};
    block.available[kAddress] = {"%first_address"};
    block.available[kRecord] = {"%first_record"};
    if (dominator != check::kNone) block.available = blocks_[dominator].available;
    // A function with a wide block is repaired in another way.
    const uint32_t most_phis = dice_.OneIn(10) ? 8 : 2;
    for (uint32_t count = predecessors_[index].empty() ? 0 : dice_.Below(most_phis + 1); count > 0; --count) {
      const PhiKind phi =
          is_unusual_ && dice_.OneIn(3) ? dice_.Pick(std::span(kPhiKinds)) : kPhiKinds[dice_.OneIn(5)];
      block.phis.emplace_back(fmt::format("%v{}", ++values_), phi);
      block.available[phi.kind].push_back(block.phis.back().first);
    }
    for (uint32_t count = dice_.Below(4); count > 0; --count) AddInstruction(block);
    for (uint32_t count = is_unusual_ ? dice_.Below(4) : 0; count > 0; --count) UseUnusualValue(block);
    for (uint32_t count = is_unusual_ ? dice_.Below(4) : 0; count > 0; --count)
      DefineUnusualValue(block, index);
    // A block that writes nothing lets a load be repeated behind it.
    if (!is_unusual_ || dice_.OneIn(3)) block.text += "OpStore %slot " + Use(block, kNumber) + "\n";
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

  // Defines a value, and now and then gives it NonUniform, directly or through a group.
  void DefineDecorated(Block& block, Kind kind, const std::string& instruction) {
    const std::string name = Define(block, kind, instruction);
    if (!dice_.OneIn(3)) return;
    // The validator takes a group for a forbidden use of a storage-only number.
    const bool is_direct = kind == kHalf || kind == kNarrow || dice_.OneIn(2);
    decorations_ +=
        is_direct ? "OpDecorate " + name + " NonUniform\n" : "OpGroupDecorate %group " + name + "\n";
  }

  void DefineUnusualValue(Block& block, uint32_t index) {
    const std::string number = Use(block, kNumber);
    const auto copy = [&](Kind kind, const std::string& type) {
      if (!block.available[kind].empty())
        DefineDecorated(block, kind, "OpCopyObject " + type + " " + Use(block, kind));
    };
    const auto convert = [&](Kind kind) {
      return Define(block, kind,
                    "OpFConvert %half " + Define(block, kKindCount, "OpConvertUToF %float " + number));
    };
    switch (dice_.Below(14)) {
      case 0:
        DefineDecorated(block, kHalf,
                        dice_.OneIn(4) ? "OpLoad %half %half_cell Volatile" : "OpLoad %half %half_cell");
        break;
      case 1:
        convert(kHalf);
        break;
      case 2:
        decorations_ += fmt::format("OpDecorate {} FPRoundingMode RTZ\n", convert(kRounded));
        break;
      case 3:
        Define(block, kMatrix, "OpLoad %matrix %matrix_cell");
        break;
      case 4:
        DefineDecorated(
            block, kAddress,
            "OpConvertUToPtr %address " + Define(block, kKindCount, "OpUConvert %ulong " + number));
        break;
      case 5:
        DefineDecorated(block, kRecord, "OpLoad %Record %record_cell");
        break;
      case 6: {
        const std::string condition = Use(block, kCondition), first = Use(block, kPointer);
        Define(block, kPointer,
               fmt::format("OpSelect %ptr_word {} {} {}", condition, first, Use(block, kPointer)));
        break;
      }
      case 7:
        DefineDecorated(block, kImage, "OpFunctionCall %image %pick " + number);
        break;
      case 8:
        // It may name a block that is dead, or that the plan puts later.
        Define(block, kNote, fmt::format("OpExtInst %void %notes 1 {} %b{}", number, dice_.Below(index + 1)));
        break;
      case 9:
        copy(kPointer, "%ptr_word");
        break;
      case 10:
        copy(kImage, "%image");
        break;
      case 11:
        copy(kHalf, "%half");
        break;
      case 12:
        DefineDecorated(block, kNarrow, "OpUConvert %ushort " + number);
        break;
      default:
        DefineDecorated(block, kNumber, "OpNot %uint " + number);
    }
  }

  void UseUnusualValue(Block& block) {
    struct Usage {
      Kind kind;
      const char* instruction;
      bool has_result = false;
    };
    static constexpr Usage kUsages[] = {
        {kHalf, "OpStore %half_cell {}"},
        {kHalf, "OpFConvert %float {}", true},
        {kHalf, "OpFConvert %double {}", true},
        {kRounded, "OpStore %half_cell {}"},
        {kMatrix, "OpStore %matrix_cell {}"},
        {kAddress, "OpLoad %uint {} Aligned 4", true},
        {kRecord, "OpStore %record_cell {}"},
        {kNote, "OpExtInst %void %notes 2 {}", true},
        {kImage, "OpImageQueryLevels %uint {}", true},
        {kPointer, "OpLoad %uint {}", true},
    };
    const Usage usage = dice_.Pick(std::span(kUsages));
    if (block.available[usage.kind].empty()) return;
    const std::string text = fmt::format(fmt::runtime(usage.instruction), Use(block, usage.kind));
    if (usage.has_result) {
      Define(block, kKindCount, text);
    } else {
      block.text += text + "\n";
    }
  }

  std::string Phis(uint32_t block) {
    std::string text;
    for (const auto& [name, phi] : blocks_[block].phis) {
      text += fmt::format("{} = OpPhi {}", name, phi.type);
      if (block == 0) text += fmt::format(" {} %entry", phi.first);
      for (const uint32_t from : predecessors_[block])
        text += fmt::format(" {} %b{}", Use(blocks_[from], phi.kind), from);
      text += "\n";
    }
    return text;
  }

  Dice& dice_;
  const bool is_unusual_;
  const Flow& flow_;
  const check::Digraph predecessors_;
  const check::Dominators dominators_;
  std::vector<Block> blocks_;
  uint32_t values_ = 0;
  std::string decorations_;
};

void AddUnusualDeclarations(Shader& shader) {
  shader.capabilities += R"(
    OpCapability Int64  OpCapability Float64  OpCapability PhysicalStorageBufferAddresses
    OpCapability ShaderNonUniform  OpCapability VariablePointersStorageBuffer
    OpExtension "SPV_KHR_non_semantic_info"
    %notes = OpExtInstImport "NonSemantic.Notes")";
  shader.memory_model = "OpMemoryModel PhysicalStorageBuffer64 GLSL450";
  shader.entry_points = Replaced(shader.entry_points, "%gid_var", "%gid_var %buf %images %odd");
  shader.annotations += R"(
    OpDecorate %odd DescriptorSet 0  OpDecorate %odd Binding 2  OpDecorate %Odd Block
    OpMemberDecorate %Odd 0 Offset 0  OpMemberDecorate %Odd 1 Offset 16  OpMemberDecorate %Odd 2 Offset 32
    OpMemberDecorate %Odd 1 ColMajor  OpMemberDecorate %Odd 1 MatrixStride 4
    OpMemberDecorate %Record 0 Offset 0  OpMemberDecorate %Record 1 Offset 4  OpDecorate %two ArrayStride 4
    OpDecorate %group NonUniform  %group = OpDecorationGroup
  )";
  shader.declarations += R"(
    %half = OpTypeFloat 16  %float = OpTypeFloat 32  %double = OpTypeFloat 64  %ulong = OpTypeInt 64 0
    %column = OpTypeVector %half 2  %matrix = OpTypeMatrix %column 2
    %two = OpTypeArray %uint %u2  %Record = OpTypeStruct %uint %two
    %Odd = OpTypeStruct %half %matrix %Record
    %address = OpTypePointer PhysicalStorageBuffer %uint
    %ptr_Odd = OpTypePointer StorageBuffer %Odd  %ptr_half = OpTypePointer StorageBuffer %half
    %ptr_matrix = OpTypePointer StorageBuffer %matrix  %ptr_Record = OpTypePointer StorageBuffer %Record
    %fn_pick = OpTypeFunction %image %uint
    %odd = OpVariable %ptr_Odd StorageBuffer)";
  shader.body = R"(
    %half_cell = OpAccessChain %ptr_half %odd %u0
    %matrix_cell = OpAccessChain %ptr_matrix %odd %u1
    %record_cell = OpAccessChain %ptr_Record %odd %u2
    %first_record = OpLoad %Record %record_cell
    %long = OpUConvert %ulong %x  %first_address = OpConvertUToPtr %address %long
  )" + shader.body;
  shader.functions = R"(
    %pick = OpFunction %image None %fn_pick  %n = OpFunctionParameter %uint
    %start = OpLabel  %at = OpAccessChain %ptr_image %images %n  %picked = OpLoad %image %at
    OpReturnValue %picked  OpFunctionEnd)";
}

}  // namespace

Shader BareShader(const Flow& flow) {
  Shader shader{.body = "OpBranch %b0\n"};
  for (size_t block = 0; block < flow.size(); ++block) {
    shader.body += fmt::format("%b{} = OpLabel\n{}", block, Ending(flow[block], "%c0", "%x"));
  }
  return shader;
}

Shader ShaderWithValues(Dice& dice, const Flow& flow, Variety variety) {
  ValueWriter writer(dice, flow, variety);
  Shader shader{
      .capabilities = "OpCapability ImageQuery\nOpCapability StorageBuffer16BitAccess",
      .annotations = "OpDecorate %images DescriptorSet 0\nOpDecorate %images Binding 1",
      .declarations = R"(
        %ushort = OpTypeInt 16 0
        %image = OpTypeImage %uint 2D 0 0 0 1 Unknown
        %image_array = OpTypeArray %image %u8
        %ptr_images = OpTypePointer UniformConstant %image_array
        %ptr_image = OpTypePointer UniformConstant %image
        %images = OpVariable %ptr_images UniformConstant)",
      .body = writer.Body(),
  };
  if (variety == Variety::kUnusual) AddUnusualDeclarations(shader);
  shader.annotations += writer.decorations();
  return shader;
}

}  // namespace spvs::test
