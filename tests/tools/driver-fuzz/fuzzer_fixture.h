// Runs spv-structurize-fuzz as a user would, in a folder of its own.
#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "driver-fuzz/child.h"
#include "io/files.h"
#include "io/temporary_folder.h"

namespace spvs::tools::fuzz {

class FuzzerTest : public testing::Test {
 protected:
  using Arguments = std::vector<std::string>;

  // Returns the exit status, and keeps what was printed.
  int Fuzzer(Arguments arguments) {
    arguments.insert(arguments.begin(), SPVS_FUZZER);
    const Deadline never;
    Child child(arguments, {.seconds = 300, .megabytes = 8192}, never);
    const Ending ending = child.Wait();
    printed = child.output();
    return ending.kind == Ending::Kind::kExited ? ending.code : -1;
  }

  int WithStandIn(const std::string& behaviour, Arguments arguments) {
    arguments.insert(arguments.end(), {"--worker", SPVS_STAND_IN, behaviour});
    return Fuzzer(arguments);
  }

  std::string Path(const std::string& name) const { return scratch.path() / name; }

  static nlohmann::json ReadJson(const std::filesystem::path& path) {
    return nlohmann::json::parse(ReadTextFile(path));
  }

  TemporaryFolder scratch;
  std::string printed;
};

}  // namespace spvs::tools::fuzz
