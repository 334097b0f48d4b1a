// How the programs fail: with an exception whose message is ready for the user.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

#include "spv_structurize/base.h"

namespace spvs::tools {

class Failure : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Failure(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

// Turns a library error into a Failure.
template <typename T>
T Unwrap(Result<T> result) {
  if (!result) throw Failure("{}", result.error().message);
  return std::move(*result);
}

inline void Unwrap(const Status& status) {
  if (!status) throw Failure("{}", status.error().message);
}

}  // namespace spvs::tools
