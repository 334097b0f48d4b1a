// The machine's registers during lowering. Within a block they are SSA values. Each is loaded from a Function
// variable of its own at its first use, and stored at the block's end if it changed and is still live. Only
// temporaries that aL can reach share an array.
//
// lockstep.h explains ghosts. In a block that has them, a store leaves a ghost's variable as it was, and what
// derivatives need goes through a shadow variable that every pixel writes.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "analyze/analysis.h"
#include "lower/expression.h"
#include "lower/lanes.h"
#include "lower/stored_ranges.h"

namespace spvs::xenos {

class RegisterFile {
 public:
  RegisterFile(Module& module, const Analysis& analysis)
      : module_(module), analysis_(analysis), ranges_(analysis) {}

  // `is_real` is false for ghosts. It is no value in a block without them.
  void BeginBlock(uint32_t block, Expr is_real);
  void EndBlock();
  Expr is_real() const { return is_real_; }
  // Whether this pixel is no ghost and `condition` holds.
  Expr IfReal(Expr condition) const { return is_real_.id == 0 ? condition : condition && is_real_; }

  // Only the lanes of `mask` are meaningful in the result, or taken from `lanes`.
  const Lanes& Read(uint32_t reg, LaneMask mask) {
    if ((mask & ~cache_[reg].known) != 0) Load(reg);
    return cache_[reg].lanes;
  }
  void Write(uint32_t reg, LaneMask mask, const Lanes& lanes) {
    if (mask == 0) return;
    if (module_.keeps_notes()) [[unlikely]]
      NoteWritten(reg, mask, lanes);
    Cached& cached = Touch(reg);
    cached.lanes = Blend(mask, lanes, cached.lanes);
    cached.known |= mask;
    cached.is_dirty = true;
  }

  // For registers of one value.
  Expr Get(uint32_t reg);
  void Set(uint32_t reg, Expr value) { Write(reg, kLaneX, Broadcast(value)); }

  // The temporary `index`, clamped to the array.
  Lanes ReadIndexed(Expr index);
  void WriteIndexed(Expr index, LaneMask mask, const Lanes& lanes);

 private:
  struct Cached {
    Lanes lanes;
    Id stored = 0;  // What its own variable holds, if this block has loaded that.
    LaneMask known = 0;
    bool is_dirty = false;
    bool is_listed = false;
  };
  struct Storage {
    Id variable = 0;
    Id shadow = 0;  // 0 if it need not be read or written.
  };

  Cached& Touch(uint32_t reg) {
    touched_[touched_count_] = static_cast<uint8_t>(reg);
    touched_count_ += !std::exchange(cache_[reg].is_listed, true);
    return cache_[reg];
  }
  void NoteWritten(uint32_t reg, LaneMask mask, const Lanes& lanes);
  void Load(uint32_t reg);
  void Save(uint32_t reg, LaneMask live);
  void SaveIndexable();
  Storage StorageOf(uint32_t reg, bool with_shadow);
  Storage ElementOf(Id index);
  Id ClampedIndex(Expr index) const;
  Expr WithShadow(Storage storage, Expr stored);
  void StoreTo(Storage storage, Expr value, Id stored);
  Expr SelectReal(Expr real, Expr ghost);

  Module& module_;
  const Analysis& analysis_;
  StoredRanges ranges_;
  uint32_t block_ = 0;
  Expr is_real_;
  Expr is_real_lanes_;
  bool is_untouched_ = true;  // No variable has been stored yet, so all hold zero.
  std::array<Cached, kRegisterCount> cache_;
  std::array<uint8_t, kRegisterCount + 1> touched_;  // Touch writes one past the last.
  uint32_t touched_count_ = 0;
  std::array<Storage, kRegisterCount> storage_;
  Storage array_;
};

}  // namespace spvs::xenos
