#include "io/files.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "io/text.h"

namespace spvs::tools {
namespace {

namespace fs = std::filesystem;

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

[[noreturn]] void ThrowErrno() { throw std::system_error(errno, std::generic_category()); }

File Open(const fs::path& path, const char* mode) {
  File file(std::fopen(path.string().c_str(), mode));
  if (!file) ThrowErrno();
  return file;
}

std::FILE* InBinaryMode(std::FILE* stream) {
#ifdef _WIN32
  _setmode(_fileno(stream), _O_BINARY);
#endif
  return stream;
}

void RefuseIfTooLarge(const fs::path& path, uintmax_t size) {
  if (size > kMaxFileSize) {
    throw FileFailure(path, fmt::format("larger than the limit of {} MiB", kMaxFileSize >> 20));
  }
}

// Pipes have no size, and files may grow, so `expected_size` only sets the first read.
std::vector<uint8_t> ReadAll(const fs::path& path, std::FILE* stream, size_t expected_size) {
  std::vector<uint8_t> bytes(expected_size + 1);
  size_t size = 0;
  while (true) {
    size += std::fread(bytes.data() + size, 1, bytes.size() - size, stream);
    if (std::ferror(stream)) ThrowErrno();
    RefuseIfTooLarge(path, size);
    if (std::feof(stream)) break;
    bytes.resize(size < kMaxFileSize / 2 ? 2 * size : kMaxFileSize + 1);
  }
  bytes.resize(size);
  return bytes;
}

void WriteAll(std::FILE* stream, std::string_view contents) {
  if (!contents.empty() && std::fwrite(contents.data(), contents.size(), 1, stream) != 1) ThrowErrno();
  if (std::fflush(stream) != 0) ThrowErrno();
}

void WriteAndClose(File file, std::string_view contents) {
  WriteAll(file.get(), contents);
  if (std::fclose(file.release()) != 0) ThrowErrno();
}

bool NamesStandardOutput(const fs::path& path) {
  return path == "-" || path == kStandardOutputFile || (NamesDescriptor(path) && path.filename() == "1");
}

// Unlike fs::canonical, this reaches a target that does not exist yet. The caller has ruled out cycles.
fs::path FollowLinks(fs::path path) {
  while (fs::is_symlink(path)) path = path.parent_path() / fs::read_symlink(path);
  return path;
}

fs::path TemporaryBeside(const fs::path& path) {
  thread_local std::mt19937_64 random(std::random_device{}());
  return path.parent_path() / fmt::format(".{:016x}.tmp", random());
}

// A rename asks only for the folder's permission. The owner's wish binds root too, hence the look at the
// bits.
void RequireWritable(const fs::path& path, const fs::file_status& status) {
  constexpr fs::perms kWrite = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if ((status.permissions() & kWrite) == fs::perms::none)
    throw FileFailure(path, "cannot write: the file is read-only");
  Open(path, "ab");
}

void Replace(const fs::path& path, const fs::file_status& old, std::string_view contents) {
  if (fs::exists(old)) RequireWritable(path, old);
  const fs::path temporary = TemporaryBeside(path);
  File file = Open(temporary, "wb");
  std::error_code ignored;  // Some file systems have no permissions.
  if (fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
  try {
    WriteAndClose(std::move(file), contents);
    fs::rename(temporary, path);
  } catch (...) {
    fs::remove(temporary, ignored);
    throw;
  }
}

}  // namespace

bool NamesDescriptor(const fs::path& path) {
  const fs::path folder = path.parent_path();
  return folder == "/dev/fd" || folder == "/proc/self/fd" || path == "/dev/stdout" || path == "/dev/stderr";
}

std::vector<uint8_t> ReadFile(const fs::path& path) try {
  constexpr size_t kFirstReadOfStream = 64 << 10;
  if (path == "-") return ReadAll(path, InBinaryMode(stdin), kFirstReadOfStream);
  const File file = Open(path, "rb");
  const uintmax_t size = fs::is_regular_file(path) ? fs::file_size(path) : kFirstReadOfStream;
  RefuseIfTooLarge(path, size);
  return ReadAll(path, file.get(), static_cast<size_t>(size));
} catch (const std::system_error& error) {
  throw FileFailure(path, "cannot read: " + error.code().message());
}

std::string ReadTextFile(const fs::path& path) {
  std::optional<std::string> text = DecodeText(ReadFile(path));
  if (!text) throw FileFailure(path, "not text in UTF-8 or UTF-16");
  return std::move(*text);
}

fs::path ResolvedOutput(const fs::path& path) {
  std::error_code error;
  const bool is_stream = NamesStandardOutput(path);
  if (is_stream && !fs::is_regular_file(kStandardOutputFile, error)) return "-";
  const fs::path named = is_stream ? kStandardOutputFile : path;
  if (fs::path resolved = fs::canonical(named, error); !error) return resolved;
  if (error != std::errc::no_such_file_or_directory) return path;  // Writing it will say what is wrong.
  return fs::weakly_canonical(fs::absolute(FollowLinks(named)), error);
}

void WriteFile(const fs::path& path, std::string_view contents) try {
  if (NamesStandardOutput(path)) return WriteAll(InBinaryMode(stdout), contents);
  const fs::file_status old = fs::status(path);
  if (NamesDescriptor(path) || (fs::exists(old) && !fs::is_regular_file(old))) {
    return WriteAndClose(Open(path, "ab"), contents);
  }
  Replace(FollowLinks(path), old, contents);
} catch (const std::system_error& error) {
  throw FileFailure(path == "-" ? "standard output" : path, "cannot write: " + error.code().message());
}

}  // namespace spvs::tools
