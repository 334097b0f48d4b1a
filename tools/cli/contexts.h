// The library's contexts keep their memory from one shader to the next, so each thread has its own.
#pragma once

#include <optional>

#include "spv_structurize/structurize.h"
#include "spv_structurize/xenos.h"

namespace spvs::cli {

struct Contexts {
  std::optional<Structurizer> structurizer;
  std::optional<xenos::Translator> translator;
};

inline Contexts& ThisThreadsContexts() {
  thread_local Contexts contexts;
  return contexts;
}

}  // namespace spvs::cli
