// SPIR-V with any control flow in, SPIR-V with the structured control flow that Vulkan demands out.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "spv_structurize/base.h"

namespace spvs {

// Totals over the functions of one module.
struct Statistics {
  uint32_t functions = 0;
  uint32_t changed_functions = 0;
  uint32_t blocks = 0;  // In the input.
  uint32_t loops = 0;
  uint32_t irreducible_loops = 0;
  uint32_t added_blocks = 0;
  uint32_t removed_blocks = 0;  // Unreachable ones.
  uint32_t selectors = 0;       // Added branches on where control is headed.
  uint32_t added_phis = 0;
  uint32_t depth = 0;  // The deepest nesting of constructs in the output.
  // Exits that the input allowed either inside or after their loop, where that changes which invocations run
  // a convergent operation together. docs/algorithm.md says where they go.
  uint32_t reconvergence_choices = 0;
};

struct Options {
  // Also rewrites a valid function if it has a shape that some consumers misread: see docs/consumers.md. The
  // same lanes run together afterwards, and a function with no such shape is still left alone.
  bool normalize = false;
};

struct Tuning;

// Keeps its memory between modules. Use one for each thread.
class SPVS_API Structurizer {
 public:
  Structurizer();
  // For the project's own tests and tools, which alone have the definition of Tuning. If `dump` is set, each
  // run appends the result of each pass to it as text.
  explicit Structurizer(const Tuning& tuning, std::string* dump = nullptr);
  Structurizer(Structurizer&&) noexcept;
  Structurizer& operator=(Structurizer&&) noexcept;
  ~Structurizer();

  // Replaces `output` with the structured form of `input`. Both are in the host's byte order, and `input`
  // may be a view of `output`. A module that is already structured comes out word for word. On failure
  // `output` is as it was.
  Result<Statistics> Run(View<uint32_t> input, std::vector<uint32_t>& output);
  Result<Statistics> Run(View<uint32_t> input, std::vector<uint32_t>& output, const Options& options);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Structurizes one module with fresh memory.
SPVS_API Result<std::vector<uint32_t>> Structurize(View<uint32_t> input);
SPVS_API Result<std::vector<uint32_t>> Structurize(View<uint32_t> input, const Options& options);

}  // namespace spvs
