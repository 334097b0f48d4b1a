#include "structurizer/rewrite/case.h"

#include <iterator>
#include <sstream>

#include "io/files.h"
#include "io/spirv_tools.h"
#include "support/round_trip.h"

namespace spvs::test {
namespace {

// The text between `lead` and the next `end`, or nothing.
std::string TextAfter(const std::string& text, const std::string& lead, const std::string& end) {
  const size_t found = text.find(lead);
  if (found == std::string::npos) return "";
  const size_t begin = found + lead.size();
  return text.substr(begin, text.find(end, begin) - begin);
}

Words StructurizeCase(const std::string& text, const Words& input) {
  if (!text.contains("MaximallyReconvergesKHR")) return CheckedStructurize(input);
  // Older SPIRV-Tools can validate the module only without that mode.
  CheckedStructurize(EditInstructions(input, [](Op op, Words& words) {
    if (op == Op::OpExecutionMode && words.size() == 3) words.clear();
  }));
  return CheckedStructurize(input, Validator::kNone);
}

}  // namespace

Case::Case(const std::string& name, const std::string& folder)
    : text(tools::ReadTextFile(SPVS_SOURCE_DIR "/tests/data/" + folder + "/" + name + ".spvasm")),
      in(id(text, tools::ParseTargetEnv(TextAfter(text, "; Target: ", "\n")))),
      out(StructurizeCase(text, in.words())) {}

Words Case::ListedResults() const {
  std::string list = TextAfter(text, "become:\n", "Op");
  std::erase(list, ';');
  std::istringstream numbers(list);
  return {std::istream_iterator<uint32_t>(numbers), {}};
}

}  // namespace spvs::test
