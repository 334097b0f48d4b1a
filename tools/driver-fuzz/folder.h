// Findings and corpus cases on disk.
#pragma once

#include <filesystem>

#include "driver-fuzz/cases.h"
#include "driver-fuzz/judge.h"

namespace spvs::tools::fuzz {

// Throws Failure unless the folder is then there and writable.
void MakeOutputFolder(const std::filesystem::path& folder);

// These two write a new folder, whole or not at all, and return its path. That is `wanted`, with a number
// added if the name is taken: nothing is ever overwritten.
std::filesystem::path WriteFinding(const std::filesystem::path& wanted, const Finding& finding,
                                   const Driver& driver);
std::filesystem::path WriteCase(const std::filesystem::path& wanted, const Case& written,
                                const std::vector<Specimen>& specimens);

struct StoredFinding {
  Finding finding;  // With the very modules that were written, not rebuilt ones.
  Caps caps;
  std::string through;
};

struct WrittenFinding {
  std::filesystem::path folder;
  std::string digest;
  std::string group;
  std::string first_group;
  size_t blocks = 0;
};

// The findings in a campaign's folder that were made with this driver and tool.
std::vector<WrittenFinding> ListFindings(const std::filesystem::path& output, const Driver& driver);

// Throws Failure, naming the file.
StoredFinding ReadFinding(const std::filesystem::path& folder);

}  // namespace spvs::tools::fuzz
