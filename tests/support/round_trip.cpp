#include "support/round_trip.h"

#include "io/failure.h"
#include "io/spirv_tools.h"
#include "spv_structurize/check.h"
#include "spv_structurize/structurize.h"

namespace spvs::test {

namespace {

std::string ValidatorComplaint(const Words& module) {
  const std::string complaint =
      tools::Validate(module, tools::VulkanEnvFor(module[1]), tools::Layouts::kPermissive).value_or("");
  // Version 2023.1 wrongly says this of dead blocks too. For live ones, our checker has the same rule.
  return complaint.find("branches to the loop continue target") == std::string::npos ? complaint : "";
}

}  // namespace

Validator ValidatorFor(const Words& original) {
  return ValidatorComplaint(original).empty() ? Validator::kSpirvTools : Validator::kNone;
}

Words CheckedStructurize(const Words& input, Validator validator, const Tuning& tuning) {
  const auto require = [](const char* stage, const std::string& complaint) {
    if (!complaint.empty()) throw tools::Failure("{}: {}", stage, complaint);
  };
  Words output;
  require("structurizer", Complaint(Structurizer(tuning).Run(input, output)));
  require("checker", Complaint(CheckRewrite(input, output)));
  require("verifier", Complaint(Verify(input, output)));
  if (validator == Validator::kSpirvTools) require("validator", ValidatorComplaint(output));
  if (tools::Unwrap(Structurize(output)) != output) require("second run", "it changed the module again");
  return output;
}

}  // namespace spvs::test
