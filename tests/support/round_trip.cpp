#include "support/round_trip.h"

#include "common/failure.h"
#include "common/spirv_tools.h"
#include "spv_structurize/check.h"
#include "spv_structurize/structurize.h"

namespace spvs::test {

Words CheckedStructurize(const Words& input, Validator validator) {
  const auto require = [](const char* stage, const std::string& complaint) {
    if (!complaint.empty()) throw tools::Failure("{}: {}", stage, complaint);
  };
  Result<Words> output = Structurize(input);
  require("structurizer", Complaint(output));
  require("checker", Complaint(CheckRewrite(input, *output)));
  require("verifier", Complaint(Verify(input, *output)));
  if (validator == Validator::kSpirvTools) {
    const spv_target_env env = tools::VulkanEnvFor(input[1]);
    require("validator", tools::Validate(*output, env, tools::Layouts::kPermissive).value_or(""));
  }
  if (tools::Unwrap(Structurize(*output)) != *output) require("second run", "it changed the module again");
  return std::move(*output);
}

}  // namespace spvs::test
