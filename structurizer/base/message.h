// Builds error messages without a formatting library.
#pragma once

#include <string>
#include <type_traits>

#include "spv_structurize/base.h"

namespace spvs {

// Joins strings and integers.
template <typename... Parts>
std::string Concat(const Parts&... parts) {
  std::string text;
  const auto append = [&text]<typename Part>(const Part& part) {
    if constexpr (std::is_integral_v<Part>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (append(parts), ...);
  return text;
}

template <typename... Parts>
Error MakeError(ErrorCode code, const Parts&... parts) {
  return {code, Concat(parts...)};
}

}  // namespace spvs
