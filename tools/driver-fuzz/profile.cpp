#include <algorithm>
#include <optional>

#include "driver-fuzz/commands.h"
#include "driver-fuzz/console.h"
#include "driver-fuzz/json.h"
#include "driver-fuzz/reflect.h"
#include "io/files.h"
#include "io/load_module.h"
#include "io/spirv_tools.h"
#include "spv_structurize/check.h"

namespace spvs::tools::fuzz {
namespace {

struct Subject {
  std::string file;
  Job job;
  std::optional<std::string> validator_complaint;
};

// One module on one driver.
struct Column {
  const Subject& subject;
  gpu::DeviceInfo device;
  std::string error;
  double compile_ms = 0;
  std::optional<double> memory_mb;
  std::vector<gpu::Statistic> statistics;
};

// The validator also refuses what is newer than it, so on its own word a module is only remarked on.
Subject Load(const std::filesystem::path& path, const ProfileOptions& options) {
  Subject subject{path.string(), {LoadModule(path), options.entry_point}};
  const std::vector<uint32_t>& module = subject.job.module;
  try {
    Reflect(module, options.entry_point);
  } catch (const Failure& failure) {
    throw FileFailure(path, failure.what());
  }
  if (!options.validate) return subject;
  subject.validator_complaint = Validate(module, VulkanEnvFor(module[1]), Layouts::kPermissive);
  if (subject.validator_complaint && !Check(module)) {
    throw FileFailure(path, "the validator refuses it: " + *subject.validator_complaint);
  }
  return subject;
}

// Drivers find a module in their caches by its bytes. A higher id bound changes those and nothing else.
Job Disguised(Job job, uint32_t disguise) {
  job.module[3] += disguise;
  return job;
}

// No cache helps a repetition, since it has a new worker or a new disguise. The least cost is the one with
// the least noise.
Column Measure(Driver& driver, const Subject& subject, const ProfileOptions& options) {
  Column column{subject, driver.info()};
  for (uint32_t i = 0; i < options.repeat; ++i) {
    const Outcome outcome = driver.Run(Disguised(subject.job, options.warm ? i : 0));
    if (!options.warm) driver.Refresh();
    column.error = outcome.Complaint();
    if (!column.error.empty()) {
      if (!outcome.output.empty()) column.error += "\n" + outcome.output;
      break;
    }
    column.compile_ms = i ? std::min(column.compile_ms, outcome.reply.compile_ms) : outcome.reply.compile_ms;
    if (!options.warm)
      column.memory_mb = std::min(column.memory_mb.value_or(outcome.memory_mb), outcome.memory_mb);
    column.statistics = outcome.reply.statistics;
  }
  return column;
}

void PrintJson(const std::vector<Column>& columns) {
  Json all = Json::array();
  for (const Column& column : columns) {
    Json json{{"file", column.subject.file}, {"device", column.device}};
    if (column.error.empty()) {
      json.update({{"compile_ms", column.compile_ms}, {"statistics", Json::object()}});
      if (column.memory_mb) json["memory_mb"] = *column.memory_mb;
      for (const auto& [name, value] : column.statistics) json["statistics"][name] = value;
    } else {
      json["error"] = column.error;
    }
    if (const auto& complaint = column.subject.validator_complaint) json["validator"] = *complaint;
    all.push_back(std::move(json));
  }
  WriteFile("-", Print(all));
}

class Table {
 public:
  explicit Table(size_t columns) : widths_(columns + 1) {}

  // Rows appear in the order of their first cells.
  void Set(const std::string& label, size_t column, const std::string& text) {
    auto row = std::ranges::find(rows_, label, [](const auto& cells) { return cells[0]; });
    if (row == rows_.end()) row = rows_.emplace(row, widths_.size(), "-");
    for (const auto& [index, cell] : {std::pair{size_t{0}, label}, std::pair{column + 1, text}}) {
      (*row)[index] = cell;
      widths_[index] = std::max(widths_[index], cell.size());
    }
  }

  void Print() const {
    for (const std::vector<std::string>& row : rows_) {
      std::string line = fmt::format("{:<{}}", row[0], widths_[0]);
      for (size_t i = 1; i < row.size(); ++i) line += fmt::format("  {:>{}}", row[i], widths_[i]);
      Say(line);
    }
  }

 private:
  std::vector<size_t> widths_;
  std::vector<std::vector<std::string>> rows_;
};

void PrintTable(const std::vector<Column>& columns, bool one_driver) {
  Table table(columns.size());
  for (size_t i = 0; i < columns.size(); ++i) {
    const Column& column = columns[i];
    table.Set("", i, column.subject.file);
    if (!one_driver) table.Set("Device", i, column.device.name);
    if (!one_driver) table.Set("Driver", i, column.device.driver_version);
    table.Set("Compile time, ms", i,
              column.error.empty() ? fmt::format("{:.1f}", column.compile_ms) : "failed");
    if (column.error.empty() && column.memory_mb)
      table.Set("Peak memory, MB", i, fmt::format("{:.1f}", *column.memory_mb));
    for (const auto& [name, value] : column.statistics) table.Set(name, i, fmt::format("{}", value));
  }
  if (one_driver) Say(Describe(columns.front().device));
  table.Print();
  for (const Column& column : columns) {
    if (!column.error.empty()) Say(fmt::format("{}: {}", column.subject.file, column.error));
    if (const auto& complaint = column.subject.validator_complaint) {
      Say(fmt::format("{}: invalid, or newer than the validator: {}", column.subject.file, *complaint));
    }
  }
  if (std::ranges::any_of(columns, [](const Column& column) { return column.device.is_lavapipe; })) {
    Say("Lavapipe generates machine code only when a shader first runs, so these figures leave that out.");
  }
}

}  // namespace

ExitStatus Profile(const ProfileOptions& options) {
  std::vector<Subject> subjects;
  subjects.reserve(options.modules.size());
  for (const auto& path : options.modules) subjects.push_back(Load(path, options));

  const Deadline deadline;
  std::vector<Column> columns;
  for (size_t i = 0; i < std::max<size_t>(options.manifests.size(), 1); ++i) {
    DriverOptions driver_options = options.driver;
    if (!options.manifests.empty()) driver_options.device.driver_manifest = options.manifests[i];
    Driver driver(driver_options, deadline);
    if (options.warm) driver.Run(Disguised(subjects.front().job, options.repeat));
    for (const Subject& subject : subjects) {
      ShowProgress(
          fmt::format("compiling module {} of {}", columns.size() % subjects.size() + 1, subjects.size()));
      columns.push_back(Measure(driver, subject, options));
    }
  }
  ShowProgress("");
  options.json ? PrintJson(columns) : PrintTable(columns, options.manifests.size() < 2);
  return std::ranges::all_of(columns, [](const Column& column) { return column.error.empty(); })
             ? kClean
             : kFaultShown;
}

}  // namespace spvs::tools::fuzz
