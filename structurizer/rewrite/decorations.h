// The decorations of a module's ids, whether direct or through groups, and those that rewriting adds.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "spirv/builder.h"
#include "spirv/module.h"

namespace spvs::rewrite {

using spirv::Id;

inline bool DecoratesFirstOperand(spv::Op op) {
  return op == spv::Op::OpDecorate || op == spv::Op::OpDecorateId || op == spv::Op::OpDecorateString;
}

class Decorations {
 public:
  // Forgets the last module, but keeps its memory.
  void Reset(const spirv::Module& module);
  // Takes the module's declarations in order. Returns whether this one is an annotation.
  bool Note(spirv::Instruction instruction);

  // A struct counts as decorated if one of its members is.
  bool IsDecorated(Id id) const { return Has(id, kDecorated); }
  bool IsNonUniform(Id id) const { return Has(id, kNonUniform); }
  bool HasRoundingMode(Id id) const { return Has(id, kRoundingMode); }

  void Add(Id target, spv::Decoration decoration) { added_.Emit(spv::Op::OpDecorate, target, decoration); }
  // Gives `to` all decorations of `from`, which a block must define.
  void CopyAll(Id from, Id to);
  // Copies only those that describe a value, whatever instruction makes it. Returns whether there were any.
  bool CopyThoseOfValue(Id from, Id to);

  spirv::Words added() const { return added_.words(); }

 private:
  enum Mark : uint8_t { kDecorated = 1, kNonUniform = 2, kRelaxedPrecision = 4, kRoundingMode = 8 };
  struct Annotation {
    Id target;
    uint32_t offset;
    auto operator<=>(const Annotation&) const = default;
  };

  static uint8_t MarksFor(spv::Decoration decoration);
  uint8_t MarksOf(Id id) const { return id < marks_.size() ? marks_[id] : 0; }
  bool Has(Id id, Mark mark) const { return (MarksOf(id) & mark) != 0; }
  void NoteTarget(Id target, uint8_t marks, spirv::Instruction annotation);

  const spirv::Module* module_ = nullptr;
  std::vector<uint8_t> marks_;         // This has an entry for each id.
  std::vector<Annotation> of_locals_;  // These decorate ids that blocks define.
  bool is_sorted_ = false;
  spirv::WordBuffer added_;
};

}  // namespace spvs::rewrite
