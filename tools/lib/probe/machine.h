// The interpreter's values and memory, and the instructions that do not transfer control.
//
// A value is a run of columns, one for each scalar in it, and a column has a word for each lane. A pointer is
// one word: the number of a column, or of a word in the memory that all lanes share. Shaders do not recurse,
// so every id and variable has a fixed place.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "probe/lanes.h"
#include "probe/operators.h"
#include "probe/probe.h"
#include "spirv/module.h"

namespace spvs::tools::probe {

struct Column {
  std::array<uint32_t, kWorkgroupSize> words{};
  Lanes defined = 0;
};

// Its functions throw Failure and Unsupported, as Interpret does.
class Machine {
 public:
  using Id = spirv::Id;
  using Instruction = spirv::Instruction;

  struct Move {
    Id to;
    Id from;
    Lanes lanes;
  };

  Machine(const spirv::Module& module, std::span<const uint32_t> inputs, bool count_ballots);

  Id entry_point() const { return entry_point_; }
  // Returns the next workgroup's lanes, which are none after the last.
  Lanes StartWorkgroup();
  void EndWorkgroup(Lanes discarded);
  std::vector<uint32_t> Results() const;

  void Execute(Instruction instruction, Lanes lanes);
  void Copy(Id to, Id from, Lanes lanes);
  // Reads every source before it writes anything.
  void CopyAtOnce(std::span<const Move> moves);
  const Column& Scalar(Id value) { return Columns(value).front(); }

 private:
  struct Place {
    uint32_t first = 0;
    uint32_t size = 0;  // Of a type too.
  };

  // A part of a composite.
  struct Member {
    Id type;
    uint32_t offset;
  };

  std::span<Column> Columns(Id value);
  Instruction DefinitionOf(Id id) const;
  uint32_t SizeOf(Id type) const { return places_.at(type).size; }
  bool IsShared(Id pointer) const;
  std::optional<Member> MemberOf(Id type, uint32_t index) const;
  uint32_t OffsetOfPart(Id composite, Instruction instruction, uint32_t first_index) const;

  void Declare(Instruction instruction);
  void DeclareType(Instruction type);
  void Allocate(Instruction instruction);
  void ResetVariable(Instruction variable, Lanes lanes);
  void SetBuiltIn(Id variable, spv::BuiltIn which, Lanes lanes);

  void Load(Instruction load, Lanes lanes);
  void Store(Id pointer, Id value, Lanes lanes);
  void AccessChain(Instruction chain, Lanes lanes);
  void Rearrange(Instruction instruction, Lanes lanes);
  void Select(Instruction select, Lanes lanes);
  void Reduce(Instruction instruction, Lanes lanes);
  void Extended(Instruction instruction, Lanes lanes);
  void AcrossSubgroup(Instruction instruction, Lanes lanes);
  void Map(Operator apply, Instruction instruction, uint32_t first_operand, Lanes lanes);

  const spirv::Module& module_;
  std::span<const uint32_t> inputs_;
  bool count_ballots_;
  Id entry_point_ = 0;
  bool is_fragment_ = false;
  uint32_t width_ = kWorkgroupSize;
  uint32_t first_ = 0;                  // The invocation in lane 0.
  Id color_ = 0;                        // The output variable.
  std::vector<Instruction> variables_;  // The global ones.
  std::vector<std::pair<Id, spv::BuiltIn>> built_ins_;
  std::vector<Place> places_;  // By id.
  std::vector<Column> columns_;
  std::vector<Column> in_transit_;
  std::vector<std::optional<uint32_t>> shared_;  // The buffer, and then the workgroup's variables.
  std::vector<std::optional<uint32_t>> pixels_;
};

}  // namespace spvs::tools::probe
