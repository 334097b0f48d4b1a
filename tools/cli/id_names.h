// The assembler turns `%loop` into a number and forgets the name. This puts it back into what the user reads.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>

namespace spvs::cli {

class IdNames {
 public:
  // `assembly` must assemble. It is empty for a binary, whose ids have no names.
  explicit IdNames(const std::string& assembly);

  std::string InMessage(std::string_view text) const;
  // Leaves string literals alone.
  std::string InAssembly(std::string_view text) const;

 private:
  std::unordered_map<std::string, std::string> names_;  // "%12" to "%loop".
};

}  // namespace spvs::cli
