// Turns the control-flow program into a graph in which both of the machine's stacks have static depths.
//
// `loop`, `endloop`, `call` and `ret` are not brackets but branches with a stack effect, so the expander
// follows them as the machine would. It makes a block for each place reached, where a place is an
// instruction, a number of open loops, and a frame: one copy of a subroutine. Balanced code reaches each
// instruction of a frame at one depth, and so is not duplicated.
//
// Each call gets a frame of its own, which inlines it. Inlining is exponential in the nesting, so once the
// graph has used its budget the remaining calls share a frame for each subroutine and pair of depths, and
// return from it by comparing a saved call site. The cost is linear in the size of the graph.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "analyze/draft.h"
#include "analyze/graph.h"
#include "analyze/known_constants.h"
#include "analyze/registers.h"
#include "decode/program.h"

namespace spvs::xenos {

class Expander {
 public:
  Status Run(const Program& program, const KnownConstants& known, bool exports_memory, Graph& graph);

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Place {
    uint32_t flow = 0;
    uint32_t frame = 0;
    uint8_t loop_depth = 0;

    Place Next() const { return {flow + 1, frame, loop_depth}; }
  };
  struct Node {
    Place place;
    uint32_t block;
    uint32_t older;  // The previous node of the same instruction.
  };
  struct Frame {
    uint8_t call_depth = 0;
    bool is_shared = false;
    uint32_t first_node = 0;
    uint32_t last_site = kNone;
    // Where a `ret` goes, by the number of loops open then.
    std::array<uint32_t, kStackDepth + 1> return_blocks{kNoBlock, kNoBlock, kNoBlock, kNoBlock, kNoBlock};
  };
  struct CallSite {
    Place continuation;
    uint32_t older;  // The previous call of the same frame.
  };
  struct FlowFacts {
    uint32_t newest_node = kNone;
    bool is_target = false;
    bool fits_stack = false;
    bool breaks_stack = false;
  };

  uint32_t BlockAt(const Place& place);
  std::optional<Condition> Fold(const Condition& condition) const;
  bool NoteStack(const Place& place, bool fits);
  void Walk(Place place);
  bool AddExec(const Flow& exec, const Place& place);
  void AddExportStep();
  void AddBranch(const Flow& flow, const Place& place);
  void AddLoop(const Flow& flow, const Place& place);
  void AddEndLoop(const Flow& flow, const Place& place);
  void AddReturn(const Place& place);
  uint32_t EnterCall(const Flow& flow, const Place& place);
  uint32_t FrameFor(const Flow& call, const Place& place);
  uint32_t Continuation(uint32_t site, uint8_t loop_depth);
  void LinkReturns();
  Status CheckStacks() const;

  const Program* program_ = nullptr;
  const KnownConstants* known_ = nullptr;
  bool exports_memory_ = false;
  Draft draft_;
  std::vector<FlowFacts> facts_;  // With one more, for running off the end.
  std::vector<Node> nodes_;
  std::vector<uint32_t> unwalked_;
  std::vector<Frame> frames_;
  std::vector<CallSite> sites_;
  std::unordered_map<uint32_t, uint32_t> shared_frames_;
};

}  // namespace spvs::xenos
