// Runs the added instructions along one path through the output, as far as they compute selectors.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "check/verify/rewrite.h"

namespace spvs::check {

// The operations that may steer an added branch.
bool IsSelectorOp(Op op);

// Those of them that compare two unsigned numbers.
bool IsComparison(Op op);

// The value of a boolean or 32-bit integer constant.
std::optional<uint32_t> ConstantBits(const spirv::Module& module, Id id);

class SelectorMachine {
 public:
  struct Value {
    std::optional<uint32_t> bits;  // Booleans are 0 and 1.
    uint32_t record = kNone;       // Index into records(); kNone for a constant.
  };

  // How an id, or an added variable, got its value. Every selector is computed from constants and at most one
  // other id.
  struct Record {
    Id id;
    Value value;      // Its `record` is that of the other id.
    uint32_t time;    // How many edges and leaps the path had taken.
    bool is_assumed;  // Nothing on the path computed it.
  };

  explicit SelectorMachine(const Rewrite& rewrite);

  // Starts a path at the end of `block`. If the original branch there had a condition, every id that the path
  // reads but does not compute is assumed to equal it; the caller must prove that where it mattered.
  void Start(uint32_t block, std::optional<bool> condition);
  // Takes the edge to an added block and runs that block.
  void Enter(uint32_t block);
  // Goes on to a later added block, where `selector` has `value`, and runs that block. All else that the
  // added blocks up to there define becomes unknown. None of them may store.
  void LeapTo(uint32_t block, Id selector, Value value);

  Value Read(Id id);
  const std::vector<Record>& records() const { return records_; }

 private:
  void RunBody();
  Value Compute(Instruction instruction);
  void BindNewRecords();
  std::optional<Value> Bound(Id id) const;
  bool MayHaveBeenLeaptOver(Id id) const;

  const Rewrite& rewrite_;
  const Cfg& cfg_;
  uint32_t block_ = 0;
  uint32_t time_ = 0;
  std::optional<uint32_t> condition_;
  // The leaps of this path have entered no block outside this range.
  struct Leapt {
    uint32_t first_block = kNone;
    uint32_t last_block = 0;
    uint32_t time = 0;  // Of the latest.
  };
  Leapt leapt_;
  std::vector<Record> records_;
  uint32_t bound_ = 0;  // Read sees the records before this one.
  // Indexed by where in the function an id is defined. Entries of earlier paths are recognised, not cleared.
  std::vector<uint32_t> record_of_;
};

}  // namespace spvs::check
