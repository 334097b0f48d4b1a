#include "lower/register_file.h"

namespace spvs::xenos {
namespace {

Shape ShapeOf(uint32_t reg) {
  if (reg < kPreviousScalar) return kVec4;
  if (reg < kP0) return kFloat;
  return reg < kA0 ? kBool : kUint;
}

}  // namespace

void RegisterFile::BeginBlock(uint32_t block, Expr is_real) {
  block_ = block;
  ranges_.BeginBlock(block);
  is_real_ = is_real;
  is_real_lanes_ = {};
}

void RegisterFile::EndBlock() {
  const Block& block = analysis_.graph.blocks[block_];
  // A ghost goes on to blocks that are not its successors, and may need lanes there that are dead here.
  const bool keeps_dead_lanes = analysis_.lockstep.UnitOf(block_) != nullptr;
  for (uint32_t i = 0; i < touched_count_; ++i) {
    const uint32_t reg = touched_[i];
    Cached& cached = cache_[reg];
    const LaneMask live = cached.is_dirty ? analysis_.liveness.Out(block, reg) : 0;
    if (live != 0) Save(reg, keeps_dead_lanes ? kAllLanes : live);
    cached.known = 0;
    cached.stored = 0;
    cached.is_dirty = cached.is_listed = false;
  }
  touched_count_ = 0;
  is_untouched_ = false;
}

Expr RegisterFile::Get(uint32_t reg) { return {&module_, Read(reg, kLaneX)[0].id(), ShapeOf(reg)}; }

// Most values never reach a variable, so a debugger would not show whose they are.
void RegisterFile::NoteWritten(uint32_t reg, LaneMask mask, const Lanes& lanes) {
  for (uint32_t lane = 0; lane < 4; ++lane) {
    if (Has(mask, lane) && lanes[lane].id() != 0) module_.Note(lanes[lane].id(), Named::kRegister, reg);
  }
}

void RegisterFile::Load(uint32_t reg) {
  const Shape type = ShapeOf(reg);
  Cached& cached = Touch(reg);
  Lanes loaded;
  if (is_untouched_) {
    loaded = Broadcast(Lane::Constant(module_.Zero({type.scalar}).id).Within(ValueRange::Of(0)));
  } else {
    const bool with_shadow = is_real_.id != 0 && analysis_.lockstep.ghost_liveness().In(block_)[reg] != 0;
    const Storage storage = StorageOf(reg, with_shadow);
    const Expr stored = module_.Load(type, storage.variable);
    if (reg >= analysis_.indexable_registers) cached.stored = stored.id;
    loaded = ranges_.Loaded(reg, Spread(WithShadow(storage, stored)));
  }
  cached.lanes = Blend(cached.known, cached.lanes, loaded);
  cached.known = kAllLanes;
}

void RegisterFile::Save(uint32_t reg, LaneMask live) {
  const Expr value = reg < kPreviousScalar ? Gather(module_, Blend(live, Read(reg, live))) : Get(reg);
  ranges_.Store(reg, live, cache_[reg].lanes);
  const Lockstep& lockstep = analysis_.lockstep;
  const bool with_shadow =
      lockstep.HasRegions() && lockstep.ghost_liveness().Out(analysis_.graph.blocks[block_], reg) != 0;
  StoreTo(StorageOf(reg, with_shadow), value, cache_[reg].stored);
}

RegisterFile::Storage RegisterFile::StorageOf(uint32_t reg, bool with_shadow) {
  if (reg < analysis_.indexable_registers) return ElementOf(module_.Index(reg));
  Storage& storage = storage_[reg];
  if (storage.variable == 0)
    storage.variable = module_.Note(module_.Local(ShapeOf(reg)), Named::kRegister, reg);
  if (with_shadow && storage.shadow == 0) storage.shadow = module_.Local(ShapeOf(reg));
  return {storage.variable, with_shadow ? storage.shadow : 0};
}

RegisterFile::Storage RegisterFile::ElementOf(Id index) {
  constexpr auto kLocal = spv::StorageClass::Function;
  if (array_.variable == 0) {
    const Id type = module_.Array(module_.TypeId(kVec4), analysis_.indexable_registers);
    const Id zeros = module_.Constant(Op::OpConstantNull, type);
    array_.variable = module_.Note(module_.Variable(kLocal, type, zeros), Named::kRegisterArray);
    if (analysis_.lockstep.HasRegions()) array_.shadow = module_.Variable(kLocal, type, zeros);
  }
  return {module_.Chain(kLocal, kVec4, array_.variable, {index}),
          array_.shadow == 0 ? 0 : module_.Chain(kLocal, kVec4, array_.shadow, {index})};
}

Expr RegisterFile::SelectReal(Expr real, Expr ghost) {
  if (real.width() == 1) return Select(is_real_, real, ghost);
  if (is_real_lanes_.id == 0) is_real_lanes_ = Splat(is_real_, 4);
  return Select(is_real_lanes_, real, ghost);
}

// The variable's value, or for a ghost that of its shadow.
Expr RegisterFile::WithShadow(Storage storage, Expr stored) {
  if (is_real_.id == 0 || storage.shadow == 0) return stored;
  return SelectReal(stored, module_.Load(stored.type, storage.shadow));
}

// `stored` is the variable's present value, or 0 if that has not been loaded.
void RegisterFile::StoreTo(Storage storage, Expr value, Id stored) {
  if (storage.shadow != 0) module_.Store(storage.shadow, value);
  if (is_real_.id != 0) {
    if (stored == 0) stored = module_.Load(value.type, storage.variable).id;
    value = SelectReal(value, {&module_, stored, value.type});
  }
  module_.Store(storage.variable, value);
}

void RegisterFile::SaveIndexable() {
  for (uint32_t i = 0; i < touched_count_; ++i) {
    const uint32_t reg = touched_[i];
    if (reg >= analysis_.indexable_registers || !cache_[reg].is_dirty) continue;
    Save(reg, kAllLanes);
    cache_[reg].is_dirty = false;
  }
}

Id RegisterFile::ClampedIndex(Expr index) const {
  return Glsl(spv::GlslStd450::UMin, index & (kTemporaryCount - 1), analysis_.indexable_registers - 1).id;
}

Lanes RegisterFile::ReadIndexed(Expr index) {
  SaveIndexable();
  const Storage element = ElementOf(ClampedIndex(index));
  return Spread(WithShadow(element, module_.Load(kVec4, element.variable)));
}

void RegisterFile::WriteIndexed(Expr index, LaneMask mask, const Lanes& lanes) {
  SaveIndexable();
  const Storage element = ElementOf(ClampedIndex(index));
  const Expr stored = mask == kAllLanes ? Expr{} : module_.Load(kVec4, element.variable);
  const Lanes merged = mask == kAllLanes ? lanes : Blend(mask, lanes, Spread(WithShadow(element, stored)));
  StoreTo(element, Gather(module_, merged), stored.id);
  for (uint32_t reg = 0; reg < analysis_.indexable_registers; ++reg) cache_[reg].known = 0;
  is_untouched_ = false;
}

}  // namespace spvs::xenos
