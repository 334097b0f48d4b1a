// The part of a module in front of its functions: what rewriting needs to know of it, and adds to it.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "spirv/builder.h"
#include "spirv/module.h"

namespace spvs::rewrite {

using spirv::Id;

// How a value of some type can get to a block that its definition does not dominate.
enum class Carriage : uint8_t {
  kPlain,    // In a phi or a variable.
  kPhiOnly,  // A physical pointer, or a type that we know too little of to put in a variable.
  kPointer,  // A logical pointer: computed again, unless the module already treats it as a variable pointer.
  kHandle,   // An image, a sampler or the like: loaded again.
  kNarrow,   // A number or vector that the module may only load, store and convert: widened for the way.
  kImpossible,
};

class Globals {
 public:
  // Looks through the declarations once. Keeps its memory from module to module.
  void Survey(const spirv::Module& module);

  Id NewId() { return bound_++; }
  uint32_t bound() const { return bound_; }
  bool IsOutOfIds() const { return bound_ > spirv::kMaxIdBound; }

  Carriage CarriageOf(Id type) const {
    return type < carriages_.size() ? carriages_[type] : Carriage::kPhiOnly;
  }
  // Whether the module's capabilities let a phi hold this type, whose carriage is kPointer.
  bool IsVariablePointer(Id type) const;
  bool IsDecorated(Id id) const { return id < marks_.size() && (marks_[id] & kDecorated) != 0; }

  Id Bool();
  Id Uint();
  Id BoolConstant(bool value);
  // For values up to the number of blocks.
  Id UintConstant(uint32_t value);
  // What a phi takes on a path where its value is not used.
  Id Filler(Id type);
  Id FunctionPointer(Id pointee);
  // The 32-bit counterpart of a kNarrow type, and the instruction that converts either way.
  std::pair<Id, spv::Op> Widened(Id type);

  void CopyDecorations(Id from, Id to);
  // Copies only those that describe a value, whatever instruction makes it. Returns whether there were any.
  bool CopyValueDecorations(Id from, Id to);
  // Its names and decorations go too.
  void Remove(Id id);

  // Appends the header and the declarations.
  void Write(std::vector<uint32_t>& output) const;
  size_t size_hint() const;

 private:
  enum Mark : uint8_t { kDecorated = 1, kRemoved = 2 };
  struct Decoration {
    Id target;
    uint32_t offset;
    auto operator<=>(const Decoration&) const = default;
  };

  void NoteCapability(spv::Capability capability);
  void NoteDecoration(Id target, spirv::Instruction instruction);
  Carriage ClassifyType(spirv::Instruction type) const;
  std::span<const Decoration> DecorationsOf(Id id);
  Id Declare(spv::Op op, Id first, uint32_t second = 0);
  Id FindOrDeclareType(spv::Op op, spirv::WordList operands);
  bool IsRemoved(Id id) const { return id < marks_.size() && (marks_[id] & kRemoved) != 0; }
  void WriteWithoutRemoved(uint32_t begin, uint32_t end, std::vector<uint32_t>& output) const;

  const spirv::Module* module_ = nullptr;
  uint32_t bound_ = 0;
  uint32_t annotations_end_ = 0;  // 0 if the module has none.
  bool has_int8_ = false, has_int16_ = false, has_float16_ = false;
  bool has_addresses_ = false, has_buffer_pointers_ = false, has_workgroup_pointers_ = false;
  bool has_removed_ = false;
  bool decorations_sorted_ = false;
  Id bool_ = 0, uint_ = 0;
  std::array<Id, 2> bool_constants_{};
  std::vector<Id> uint_constants_;
  std::vector<Carriage> carriages_;  // For each id.
  std::vector<uint8_t> marks_;       // For each id.
  std::vector<Decoration> decorations_;
  std::map<std::array<uint32_t, 3>, Id> declared_;  // By opcode and operands.
  spirv::WordBuffer added_annotations_;
  spirv::WordBuffer added_declarations_;
};

}  // namespace spvs::rewrite
