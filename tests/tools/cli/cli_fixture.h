// Runs the programs as a user would: from a shell, in a scratch folder that starts with copies of the
// samples.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <filesystem>
#include <ostream>
#include <string>
#include <vector>

namespace spvs::test {

struct Ran {
  int status;
  std::string out;
  std::string err;
};

std::ostream& operator<<(std::ostream& stream, const Ran& ran);

MATCHER(SucceedsQuietly, "") { return arg.status == 0 && arg.err.empty(); }

MATCHER_P2(Exits, status, message, "") {
  return arg.status == status && arg.err.find(message) != std::string::npos;
}

class Cli : public testing::Test {
 protected:
  static constexpr const char* kPixelShader = "blur.ucode.bin.frag";
  static constexpr const char* kVertexShader = "transform.ucode.bin.vert";

  void SetUp() override;
  void TearDown() override;

  static Ran Shell(const std::string& command);
  static Ran Run(const std::string& arguments) { return Shell("spv-structurize " + arguments); }

  static std::string Read(const std::filesystem::path& path);
  static void Write(const std::filesystem::path& path, std::string_view contents);
  // Every file under `folder`, hidden ones too, sorted.
  static std::vector<std::string> FilesIn(const std::filesystem::path& folder);
  // By our checker and by every validator at hand.
  static testing::AssertionResult IsValid(const std::string& module, const std::string& env = "vulkan1.1");

  // The sample search.spvasm with one piece of text replaced.
  static std::string SearchWith(std::string_view old_text, std::string_view new_text);
  static void WriteBinary(const std::filesystem::path& path, const std::string& assembly);
  // Xenia's storage for these files of microcode, whose names give their stages.
  static std::string StorageOf(const std::vector<std::string>& files);

 private:
  std::filesystem::path home_, scratch_;
};

std::string Replaced(std::string text, std::string_view old_text, std::string_view new_text);
std::string WithWordsSwapped(std::string bytes);

}  // namespace spvs::test
