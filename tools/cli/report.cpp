#include "cli/report.h"

#include "cli/json.h"
#include "io/files.h"

namespace spvs::cli {

Report::Report(const Options& options, const std::vector<Source>& sources)
    : options_(options), sources_(sources), lines_(options.report ? sources.size() : 0) {}

void Report::SetShader(size_t source, size_t shader, const Outcome& outcome) {
  if (!options_.report) return;
  std::string line = ReportLine(outcome);
  const std::lock_guard lock(mutex_);
  lines_[source].by_shader[shader] = std::move(line);
}

void Report::FinishSource(size_t source, const std::vector<Outcome>& outcomes) {
  if (!options_.report) return;
  Lines lines{.are_all = true};
  for (const Outcome& outcome : outcomes)
    lines.by_shader.emplace(lines.by_shader.size(), ReportLine(outcome));
  const std::lock_guard lock(mutex_);
  lines_[source] = std::move(lines);
}

void Report::Write() const {
  if (!options_.report) return;
  std::string text;
  const std::lock_guard lock(mutex_);
  for (size_t source = 0; source < sources_.size(); ++source) {
    for (const auto& [shader, line] : lines_[source].by_shader) text += line;
    if (!lines_[source].are_all) text += ReportLine({.input = sources_[source].path, .error = "interrupted"});
  }
  tools::WriteFile(*options_.report, text);
}

}  // namespace spvs::cli
