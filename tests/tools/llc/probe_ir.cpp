#include "tools/llc/probe_ir.h"

#include <fmt/core.h>

#include "probe/probe.h"

namespace spvs::test {
namespace {

namespace probe = tools::probe;

constexpr const char* kStart = R"(target triple = "spirv1.6-unknown-vulkan1.3-compute"
@name = private constant [6 x i8] c"cells\00"
define void @main() "hlsl.numthreads"="64,1,1" "hlsl.shader"="compute" {
b0:
  %buffer = call target("spirv.VulkanBuffer", [0 x i32], 12, 1)
      @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %lane = call i32 @llvm.spv.thread.id.i32(i32 0)
  %cell = call ptr addrspace(11)
      @llvm.spv.resource.getpointer(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %buffer, i32 %lane)
  %hash.in0 = load i32, ptr addrspace(11) %cell
  %steps.in0 = add i32 0, 0
)";

constexpr const char* kEnd = R"(}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
)";

// LLVM wants an input for each edge, even where two join the same blocks.
std::string Phi(const probe::Graph& graph, const char* value, uint32_t block) {
  std::string inputs;
  for (uint32_t from = 0; from < graph.size(); ++from) {
    for (const uint32_t to : graph[from]) {
      if (to == block) inputs += fmt::format("{0}[%{1}{2}, %b{2}]", inputs.empty() ? "" : ", ", value, from);
    }
  }
  return fmt::format("  %{}.in{} = phi i32 {}\n", value, block, inputs);
}

std::string Mix(uint32_t block) {
  return fmt::format(R"(  %product{0} = mul i32 %hash.in{0}, {1}
  %sum{0} = add i32 %product{0}, {2}
  %high{0} = lshr i32 %sum{0}, {3}
  %hash{0} = xor i32 %sum{0}, %high{0}
  %steps{0} = add i32 %steps.in{0}, 1
)",
                     block, probe::kMultiplier, probe::Salt(block), probe::kMixShift);
}

std::string Ending(uint32_t block, const std::vector<uint32_t>& targets, uint32_t way_out) {
  if (targets.empty()) return fmt::format("  store i32 %hash{}, ptr addrspace(11) %cell\n  ret void", block);
  if (targets.size() == 1) return fmt::format("  br label %b{}", targets[0]);
  std::string text = fmt::format(R"(  %bits{0} = lshr i32 %hash{0}, {1}
  %roll{0} = urem i32 %bits{0}, {2}
  %fuel{0} = icmp ult i32 %steps{0}, {3}
  %way{0} = select i1 %fuel{0}, i32 %roll{0}, i32 {4}
)",
                                 block, probe::kChoiceShift, targets.size(), probe::kFuel, way_out);
  if (targets.size() == 2) {
    return text +
           fmt::format("  %first{0} = icmp eq i32 %way{0}, 0\n  br i1 %first{0}, label %b{1}, label %b{2}",
                       block, targets[0], targets[1]);
  }
  text += fmt::format("  switch i32 %way{}, label %b{} [", block, targets.back());
  for (size_t i = 0; i + 1 < targets.size(); ++i) text += fmt::format(" i32 {}, label %b{}", i, targets[i]);
  return text + " ]";
}

}  // namespace

std::string ProbeIr(const probe::Graph& graph, bool hints) {
  const std::vector<uint32_t> ways_out = probe::WaysOut(graph);
  std::string text = kStart;
  for (const uint32_t block : probe::ReversePostorder(graph)) {
    if (block != 0)
      text += fmt::format("b{}:\n{}{}", block, Phi(graph, "hash", block), Phi(graph, "steps", block));
    text += Mix(block) + Ending(block, graph[block], ways_out[block]);
    text += hints && !graph[block].empty() ? ", !llvm.loop !0\n" : "\n";
  }
  return text + kEnd;
}

}  // namespace spvs::test
