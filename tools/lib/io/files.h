// Whole-file input and output. The path "-" is standard input or output. Errors are thrown as FileFailure.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "io/failure.h"
#include "spv_structurize/base.h"

namespace spvs::tools {

inline constexpr size_t kMaxFileSize = size_t{256} << 20;

// Where the system has them, these names lead to the files that the standard streams are redirected to.
inline constexpr const char* kStandardInputFile = "/dev/stdin";
inline constexpr const char* kStandardOutputFile = "/dev/stdout";
inline constexpr const char* kStandardErrorFile = "/dev/stderr";

// A failure whose message already names the file.
class FileFailure : public Failure {
 public:
  FileFailure(const std::filesystem::path& path, std::string_view cause)
      : Failure("{}: {}", path.string(), cause), path_(path), cause_(cause) {}

  const std::filesystem::path& path() const { return path_; }
  const std::string& cause() const { return cause_; }

 private:
  std::filesystem::path path_;
  std::string cause_;
};

// /dev/stdout and its kin may lead to a regular file, but stand for a descriptor that is already open.
bool NamesDescriptor(const std::filesystem::path& path);

std::vector<uint8_t> ReadFile(const std::filesystem::path& path);

// Reads a file as UTF-8; see DecodeText.
std::string ReadTextFile(const std::filesystem::path& path);

// One name for all the paths by which WriteFile reaches one file, which need not exist yet.
std::filesystem::path ResolvedOutput(const std::filesystem::path& path);

// Writes all of `contents` or leaves the file as it was. A symbolic link is written through, and so is
// anything that cannot be replaced, such as a device or a pipe. The folder must exist, and a read-only file
// is refused.
void WriteFile(const std::filesystem::path& path, std::string_view contents);

template <typename T>
std::string_view AsChars(const std::vector<T>& elements) {
  return {reinterpret_cast<const char*>(elements.data()), elements.size() * sizeof(T)};
}

template <typename T>
void WriteFile(const std::filesystem::path& path, const std::vector<T>& elements) {
  WriteFile(path, AsChars(elements));
}

}  // namespace spvs::tools
