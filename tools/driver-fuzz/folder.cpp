#include "driver-fuzz/folder.h"

#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "driver-fuzz/amber.h"
#include "driver-fuzz/json.h"
#include "io/files.h"
#include "io/load_module.h"
#include "io/text.h"
#include "probe/program/rules.h"
#include "spv_structurize/check.h"

namespace spvs::tools::fuzz {
namespace {

namespace fs = std::filesystem;

fs::path WriteFolder(const fs::path& wanted, const std::function<void(const fs::path&)>& fill) {
  const fs::path draft = wanted.parent_path() / fmt::format(".draft-{}", getpid());
  fs::create_directories(draft);
  try {
    fill(draft);
    fs::path path = wanted;
    for (int copy = 2; fs::exists(path); ++copy) path = fmt::format("{}.{}", wanted.string(), copy);
    fs::rename(draft, path);
    return path;
  } catch (...) {
    std::error_code ignored;
    fs::remove_all(draft, ignored);
    throw;
  }
}

void WriteShader(const fs::path& folder, const std::string& name, const Specimen& specimen) {
  WriteFile(folder / (name + ".spv"), specimen.module);
  WriteFile(folder / (name + ".spvasm"), specimen.Assembly());
  WriteFile(folder / (name + ".amber"), AmberScript(specimen));
}

void WriteSource(const fs::path& folder, const probe::Probe& probe) {
  if (probe.program) {
    WriteFile(folder / "program.txt", probe::program::Format(*probe.program));
  } else {
    WriteFile(folder / "graph.cfg", probe::FormatGraph(probe.graph));
  }
  WriteFile(folder / "unstructured.spv", probe::BuildShader(probe));
}

Json ToJson(const probe::Probe& probe, size_t blocks) {
  return {{"blocks", blocks},
          {"stage", NameOf(probe.stage)},
          {"live_values", probe.live_values},
          {"ballot_lanes", probe.ballot_lanes}};
}

Json ToJson(const probe::Form& form) {
  return {{"lowering", NameOf(form.lowering)},
          {"variables", form.values == probe::Values::kVariables},
          {"wrappers", form.wrappers},
          {"shuffled", form.shuffled},
          {"seed", form.seed}};
}

// To be run in the finding's folder.
std::string ReplayCommand(const DriverOptions& options) {
  const gpu::DeviceOptions& device = options.device;
  std::string command;
  for (const char* name : {"VK_ICD_FILENAMES", "VK_DRIVER_FILES", "RADV_FORCE_FAMILY"}) {
    if (const char* value = std::getenv(name)) command += fmt::format("{}={} ", name, ShellWord(value));
  }
  command += "spv-structurize-fuzz replay .";
  if (!device.driver_manifest.empty()) {
    command += " --driver " + ShellWord(fs::absolute(device.driver_manifest).string());
  }
  if (!device.device.empty()) command += " --device " + ShellWord(device.device);
  if (options.purpose == Purpose::kCompileOnly) command += " --compile-only";
  if (options.interpret) command += " --interpret";
  if (!options.through.empty()) command += " --through " + ShellWord(options.through);
  return command;
}

template <typename Range>
auto FindByName(const Range& choices, const std::string& wanted) {
  const auto found = std::ranges::find(choices, wanted);
  if (found == choices.end()) throw Failure("'{}' is unknown", wanted);
  return found - choices.begin();
}

StoredFinding FromJson(const Json& json) {
  StoredFinding stored{.caps = {json.at("caps").at("seconds"), json.at("caps").at("megabytes")}};
  stored.through = json.value("through", "");
  stored.finding.fault.symptom = Symptom(FindByName(kSymptomNames, json.at("symptom")));
  Specimen& specimen = stored.finding.specimen;
  const Json& probe = json.at("probe");
  specimen.probe = {
      .live_values = probe.at("live_values"),
      .stage = probe.at("stage") == "fragment" ? probe::Stage::kFragment : probe::Stage::kCompute,
      .ballot_lanes = probe.at("ballot_lanes")};
  const Json& form = json.at("form");
  specimen.form = {probe::Lowering(FindByName(probe::kLoweringNames, form.at("lowering"))),
                   form.at("variables") ? probe::Values::kVariables : probe::Values::kPhis,
                   form.at("wrappers"), form.at("shuffled"), form.at("seed")};
  json.at("inputs").get_to(specimen.inputs);
  json.at("expected").get_to(specimen.expected);
  if (specimen.inputs.empty() || specimen.inputs.size() % probe::kWorkgroupSize != 0) {
    throw Failure("the inputs must fill whole workgroups of {}", probe::kWorkgroupSize);
  }
  if (specimen.expected.size() != specimen.inputs.size() &&
      stored.finding.fault.symptom != Symptom::kOurFault) {
    throw Failure("there must be one expected result for each input");
  }
  return stored;
}

// A damaged module could crash any driver, and that must not pass for the fault.
std::vector<uint32_t> ReadShader(const fs::path& path) {
  std::vector<uint32_t> module = LoadModule(path);
  const Result<ModuleShape> shape = Check(module);
  if (!shape) throw FileFailure(path, shape.error().message);
  if (shape->blocks == 0) throw FileFailure(path, "the module has no code");
  return module;
}

void ReadProgram(const fs::path& path, probe::Probe& probe) {
  const std::string text = ReadTextFile(path);
  try {
    probe.program = std::make_shared<probe::program::Node>(probe::program::Parse(text));
  } catch (const Failure& failure) {
    throw FileFailure(path, failure.what());
  }
  if (const auto flaw = probe::program::FindFlaw(probe)) throw FileFailure(path, std::string(*flaw));
}

}  // namespace

void MakeOutputFolder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error && access(folder.c_str(), W_OK | X_OK) != 0) error.assign(errno, std::generic_category());
  if (error) throw FileFailure(folder, "cannot write in this folder: " + error.message());
}

fs::path WriteFinding(const fs::path& wanted, const Finding& finding, const Driver& driver) {
  const Specimen& specimen = finding.specimen;
  const Caps& caps = driver.options().caps;
  const Json json{{"symptom", NameOf(finding.fault.symptom)},
                  {"description", finding.fault.description},
                  {"group", GroupOf(finding, driver.info())},
                  {"case", finding.case_name},
                  {"family", finding.family},
                  {"shrunk", finding.shrunk},
                  {"device", driver.info()},
                  {"caps", {{"seconds", caps.seconds}, {"megabytes", caps.megabytes}}},
                  {"command", ReplayCommand(driver.options())},
                  {"through", driver.options().through},
                  {"digest", finding.digest},
                  {"first_group", finding.first_group},
                  {"probe", ToJson(specimen.probe, specimen.CountBlocks())},
                  {"form", ToJson(specimen.form)},
                  {"depth", specimen.depth},
                  {"inputs", specimen.inputs},
                  {"expected", specimen.expected},
                  {"actual", finding.fault.actual}};
  return WriteFolder(wanted, [&](const fs::path& folder) {
    WriteFile(folder / "finding.json", Print(json));
    WriteSource(folder, specimen.probe);
    if (finding.fault.symptom != Symptom::kOurFault) {
      WriteShader(folder, "shader", specimen);
    } else if (!specimen.lowered.empty()) {
      WriteFile(folder / "shader.spv", specimen.lowered);
    }
    if (finding.baseline) WriteShader(folder, "baseline", *finding.baseline);
    if (!finding.fault.tool_output.empty()) WriteFile(folder / "output.spv", finding.fault.tool_output);
    if (!finding.fault.output.empty()) WriteFile(folder / "driver-output.txt", finding.fault.output);
  });
}

fs::path WriteCase(const fs::path& wanted, const Case& written, const std::vector<Specimen>& specimens) {
  const size_t blocks = specimens.empty() ? written.probe.graph.size() : specimens.front().CountBlocks();
  Json json{{"family", written.family}, {"probe", ToJson(written.probe, blocks)}, {"inputs", written.inputs}};
  return WriteFolder(wanted, [&](const fs::path& folder) {
    WriteSource(folder, written.probe);
    for (const Specimen& specimen : specimens) {
      const std::string name = NameOf(specimen.form);
      WriteShader(folder, name, specimen);
      json["expected"][name + ".spv"] = specimen.expected;
    }
    if (written.probe.stage == probe::Stage::kFragment) {
      WriteFile(folder / "vertex.spv", probe::BuildCoveringVertexShader());
    }
    WriteFile(folder / "case.json", Print(json));
  });
}

std::vector<WrittenFinding> ListFindings(const fs::path& output, const Driver& driver) {
  std::vector<WrittenFinding> findings;
  std::error_code unreadable;
  for (const fs::path& group : fs::directory_iterator(output)) {
    for (const fs::path& folder : fs::directory_iterator(group, unreadable)) {
      // The folder is the user's, and whatever else it holds is no concern of ours.
      std::ifstream file(folder / "finding.json");
      try {
        const Json json = Json::parse(file);
        const Json& device = json.at("device");
        if (device.at("name") != driver.info().name ||
            device.at("driver_version") != driver.info().driver_version ||
            json.at("through") != driver.options().through) {
          continue;
        }
        findings.push_back({folder, json.at("digest"), json.at("group"), json.at("first_group"),
                            json.at("probe").at("blocks")});
      } catch (const Json::exception&) {
        continue;
      }
    }
  }
  std::ranges::sort(findings, {}, &WrittenFinding::folder);
  return findings;
}

StoredFinding ReadFinding(const fs::path& folder) {
  const fs::path path = folder / "finding.json";
  const std::string text = ReadTextFile(path);
  StoredFinding stored;
  try {
    stored = FromJson(Json::parse(text));
  } catch (const std::exception& error) {
    throw FileFailure(path, error.what());
  }
  Finding& finding = stored.finding;
  if (fs::exists(folder / "program.txt")) ReadProgram(folder / "program.txt", finding.specimen.probe);
  if (finding.fault.symptom == Symptom::kOurFault) {
    if (!finding.specimen.probe.program)
      finding.specimen.probe.graph = probe::ReadGraph(folder / "graph.cfg");
    return stored;
  }
  finding.specimen.module = ReadShader(folder / "shader.spv");
  if (finding.fault.IsRelative()) {
    finding.baseline = finding.specimen;
    finding.baseline->module = ReadShader(folder / "baseline.spv");
  }
  return stored;
}

}  // namespace spvs::tools::fuzz
