// The part of a module in front of its functions: what rewriting needs to know of it, and adds to it.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "rewrite/decorations.h"
#include "rewrite/value_classes.h"
#include "spirv/builder.h"
#include "spirv/effects.h"
#include "spirv/module.h"

namespace spvs::rewrite {

class Globals {
 public:
  // Looks through the declarations once. It keeps its memory from module to module.
  void Survey(const spirv::Module& module);

  ValueClasses& classes() { return classes_; }
  Decorations& decorations() { return decorations_; }
  spirv::Effects& effects() { return *effects_; }

  // Whether the module has a non-semantic set other than the debug information, which names no labels.
  bool may_name_labels() const { return may_name_labels_; }

  Id NewId() { return bound_++; }
  uint32_t bound() const { return bound_; }
  bool IsOutOfIds() const { return bound_ > spirv::kMaxIdBound; }

  // ---- Each of these declares what it returns on first need.

  Id Bool();
  Id Uint();
  Id BoolConstant(bool value);
  // `value` should be no larger than about the number of blocks, since it indexes a table.
  Id UintConstant(uint32_t value);
  // Returns what a phi takes on a path where its value is not used.
  Id Undefined(Id type);
  Id FunctionPointer(Id pointee);
  // Returns the 32-bit counterpart of a narrow scalar or vector, and the instruction that converts either
  // way.
  std::pair<Id, spv::Op> Widened(Id type);
  // Returns the type that a Function variable needs to hold a `type`. Where that differs, it lacks the
  // explicit layout, and OpCopyLogical converts either way.
  Id WithoutLayout(Id type);

  // ---- Ids of dropped blocks

  // Notes that no function defines `id` any more. Its names and decorations go too.
  void Remove(Id id);
  bool has_removed() const { return !is_removed_.empty(); }
  bool IsRemoved(Id id) const { return id < is_removed_.size() && is_removed_[id]; }
  // Defines a removed id as an undefined value, unless that has been done.
  void DefineAsUndefined(Id id);

  // Appends the header and the declarations.
  void Write(std::vector<uint32_t>& output) const;
  size_t size_hint() const;

 private:
  // The opcode and up to two operands.
  using Key = std::array<uint32_t, 3>;

  void NoteType(spirv::Instruction type);
  Id FindOrDeclareType(spv::Op op, spirv::WordList operands);
  Id DeclareWithoutLayout(spirv::Instruction type);
  uint32_t EndOfAnnotations() const;
  void WriteWithoutRemoved(uint32_t begin, uint32_t end, std::vector<uint32_t>& output) const;

  const spirv::Module* module_ = nullptr;
  ValueClasses classes_;
  Decorations decorations_;
  std::optional<spirv::Effects> effects_;
  uint32_t bound_ = 0;
  uint32_t annotations_end_ = 0;  // This is 0 if the module has none.
  bool may_name_labels_ = false;
  Id bool_ = 0, uint_ = 0;
  std::array<Id, 2> bool_constants_{};
  std::vector<Id> uint_constants_;
  std::map<Key, Id> declared_;
  std::vector<bool> is_removed_;  // This is empty until an id is removed.
  spirv::WordBuffer added_declarations_;
};

}  // namespace spvs::rewrite
