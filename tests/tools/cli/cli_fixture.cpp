#include "tools/cli/cli_fixture.h"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "io/assembly.h"
#include "io/files.h"
#include "io/load_module.h"
#include "io/spirv_tools.h"
#include "spv_structurize/check.h"

namespace spvs::test {

namespace fs = std::filesystem;

std::ostream& operator<<(std::ostream& stream, const Ran& ran) {
  return stream << "exit status " << ran.status << ", " << ran.out.size() << " bytes of output, and:\n"
                << ran.err;
}

void Cli::SetUp() {
  std::string scratch = fs::temp_directory_path() / "spv-structurize-test-XXXXXX";
  ASSERT_NE(mkdtemp(scratch.data()), nullptr);
  scratch_ = scratch;
  home_ = fs::current_path();
  fs::copy(SPVS_BINARY_DIR "/samples", scratch_ / "work");
  fs::current_path(scratch_ / "work");
  setenv("SPVS_BIN", SPVS_BINARY_DIR "/bin", 1);
}

void Cli::TearDown() {
  fs::current_path(home_);
  fs::remove_all(scratch_);
}

Ran Cli::Shell(const std::string& command) {
  Write("../command", "set -o pipefail; PATH=$SPVS_BIN:$PATH\n" + command);
  const int status = std::system("bash ../command </dev/null >../out 2>../err");
  return {WEXITSTATUS(status), Read("../out"), Read("../err")};
}

std::string Cli::Read(const fs::path& path) { return std::string(tools::AsChars(tools::ReadFile(path))); }

void Cli::Write(const fs::path& path, std::string_view contents) {
  fs::create_directories(fs::absolute(path).parent_path());
  tools::WriteFile(path, contents);
}

std::vector<std::string> Cli::FilesIn(const fs::path& folder) {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(folder));
  }
  std::ranges::sort(names);
  return names;
}

testing::AssertionResult Cli::IsValid(const std::string& module, const std::string& env) {
  const std::vector<uint32_t> words = tools::DecodeSpirvBinary(tools::ReadFile(module));
  if (const auto checked = Check(words); !checked)
    return testing::AssertionFailure() << checked.error().message;
  if (const auto complaint = tools::Validate(words, tools::ParseTargetEnv(env))) {
    return testing::AssertionFailure() << *complaint;
  }
  if (!std::getenv("SPVS_NEW_SPIRV_VAL")) return testing::AssertionSuccess();
  const Ran ran = Shell("\"$SPVS_NEW_SPIRV_VAL\" --target-env " + env + " '" + module + "'");
  return testing::AssertionResult(ran.status == 0) << ran.err;
}

std::string Cli::SearchWith(std::string_view old_text, std::string_view new_text) {
  return Replaced(Read("search.spvasm"), old_text, new_text);
}

void Cli::WriteBinary(const fs::path& path, const std::string& assembly) {
  Write(path, tools::AsChars(tools::Assemble(assembly)));
}

std::string Cli::StorageOf(const std::vector<std::string>& files) {
  std::string storage = "XESH\x20\x20\x12\x19";
  const auto append_little_endian = [&](uint64_t value, int bytes) {
    for (int i = 0; i < bytes; ++i) storage += static_cast<char>(value >> 8 * i);
  };
  for (const std::string& file : files) {
    const std::string microcode = Read(file);
    append_little_endian(XXH3_64bits(microcode.data(), microcode.size()), 8);
    append_little_endian(microcode.size() / 4 | (file.ends_with(".frag") ? 1U << 31 : 0), 4);
    storage += microcode;
  }
  return storage;
}

std::string Replaced(std::string text, std::string_view old_text, std::string_view new_text) {
  return text.replace(text.find(old_text), old_text.size(), new_text);
}

std::string WithWordsSwapped(std::string bytes) {
  for (size_t i = 0; i + 4 <= bytes.size(); i += 4) std::reverse(bytes.data() + i, bytes.data() + i + 4);
  return bytes;
}

}  // namespace spvs::test
