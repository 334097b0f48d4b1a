#include <fmt/core.h>

#include "driver-fuzz/commands.h"
#include "driver-fuzz/console.h"
#include "driver-fuzz/folder.h"

namespace spvs::tools::fuzz {

ExitStatus GenerateCorpus(const GenerateOptions& options) {
  MakeOutputFolder(options.output);
  const Deadline deadline;
  ExitStatus status = kClean;
  size_t shaders = 0;
  for (uint32_t i = 0; i < options.case_count; ++i) {
    deadline.Poll();
    ShowProgress(fmt::format("case {} of {}", i + 1, options.case_count));
    const Case made = MakeCase(options.cases, options.cases.first_case + i);
    std::vector<Specimen> specimens;
    for (const probe::Form& form : made.forms) {
      Specimen specimen{made.probe, form, made.inputs};
      std::optional<Fault> fault;
      if (PrepareOrBlame(specimen, fault)) specimens.push_back(std::move(specimen));
      if (!fault) continue;
      Say(fmt::format("{}: left out {}: {}", made.name, NameOf(form), fault->description));
      status = kFaultShown;
    }
    WriteCase(options.output / made.name, made, specimens);
    shaders += specimens.size();
  }
  Say(fmt::format("Seed {}: {}, {} in {}", options.cases.seed, Counted(options.case_count, "case"),
                  Counted(shaders, "shader"), options.output.string()));
  return status;
}

}  // namespace spvs::tools::fuzz
