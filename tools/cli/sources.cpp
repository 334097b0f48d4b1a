#include "cli/sources.h"

#include <algorithm>
#include <set>

#include "cli/earlier_outputs.h"
#include "io/files.h"
#include "spv_structurize/xenos_files.h"

namespace spvs::cli {
namespace {

namespace fs = std::filesystem;

bool IsSameFile(const fs::path& path, const std::optional<fs::path>& other) {
  std::error_code missing;
  return other && fs::equivalent(path, *other, missing);
}

// Our own side files may well be kept in the folder that they are about, and so may a log of the run.
bool IsOurSideFile(const fs::path& path, const Options& options) {
  // A file that the shell has just made for our streams is still empty.
  std::error_code unreadable;
  if (fs::is_empty(path, unreadable) &&
      (IsSameFile(path, tools::kStandardOutputFile) || IsSameFile(path, tools::kStandardErrorFile))) {
    return true;
  }
  const bool is_json = path.extension().string().starts_with(".json");
  const auto is_this = [&](const fs::path& side) {
    return (is_json || side.filename() == path.filename()) && IsSameFile(path, side);
  };
  return (is_json && IsSameFile(path, options.report)) || std::ranges::any_of(options.side_inputs, is_this);
}

// Whether a file holds no shader by its name, or only one that `is_read` says comes from another file.
template <typename IsRead>
bool IsRedundant(const fs::path& path, const IsRead& is_read) {
  const xenos::FileRole role = xenos::RoleOfFile(path.string());
  if (role != xenos::FileRole::kListing) return role == xenos::FileRole::kByproduct;
  return is_read(fs::path(path).replace_extension(".bin" + path.extension().string()));
}

bool Exists(const fs::path& path) {
  std::error_code unreadable;
  return fs::exists(path, unreadable);
}

// Xenia keeps whatever suits only one driver in `local`, and its shaders in `shareable`.
bool IsDriverCache(const fs::path& folder) {
  return folder.filename() == "local" && Exists(folder.parent_path() / "shareable");
}

bool IsPassedOver(const fs::directory_entry& entry, const Options& options) {
  const std::string name = entry.path().filename().string();
  if (name.starts_with('.')) return true;
  std::error_code unreadable;  // Reading it will say why.
  // A link to a folder may close a cycle.
  if (entry.is_directory(unreadable))
    return entry.is_symlink() || IsDriverCache(entry.path()) || IsSameFile(entry.path(), options.output);
  const bool is_pipe_or_device = !entry.is_regular_file(unreadable) && entry.is_other(unreadable);
  return is_pipe_or_device || IsRedundant(entry.path(), Exists) || IsOurSideFile(entry.path(), options);
}

void AddFolder(const Source& folder, const Options& options, Sources& sources) {
  std::vector<fs::directory_entry> entries;
  try {
    entries.assign(fs::directory_iterator(folder.path), {});
  } catch (const fs::filesystem_error& error) {
    sources.files.push_back({folder.path, folder.name, "cannot list: " + error.code().message()});
    return;
  }
  std::ranges::sort(entries, {},
                    [](const fs::directory_entry& entry) -> auto& { return entry.path().native(); });
  for (const fs::directory_entry& entry : entries) {
    Source source = {entry.path(), folder.name / entry.path().filename()};
    std::error_code unreadable;
    if (IsPassedOver(entry, options)) {
      sources.passed_over += entry.path().filename() != kOutputListName;
    } else if (entry.is_directory(unreadable)) {
      AddFolder(source, options, sources);
    } else {
      sources.files.push_back(std::move(source));
    }
  }
}

}  // namespace

Sources FindSources(const Options& options) {
  const bool several = options.inputs.size() > 1;
  Sources sources = {.is_batch = several};
  const std::set<fs::path> named(options.inputs.begin(), options.inputs.end());
  const auto is_named = [&](const fs::path& path) { return named.contains(path); };
  for (const fs::path& input : options.inputs) {
    std::error_code unreadable;
    if (input == "-") {
      sources.files.push_back({input, "stdin"});
    } else if (fs::is_directory(input, unreadable)) {
      sources.is_batch = true;
      AddFolder({input, several ? fs::canonical(input).filename() : ""}, options, sources);
    } else if (several && IsRedundant(input, is_named)) {
      ++sources.passed_over;  // As from `dump/*`.
    } else {
      sources.files.push_back({input, input.filename()});
    }
  }
  return sources;
}

}  // namespace spvs::cli
