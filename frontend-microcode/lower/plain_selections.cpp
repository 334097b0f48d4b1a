#include "lower/plain_selections.h"

#include <algorithm>
#include <utility>

#include "spirv/instruction.h"

namespace spvs::xenos {

Statistics DeclarePlainSelections(std::span<const uint32_t> module, size_t function_words,
                                  uint32_t selections, std::vector<uint32_t>& output) {
  constexpr uint32_t kMergeWords = 3;
  output.clear();
  output.reserve(module.size() + size_t{kMergeWords} * selections);
  Statistics statistics;
  uint32_t depth = 0;
  bool is_changed = false;
  auto uncopied = module.begin();
  for (auto at = module.end() - static_cast<ptrdiff_t>(function_words); at != module.end();) {
    const spirv::Instruction instruction(&*at);
    if (instruction.op() == spv::Op::OpBranchConditional) {
      output.insert(output.end(), uncopied, at);
      uncopied = at;
      // The false target is the block after the arm.
      output.insert(output.end(),
                    {kMergeWords << spv::WordCountShift | static_cast<uint32_t>(spv::Op::OpSelectionMerge),
                     instruction[3], 0});
      statistics.depth = std::max(statistics.depth, ++depth);
      is_changed = true;
    } else if (instruction.op() == spv::Op::OpBranch) {
      --depth;
    } else if (instruction.op() == spv::Op::OpFunctionEnd) {
      ++statistics.functions;
      statistics.changed_functions += std::exchange(is_changed, false);
    }
    at += instruction.size();
  }
  output.insert(output.end(), uncopied, module.end());
  statistics.blocks = statistics.functions + 2 * selections;
  return statistics;
}

}  // namespace spvs::xenos
