// Shorthand for tests of ReadShaderFile.
#pragma once

#include <gmock/gmock.h>

#include "frontend-microcode/files/file_writers.h"
#include "io/failure.h"

namespace spvs::test {

inline xenos::ShaderFile Read(const FileBytes& file, const xenos::FileHints& hints = {}) {
  return tools::Unwrap(xenos::ReadShaderFile(file, hints));
}

inline std::string ReadError(const FileBytes& file, const xenos::FileHints& hints = {}) {
  const auto result = xenos::ReadShaderFile(file, hints);
  return result ? "no error" : result.error().message;
}

}  // namespace spvs::test
