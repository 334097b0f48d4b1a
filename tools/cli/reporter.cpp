#include "cli/reporter.h"

#include <cstdio>

#include "cli/json.h"
#include "cli/process.h"
#include "io/files.h"
#include "io/text.h"

namespace spvs::cli {
namespace {

using tools::Counted;

constexpr std::chrono::milliseconds kProgressInterval(100);

std::string PlaceOf(const std::filesystem::path& input) {
  return input == "-" ? "standard input" : input.string();
}

std::string PlaceOf(const Outcome& outcome) {
  return PlaceOf(outcome.input) + (outcome.one_of_several ? ": " + Describe(*outcome.origin) : "");
}

// Names come from the input, and must not steer the terminal.
std::string Printable(std::string text) {
  for (char& letter : text) {
    if (static_cast<unsigned char>(letter) < ' ' && letter != '\n') letter = '?';
  }
  return text;
}

// Unlike fmt::print, this does not throw when nobody listens.
void PrintToStandardError(const std::string& text) { std::fputs(text.c_str(), stderr); }

}  // namespace

void PrintMessage(std::string_view severity, std::string_view text) {
  PrintToStandardError(Printable(fmt::format("{}: {}\n", severity, text)));
}

Reporter::Reporter(const Options& options, const Sources& sources)
    : options_(options), sources_(sources), on_terminal_(StandardErrorIsTerminal()) {}

void Reporter::CountShader() {
  if (!on_terminal_) return;
  const std::lock_guard lock(mutex_);
  ++shaders_done_;
  if (Clock::now() - progress_shown_ < kProgressInterval) return;
  progress_shown_ = Clock::now();
  const std::string line =
      fmt::format("\r{} of {}, {}", sources_told_ + waiting_.size(), Counted(sources_.files.size(), "file"),
                  Counted(shaders_done_, "shader"));
  progress_width_ = line.size();
  PrintToStandardError(line);
}

void Reporter::ClearProgress() {
  if (progress_width_ != 0) PrintToStandardError(fmt::format("\r{:{}}\r", "", progress_width_));
  progress_width_ = 0;
}

void Reporter::FinishSource(size_t source, SourceOutcome outcome) {
  const std::lock_guard lock(mutex_);
  waiting_.emplace(source, std::move(outcome));
  while (const auto next = waiting_.extract(sources_told_)) {
    for (const std::string& warning : next.mapped().warnings) {
      Say("warning", PlaceOf(sources_.files[sources_told_].path), warning);
    }
    for (const Outcome& shader : next.mapped().outcomes) Tell(shader);
    ++sources_told_;
  }
}

void Reporter::Say(std::string_view severity, const std::string& place, const std::string& text) {
  ClearProgress();
  PrintMessage(severity, place + ": " + text);
}

void Reporter::Tell(const Outcome& outcome) {
  if (!outcome.product) {
    ++failed_;
    return Say("error", PlaceOf(outcome), outcome.error);
  }
  const Product& product = *outcome.product;
  ++(product.verdict.input_at_fault ? input_faults_ : succeeded_);
  if (!product.verdict.message.empty()) {
    Say(product.verdict.input_at_fault ? "warning" : "note", PlaceOf(outcome), product.verdict.message);
  }
  PrintResult(product.contents);
  if (options_.check_only) PrintResult(Printable(PlaceOf(outcome) + ": structured\n"));
  std::string json = product.reflection;
  if (options_.print_stats) json += StatisticsLine(outcome);
  if (options_.output == "-") {
    PrintToStandardError(json);
  } else {
    PrintResult(json);
  }
}

// A reader that goes away, as `head` does, stops no file from being written.
void Reporter::PrintResult(std::string_view text) {
  if (text.empty() || output_closed_) return;
  ClearProgress();
  try {
    tools::WriteFile("-", text);
  } catch (const tools::Failure& failure) {
    output_closed_ = true;
    PrintMessage("error", failure.what());
  }
}

void Reporter::PrintSummary() const {
  const std::chrono::duration<double> elapsed = Clock::now() - start_;
  std::string summary =
      fmt::format("{} in {:.2f} s: {} done, {} failed", Counted(sources_.files.size(), "file"),
                  elapsed.count(), Counted(succeeded_ + input_faults_, "shader"), failed_);
  if (input_faults_ != 0) summary += fmt::format(", {} with a fault in the input", input_faults_);
  if (sources_.passed_over != 0)
    summary += fmt::format("; {} passed over", Counted(sources_.passed_over, "file"));
  PrintToStandardError(summary + '\n');
}

ExitStatus Reporter::Finish() {
  ClearProgress();
  if (sources_.is_batch || succeeded_ + input_faults_ + failed_ > 1) PrintSummary();
  if (failed_ != 0 || output_closed_) return kFailure;
  return input_faults_ != 0 ? kInputAtFault : kSuccess;
}

}  // namespace spvs::cli
