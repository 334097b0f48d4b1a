#include <algorithm>
#include <cctype>
#include <optional>
#include <span>

#include "driver-fuzz/block_orders.h"
#include "driver-fuzz/commands.h"
#include "driver-fuzz/console.h"
#include "driver-fuzz/extensions.h"
#include "driver-fuzz/folder.h"
#include "driver-fuzz/json.h"
#include "driver-fuzz/reflect.h"
#include "driver-fuzz/timed_dispatch.h"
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
  Dispatch dispatch;
  uint32_t order = 1;  // Of its blocks. The first is the file's own.

  std::string Label() const { return order == 1 ? file : fmt::format("{} #{}", file, order); }
};

// One module on one driver.
struct Column {
  const Subject& subject;
  gpu::DeviceInfo device;
  std::string error;
  double compile_ms = 0;
  std::optional<double> memory_mb;
  std::vector<gpu::Statistic> statistics;
  std::optional<double> run_ms;
  std::vector<std::string> listings;  // The files that were written.
  std::vector<std::string> problems;  // With listing or running what did compile.
};

Dispatch DispatchFor(const Needs& needs, const ProfileOptions& options) {
  RequireDispatchable(needs);
  Dispatch dispatch{.buffer_bytes = options.buffer_bytes, .repeat = options.repeat};
  std::ranges::copy(options.workgroups, dispatch.workgroups.begin());
  if (!options.workgroups.empty()) return dispatch;
  if (needs.workgroup_invocations == 0) throw Failure("it has no LocalSize, so --run needs --workgroups");
  const uint64_t words = options.buffer_bytes / sizeof(uint32_t);
  dispatch.workgroups[0] = static_cast<uint32_t>(std::max<uint64_t>(words / needs.workgroup_invocations, 1));
  return dispatch;
}

// The validator also refuses what is newer than it, so on its own word a module is only remarked on.
Subject Load(const std::filesystem::path& path, const ProfileOptions& options) {
  Subject subject{path.string(), {LoadModule(path), options.entry_point}};
  const std::vector<uint32_t>& module = subject.job.module;
  try {
    const Needs needs = Reflect(module, options.entry_point);
    if (options.buffer_bytes != 0) subject.dispatch = DispatchFor(needs, options);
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

// A part of a file's name, from text that may hold anything.
std::string PlainName(std::string_view text) {
  std::string name;
  for (const unsigned char c : text) {
    if (std::isalnum(c)) {
      name += static_cast<char>(c);
    } else if (!name.empty() && !name.ends_with('-')) {
      name += '-';
    }
  }
  return name.substr(0, name.find_last_not_of('-') + 1);
}

// Modules from different folders may have one name, so the number of the column comes first.
std::string NameOfColumn(size_t index, const Subject& subject) {
  return fmt::format("{}-{}", index + 1, PlainName(std::filesystem::path(subject.file).stem().string()));
}

std::vector<Subject> LoadAll(const ProfileOptions& options) {
  std::vector<Subject> subjects;
  for (const auto& path : options.modules) {
    Subject subject = Load(path, options);
    subjects.push_back(subject);
    if (options.orders == 1) continue;
    for (std::vector<uint32_t>& module : OtherBlockOrders(subject.job.module, options.orders - 1)) {
      subject.job.module = std::move(module);
      ++subject.order;
      subjects.push_back(subject);
    }
  }
  for (size_t i = 0; i < subjects.size() && !options.saved_orders.empty(); ++i) {
    WriteFile(options.saved_orders / (NameOfColumn(i, subjects[i]) + ".spv"), subjects[i].job.module);
  }
  return subjects;
}

std::string ComplaintWithOutput(const Outcome& outcome) {
  return outcome.output.empty() ? outcome.Complaint() : outcome.Complaint() + "\n" + outcome.output;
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
    if (outcome.Failed()) {
      column.error = ComplaintWithOutput(outcome);
      break;
    }
    column.compile_ms = i ? std::min(column.compile_ms, outcome.reply.compile_ms) : outcome.reply.compile_ms;
    if (!options.warm)
      column.memory_mb = std::min(column.memory_mb.value_or(outcome.memory_mb), outcome.memory_mb);
    column.statistics = outcome.reply.statistics;
  }
  return column;
}

// Keeping listings slows a compile, so they come from one of their own.
void WriteListings(DriverOptions driver_options, const Deadline& deadline,
                   const std::filesystem::path& folder, std::vector<Column>& columns, size_t first) {
  driver_options.device.listings = true;
  Driver driver(std::move(driver_options), deadline);
  for (size_t index = first; index < columns.size(); ++index) {
    Column& column = columns[index];
    if (!column.error.empty()) continue;
    const Outcome outcome = driver.Run(column.subject.job);
    for (const gpu::Listing& listing : outcome.reply.listings) {
      column.listings.push_back(folder / fmt::format("{}.{}-{}.txt", NameOfColumn(index, column.subject),
                                                     column.listings.size() + 1, PlainName(listing.name)));
      WriteFile(column.listings.back(), listing.text);
    }
    if (!column.listings.empty()) continue;
    column.problems.push_back(outcome.Failed() ? ComplaintWithOutput(outcome)
                                               : "the driver gives no listings");
  }
}

// The shader's data is made up, so only robust access keeps it inside its buffers. That changes its code, and
// the other figures must come from a device without it.
void TimeRuns(DriverOptions driver_options, const Deadline& deadline, std::span<Column> columns) {
  driver_options.purpose = Purpose::kRunShaders;
  driver_options.device.robust_buffers = true;
  Driver driver(std::move(driver_options), deadline);
  if (driver.info().compile_only) throw Failure("{} only compiles, so --run cannot work", driver.info().name);
  for (Column& column : columns) {
    if (!column.error.empty()) continue;
    if (driver.halted()) {
      column.problems.emplace_back("not run, because the device hung or was lost");
      continue;
    }
    Job job = column.subject.job;
    job.dispatch = column.subject.dispatch;
    const Outcome outcome = driver.Run(std::move(job));
    if (outcome.Failed()) {
      column.problems.push_back("running it failed: " + ComplaintWithOutput(outcome));
    } else {
      column.run_ms = outcome.reply.run_ms;
    }
  }
}

void PrintJson(const std::vector<Column>& columns, bool with_orders) {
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
    if (with_orders) json["order"] = column.subject.order;
    if (column.run_ms)
      json.update({{"run_ms", *column.run_ms}, {"workgroups", column.subject.dispatch.workgroups}});
    if (!column.listings.empty()) json["listings"] = column.listings;
    if (!column.problems.empty()) json["problems"] = column.problems;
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
    table.Set("", i, column.subject.Label());
    if (!one_driver) table.Set("Device", i, column.device.name);
    if (!one_driver) table.Set("Driver", i, column.device.driver_version);
    table.Set("Compile time, ms", i,
              column.error.empty() ? fmt::format("{:.1f}", column.compile_ms) : "failed");
    if (column.error.empty() && column.memory_mb)
      table.Set("Peak memory, MB", i, fmt::format("{:.1f}", *column.memory_mb));
    if (column.run_ms) table.Set("Run time, ms", i, fmt::format("{:.3f}", *column.run_ms));
    for (const auto& [name, value] : column.statistics) table.Set(name, i, fmt::format("{}", value));
  }
  if (one_driver) Say(Describe(columns.front().device));
  table.Print();
  for (const Column& column : columns) {
    if (!column.error.empty()) Say(fmt::format("{}: {}", column.subject.Label(), column.error));
    for (const std::string& problem : column.problems)
      Say(fmt::format("{}: {}", column.subject.Label(), problem));
    if (const auto& complaint = column.subject.validator_complaint) {
      Say(fmt::format("{}: invalid, or newer than the validator: {}", column.subject.file, *complaint));
    }
  }
  if (std::ranges::any_of(columns, [](const Column& column) { return column.device.is_lavapipe; })) {
    Say("Lavapipe generates machine code only when a shader first runs, so the compile times leave that "
        "out.");
  }
}

}  // namespace

ExitStatus Profile(const ProfileOptions& options) {
  if (options.workgroups.size() > Dispatch{}.workgroups.size())
    throw Failure("--workgroups takes three numbers at most");
  for (const auto& folder : {options.listings, options.saved_orders}) {
    if (!folder.empty()) MakeOutputFolder(folder);
  }
  const std::vector<Subject> subjects = LoadAll(options);
  // All the modules get the same device, so that they can be compared.
  DriverOptions driver_options = options.driver;
  for (const Subject& subject : subjects) {
    if (subject.order == 1) driver_options.device.extensions.append_range(ExtensionsFor(subject.job.module));
  }

  const Deadline deadline;
  std::vector<Column> columns;
  for (size_t i = 0; i < std::max<size_t>(options.manifests.size(), 1); ++i) {
    const size_t first = columns.size();
    if (!options.manifests.empty()) driver_options.device.driver_manifest = options.manifests[i];
    Driver driver(driver_options, deadline);
    if (options.warm) driver.Run(Disguised(subjects.front().job, options.repeat));
    for (const Subject& subject : subjects) {
      ShowProgress(
          fmt::format("compiling module {} of {}", columns.size() % subjects.size() + 1, subjects.size()));
      columns.push_back(Measure(driver, subject, options));
    }
    driver.Refresh();
    if (!options.listings.empty()) WriteListings(driver_options, deadline, options.listings, columns, first);
    if (options.buffer_bytes != 0) TimeRuns(driver_options, deadline, std::span(columns).subspan(first));
  }
  ShowProgress("");
  options.json ? PrintJson(columns, options.orders > 1) : PrintTable(columns, options.manifests.size() < 2);
  return std::ranges::all_of(
             columns, [](const Column& column) { return column.error.empty() && column.problems.empty(); })
             ? kClean
             : kFaultShown;
}

}  // namespace spvs::tools::fuzz
