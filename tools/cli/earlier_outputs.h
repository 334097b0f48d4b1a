// Remembers the outputs that a batch put among its own inputs, as `DIR -o DIR/` does.
//
// The next run must refresh such a file and not take it for an input, yet it must never replace one that the
// user made. Nothing in a module tells the two apart, so the output folder keeps a list in a hidden file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string_view>

#include "cli/sources.h"

namespace spvs::cli {

inline constexpr const char* kOutputListName = ".spv-structurize-outputs";

class EarlierOutputs {
 public:
  // Reads the list, and takes out of `sources` each file that was made from another of them and has not
  // changed since. Throws Failure.
  EarlierOutputs(const Options& options, Sources& sources);

  // Notes an output if it lies beside its source. Safe on many threads at once.
  void Add(const std::filesystem::path& source, const std::filesystem::path& output,
           std::string_view contents);

  // Writes the list if it has grown. Throws Failure.
  void Save() const;

 private:
  struct Entry {
    std::filesystem::path source;
    uint64_t hash;
  };

  void Load();
  std::filesystem::path InFolder(const std::filesystem::path& file) const;

  std::optional<std::filesystem::path> folder_;  // Nothing unless this is a batch with an output folder.
  mutable std::mutex mutex_;
  std::map<std::filesystem::path, Entry> entries_;  // By output. Paths are relative to the folder.
  bool has_grown_ = false;
};

}  // namespace spvs::cli
