// A graph under construction: blocks in any order, some of them empty or unreachable.
#pragma once

#include <cstdint>
#include <vector>

#include "analyze/graph.h"

namespace spvs::xenos {

class Draft {
 public:
  static constexpr uint32_t kExit = 0;
  static constexpr uint32_t kEntry = 1;

  // Starts again with the exit and the entry.
  void Reset();
  size_t size() const { return blocks_.size() + steps_.size(); }

  uint32_t NewBlock();
  // Makes `block` the one that the calls below add to.
  void Open(uint32_t block);
  void Add(const Step& step);
  // These end the open block, and every guard around it.
  void Jump(uint32_t target);
  void Branch(const Test& test, uint32_t taken, uint32_t next);

  // Guards are the conditions under which steps are being added: an exec's, and within it an instruction's.
  // Given that the outermost `level` guards are wanted, makes `condition` hold too, and returns how many are
  // wanted now. A guard that is already open is shared, and its opposite becomes an else.
  uint32_t Guard(uint32_t level, const Condition& condition);
  void CloseGuards(uint32_t level);
  void ForgetPredicate();
  // Leaves for the exit from within the outermost guard. Returns whether control can get past that guard.
  bool ExitGuarded();

  // Drops unreachable and empty blocks, joins chains, and orders the rest.
  void Finish(Graph& graph);

 private:
  struct OpenGuard {
    Condition condition;
    uint32_t bypass;  // The block whose `taken` edge is to go where the guard ends.
    bool holds;       // Nothing has changed the condition since it was tested.
    bool is_else;
  };
  struct Visit {
    uint32_t predecessors = 0;
    uint32_t position = 0;
    uint8_t successors_seen = 0;
  };

  bool Holds(uint32_t level, const Condition& condition) const;
  void SetTarget(uint32_t block, uint32_t target);
  uint32_t SkipEmpty(uint32_t block) const;
  void FindPostorder();

  std::vector<Block> blocks_;
  std::vector<Step> steps_;
  uint32_t open_ = kNoBlock;
  uint32_t after_exit_ = kNoBlock;  // The unreachable block that the last ExitGuarded opened.
  std::vector<OpenGuard> guards_;
  std::vector<Visit> visits_;
  std::vector<uint32_t> stack_;
  std::vector<uint32_t> postorder_;
};

Test TestOf(const Condition& condition);

}  // namespace spvs::xenos
