#include "cli/destinations.h"

#include <unordered_map>
#include <unordered_set>

#include "io/files.h"

namespace spvs::cli {
namespace {

namespace fs = std::filesystem;

std::string_view ExtensionOf(Emit form) {
  switch (form) {
    case Emit::kAssembly:
      return ".spvasm";
    case Emit::kDot:
      return ".dot";
    case Emit::kListing:
      return ".txt";
    case Emit::kReflection:
      return ".json";
    default:
      return ".spv";
  }
}

std::string ShaderSuffix(const Origin& origin) {
  return fmt::format(".{:04}.{}", origin.index, origin.stage == xenos::Stage::kVertex ? "vert" : "frag");
}

// What is left of `stem` if it ends like a ShaderSuffix.
std::optional<std::string> WithoutShaderSuffix(std::string_view stem) {
  if (!stem.ends_with(".vert") && !stem.ends_with(".frag")) return std::nullopt;
  stem = stem.substr(0, stem.rfind('.'));
  const size_t dot = stem.find_last_not_of("0123456789");
  if (dot == std::string_view::npos || stem[dot] != '.' || stem.size() - dot <= 4) return std::nullopt;
  return std::string(stem.substr(0, dot));
}

std::string WithoutExtension(fs::path name) { return name.replace_extension().generic_string(); }

// Many file systems ignore case.
std::string Folded(std::string name) {
  for (char& letter : name) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return name;
}

fs::path FileBehind(const fs::path& input) { return input == "-" ? tools::kStandardInputFile : input; }

// Names are settled before any file is read, so each stem also reserves every ShaderSuffix after it.
class StemRegistry {
 public:
  StemRegistry(const std::vector<Source>& sources, std::string_view extension) {
    for (const Source& source : sources) {
      for (fs::path folder = source.name.parent_path(); !folder.empty(); folder = folder.parent_path()) {
        if (folder.extension() == extension) TryClaim(WithoutExtension(folder));
      }
    }
  }

  std::string ClaimFor(const fs::path& name) {
    const bool is_spirv = name.extension() == ".spv" || name.extension() == ".spvasm";
    std::string stem = is_spirv ? WithoutExtension(name) : name.generic_string();
    if (TryClaim(stem)) return stem;
    if (name.extension() == ".spvasm" && TryClaim(name.generic_string())) return name.generic_string();
    for (size_t& copy = copies_.try_emplace(stem, 2).first->second;; ++copy) {
      std::string numbered = fmt::format("{}~{}", stem, copy);
      if (TryClaim(numbered)) return numbered;
    }
  }

  bool TryClaim(const std::string& stem) {
    const std::string key = Folded(stem);
    const std::optional<std::string> base = WithoutShaderSuffix(key);
    if (bases_.contains(key) || (base && stems_.contains(*base)) || !stems_.insert(key).second) return false;
    if (base) bases_.insert(*base);
    return true;
  }

 private:
  std::unordered_set<std::string> stems_;
  std::unordered_set<std::string> bases_;           // Stems whose shaders could collide with one in stems_.
  std::unordered_map<std::string, size_t> copies_;  // The next number to try after a stem.
};

}  // namespace

void CreateFolderOf(const fs::path& file) {
  std::error_code error;
  fs::create_directories(file.parent_path(), error);
  if (error) throw tools::FileFailure(file.parent_path(), "cannot create the folder: " + error.message());
}

Destinations::Destinations(const Options& options, const std::vector<Source>& sources)
    : options_(options), sources_(sources) {
  if (options.report) resolved_report_ = tools::ResolvedOutput(*options.report);
  if (!options.output_is_folder) return;
  const std::string_view extension = ExtensionOf(options.emit);
  StemRegistry registry(sources, extension);
  stems_.resize(sources.size());
  // A source that can keep its very name chooses first.
  for (size_t i = 0; i < sources.size(); ++i) {
    if (sources[i].name.extension() != extension) continue;
    const std::string stem = WithoutExtension(sources[i].name);
    if (registry.TryClaim(stem)) stems_[i] = stem;
  }
  for (size_t i = 0; i < sources.size(); ++i) {
    if (stems_[i].empty()) stems_[i] = registry.ClaimFor(sources[i].name);
  }
}

fs::path Destinations::PathFor(size_t source, const std::optional<Origin>& origin) const {
  return *options_.output / fmt::format("{}{}{}", stems_[source], origin ? ShaderSuffix(*origin) : "",
                                        ExtensionOf(options_.emit));
}

void Destinations::RefuseIfInput(const fs::path& path, const fs::path& expendable) const {
  std::error_code missing;
  if (path == "-" || !fs::is_regular_file(path, missing)) return;
  // A descriptor is appended to, which would spoil even the expendable input.
  if (!tools::NamesDescriptor(path) && fs::equivalent(path, FileBehind(expendable), missing)) return;
  std::call_once(inputs_resolved_, [&] {
    std::error_code unreadable;
    for (const Source& source : sources_) inputs_.insert(fs::canonical(FileBehind(source.path), unreadable));
    for (const fs::path& side : options_.side_inputs)
      inputs_.insert(fs::canonical(FileBehind(side), unreadable));
  });
  const fs::path resolved = fs::canonical(path, missing);
  if (!missing && inputs_.contains(resolved)) {
    throw tools::Failure("writing {} would destroy an input; name another output", path.string());
  }
}

void Destinations::RefuseIfReport(const fs::path& path) const {
  if (options_.report && tools::ResolvedOutput(path) == resolved_report_) {
    throw tools::Failure("--report and an output both go to {}", path.string());
  }
}

void Destinations::RefuseIfStandardOutputIsTaken() const {
  std::error_code missing;
  if (!fs::is_regular_file(tools::kStandardOutputFile, missing)) return;
  const auto is_standard_output = [&](const fs::path& path) {
    return fs::equivalent(path, tools::kStandardOutputFile, missing);
  };
  const auto refuse_input = [&](const fs::path& input) {
    if (!is_standard_output(FileBehind(input))) return;
    const bool is_empty = fs::file_size(tools::kStandardOutputFile, missing) == 0;
    throw tools::Failure("{} is both an input and standard output{}; name the output with -o",
                         input == "-" ? "standard input" : input.string(),
                         is_empty ? ", and the shell has emptied it" : "");
  };
  for (const Source& source : sources_) refuse_input(source.path);
  for (const fs::path& side : options_.side_inputs) refuse_input(side);

  // A file that is replaced takes with it all that was printed into it.
  if (!options_.print_stats && !options_.print_reflection && !options_.check_only) return;
  for (const std::optional<fs::path>& path : {options_.output, options_.report}) {
    if (path && !tools::NamesDescriptor(*path) && is_standard_output(*path)) {
      throw tools::Failure("standard output and another output both go to {}", path->string());
    }
  }
}

}  // namespace spvs::cli
