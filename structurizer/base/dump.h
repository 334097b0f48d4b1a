// Collects a text form of each pass's result, for people who debug the passes or document them.
#pragma once

#include <string>
#include <string_view>

#include "base/message.h"

namespace spvs {

class Dump {
 public:
  // Without `text`, nothing is collected.
  explicit Dump(std::string* text = nullptr) : text_(text) {}

  // Appends ToString(state...) under a heading.
  template <typename... State>
  void operator()(std::string_view heading, const State&... state) const {
    if (text_ != nullptr) [[unlikely]] {
      *text_ += Concat("== ", heading, "\n", ToString(state...));
    }
  }

 private:
  std::string* text_;
};

}  // namespace spvs
