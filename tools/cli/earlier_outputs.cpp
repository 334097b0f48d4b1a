#include "cli/earlier_outputs.h"

#include <set>
#include <sstream>
#include <vector>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "io/files.h"

namespace spvs::cli {
namespace {

namespace fs = std::filesystem;

uint64_t HashOf(std::string_view contents) { return XXH3_64bits(contents.data(), contents.size()); }

bool HasHash(const fs::path& file, uint64_t hash) try {
  return HashOf(tools::AsChars(tools::ReadFile(file))) == hash;
} catch (const tools::FileFailure&) {
  return false;  // It stays an input, and reading it as one will say what is wrong.
}

fs::path FolderOf(const fs::path& file) { return fs::absolute(file).parent_path(); }

}  // namespace

EarlierOutputs::EarlierOutputs(const Options& options, Sources& sources) {
  if (!sources.is_batch || !options.output_is_folder) return;
  folder_ = options.output;
  Load();
  if (entries_.empty()) return;
  std::set<fs::path> present;
  for (const Source& source : sources.files) present.insert(InFolder(source.path));
  sources.passed_over += std::erase_if(sources.files, [&](const Source& source) {
    const auto entry = entries_.find(InFolder(source.path));
    return entry != entries_.end() && present.contains(entry->second.source) &&
           HasHash(source.path, entry->second.hash);
  });
}

// Each line holds a hash, an output and its source. What cannot be parsed is forgotten, which loses no file.
void EarlierOutputs::Load() {
  std::error_code missing;
  if (!fs::is_regular_file(*folder_ / kOutputListName, missing)) return;
  std::istringstream lines(std::string(tools::AsChars(tools::ReadFile(*folder_ / kOutputListName))));
  Entry entry{};
  for (fs::path output; lines >> std::hex >> entry.hash >> output >> entry.source;) {
    if (fs::exists(*folder_ / output, missing)) entries_[output] = entry;
  }
}

// A link keeps its own name, since that is what its output is named after.
fs::path EarlierOutputs::InFolder(const fs::path& file) const {
  std::error_code unreadable;
  return (fs::relative(FolderOf(file), *folder_, unreadable) / file.filename()).lexically_normal();
}

void EarlierOutputs::Add(const fs::path& source, const fs::path& output, std::string_view contents) {
  std::error_code unreadable;
  if (!folder_ || source == "-" || source.filename() == output.filename() ||
      !fs::equivalent(FolderOf(source), FolderOf(output), unreadable)) {
    return;
  }
  const fs::path name = InFolder(output);
  Entry entry = {InFolder(source), HashOf(contents)};
  const std::lock_guard lock(mutex_);
  entries_[name] = std::move(entry);
  has_grown_ = true;
}

void EarlierOutputs::Save() const {
  const std::lock_guard lock(mutex_);
  if (!has_grown_) return;
  std::ostringstream lines;
  for (const auto& [output, entry] : entries_) {
    lines << fmt::format("{:016x} ", entry.hash) << output << ' ' << entry.source << '\n';
  }
  tools::WriteFile(*folder_ / kOutputListName, lines.view());
}

}  // namespace spvs::cli
