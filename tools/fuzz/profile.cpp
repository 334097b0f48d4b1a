#include <algorithm>

#include "common/files.h"
#include "common/load_module.h"
#include "common/spirv_tools.h"
#include "fuzz/commands.h"
#include "fuzz/console.h"
#include "fuzz/json.h"

namespace spvs::tools::fuzz {
namespace {

// One module on one driver.
struct Column {
  std::string file;
  gpu::DeviceInfo device;
  std::string error;
  double compile_ms = 0;
  double memory_mb = 0;
  std::vector<gpu::Statistic> statistics;
};

std::vector<uint32_t> Load(const std::filesystem::path& path, bool validate) {
  std::vector<uint32_t> module = LoadModule(path);
  if (!validate) return module;
  if (const auto complaint = Validate(module, VulkanEnvFor(module.at(1)), Layouts::kPermissive)) {
    throw FileFailure(
        path, fmt::format(
                  "the validator refuses it: {}\nIf it is only newer than the validator, use --no-validate.",
                  *complaint));
  }
  return module;
}

// Each repetition has a new worker, so no cache helps it. The least cost is the one with the least noise.
Column Measure(Driver& driver, const std::string& file, const Job& job, uint32_t repeat) {
  Column column{file, driver.info()};
  for (uint32_t i = 0; i < repeat; ++i) {
    const Outcome outcome = driver.Run(job);
    driver.Refresh();
    column.error = outcome.ending ? "the driver ended with " + outcome.ending->Name() : outcome.reply.error;
    if (!column.error.empty()) {
      if (!outcome.output.empty()) column.error += "\n" + outcome.output;
      break;
    }
    column.compile_ms = i ? std::min(column.compile_ms, outcome.reply.compile_ms) : outcome.reply.compile_ms;
    column.memory_mb = i ? std::min(column.memory_mb, outcome.memory_mb) : outcome.memory_mb;
    column.statistics = outcome.reply.statistics;
  }
  return column;
}

void PrintJson(const std::vector<Column>& columns) {
  Json all = Json::array();
  for (const Column& column : columns) {
    Json json{{"file", column.file}, {"device", column.device}};
    if (column.error.empty()) {
      json.update({{"compile_ms", column.compile_ms},
                   {"memory_mb", column.memory_mb},
                   {"statistics", Json::object()}});
      for (const auto& [name, value] : column.statistics) json["statistics"][name] = value;
    } else {
      json["error"] = column.error;
    }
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
    table.Set("", i, column.file);
    if (!one_driver) table.Set("Device", i, column.device.name);
    if (!one_driver) table.Set("Driver", i, column.device.driver_version);
    table.Set("Compile time, ms", i,
              column.error.empty() ? fmt::format("{:.1f}", column.compile_ms) : "failed");
    if (column.error.empty()) table.Set("Peak memory, MB", i, fmt::format("{:.1f}", column.memory_mb));
    for (const auto& [name, value] : column.statistics) table.Set(name, i, fmt::format("{}", value));
  }
  if (one_driver) Say(Describe(columns.front().device));
  table.Print();
  for (const Column& column : columns) {
    if (!column.error.empty()) Say(fmt::format("{}: {}", column.file, column.error));
  }
  if (std::ranges::any_of(columns, [](const Column& column) { return column.device.is_lavapipe; })) {
    Say("Lavapipe generates machine code only when a shader first runs, so these figures leave that out.");
  }
}

}  // namespace

ExitStatus Profile(const ProfileOptions& options) {
  std::vector<Job> jobs;
  jobs.reserve(options.modules.size());
  for (const auto& path : options.modules)
    jobs.push_back({Load(path, options.validate), options.entry_point});

  const Deadline deadline;
  std::vector<Column> columns;
  for (size_t i = 0; i < std::max<size_t>(options.manifests.size(), 1); ++i) {
    DriverOptions driver_options = options.driver;
    if (!options.manifests.empty()) driver_options.device.driver_manifest = options.manifests[i];
    Driver driver(driver_options, deadline);
    for (size_t job = 0; job < jobs.size(); ++job) {
      ShowProgress(fmt::format("compiling module {} of {}", job + 1, jobs.size()));
      columns.push_back(Measure(driver, options.modules[job].string(), jobs[job], options.repeat));
    }
  }
  ShowProgress("");
  options.json ? PrintJson(columns) : PrintTable(columns, options.manifests.size() < 2);
  return std::ranges::all_of(columns, [](const Column& column) { return column.error.empty(); })
             ? kClean
             : kFaultShown;
}

}  // namespace spvs::tools::fuzz
