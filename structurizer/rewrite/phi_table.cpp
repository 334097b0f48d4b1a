#include "rewrite/phi_table.h"

#include <utility>

#include "base/message.h"

namespace spvs::rewrite {
namespace {

constexpr uint32_t kLabelWords = 2;  // A malformed label may have more.

class PhiReader {
 public:
  PhiReader(const Context& context, PhiTable& phis)
      : context_(context),
        module_(context.module),
        source_(context.source),
        plan_(context.plan),
        phis_(phis),
        latest_edge_(context.arena, source_.block_count()) {}

  Status Run() {
    for (const BlockId block : source_.blocks()) {
      if (source_[block].phis_end == source_[block].begin + kLabelWords) continue;
      const uint32_t after_label = source_[block].begin + module_.At(source_[block].begin).size();
      if (after_label == source_[block].phis_end || !plan_.NodeOf(block).valid()) continue;
      if (Status status = ReadBlock(block, after_label); !status) return status;
    }
    return {};
  }

 private:
  struct Arrival {
    BlockId destination;
    uint32_t rank = 0;
  };

  Status ReadBlock(BlockId block, uint32_t after_label) {
    if (block == SourceFunction::kEntry) {
      return MakeError(ErrorCode::kMalformed, "word ", after_label, ": the entry block ",
                       module_.Describe(source_[block].label),
                       " has a phi, which has no value when the function starts");
    }
    const std::span arrivals = plan_.Arrivals(block);
    const Id first_label = source_[plan_.SourceBlock(arrivals.front())].label;
    const Id last_label = source_[plan_.SourceBlock(arrivals.back())].label;
    bool has_lines = source_.StartOf(block) != source_[block].begin;
    for (const spirv::Instruction instruction : module_.Between(after_label, source_[block].phis_end)) {
      if (instruction.op() != spv::Op::OpPhi) {
        has_lines = true;
        continue;
      }
      Phi& phi =
          phis_[phis_.AddOriginal(instruction[1], instruction[2], plan_.NodeOf(block), arrivals.size())];
      phi.pinned = has_lines || context_.globals.decorations().IsDecorated(phi.result);
      const std::span inputs = phis_.Inputs(phi.first_arrival, arrivals.size());
      if (ReadPair(instruction, first_label, last_label, inputs)) continue;
      if (Status status = ReadInputs(instruction, block, inputs); !status) return status;
    }
    return {};
  }

  // Most phis have two inputs, which need no search. This returns false for all others, and for a bad one.
  bool ReadPair(spirv::Instruction phi, Id first_label, Id last_label, std::span<Id> inputs) const {
    if (inputs.size() != 2 || phi.size() != 7) return false;
    const uint32_t first = 3 + 2 * uint32_t{phi[4] != first_label}, last = 8 - first;
    if (phi[first + 1] != first_label || phi[last + 1] != last_label || !IsDefined(phi[first]) ||
        !IsDefined(phi[last]))
      return false;
    inputs[0] = phi[first];
    inputs[1] = phi[last];
    return true;
  }

  Status ReadInputs(spirv::Instruction phi, BlockId block, std::span<Id> inputs) {
    const std::span arrivals = plan_.Arrivals(block);
    if (std::exchange(latest_block_, block) != block) {
      for (const EdgeId edge : arrivals)
        latest_edge_[plan_.SourceBlock(edge)] = {block, plan_.ArrivalRank(edge)};
    }
    uint32_t defined = 0;
    for (uint32_t word = 3; word < phi.size(); word += 2) {
      const BlockId from = source_.BlockLabelled(phi[word + 1]);
      if (!from.valid() || latest_edge_[from].destination != block) continue;
      Id& input = inputs[latest_edge_[from].rank];
      if (input != kAnyValue && input != phi[word]) return BadPhi(phi, "two values", from);
      if (input == kAnyValue && IsDefined(phi[word])) ++defined;
      input = phi[word];
    }
    if (defined == arrivals.size()) return {};
    for (uint32_t rank = 0; rank < arrivals.size(); ++rank) {
      if (!IsDefined(inputs[rank])) return BadPhi(phi, "no value", plan_.SourceBlock(arrivals[rank]));
    }
    return {};
  }

  bool IsDefined(Id id) const { return module_.DefinitionOf(id).offset != 0; }

  Error BadPhi(spirv::Instruction phi, const char* values, BlockId from) const {
    return MakeError(ErrorCode::kMalformed, "word ", module_.OffsetOf(phi), ": phi ",
                     module_.Describe(phi[2]), " has ", values, " for the edge from block ",
                     module_.Describe(source_[from].label));
  }

  const Context& context_;
  const spirv::Module& module_;
  const SourceFunction source_;
  const PlanIndex plan_;
  PhiTable& phis_;
  // For each predecessor of latest_block_, this says which arrival comes from there.
  Table<BlockId, Arrival> latest_edge_;
  BlockId latest_block_;
};

}  // namespace

Result<PhiTable> ReadPhis(const Context& context) {
  size_t words = 0;
  for (const BlockId block : context.source.blocks())
    words += context.source[block].phis_end - context.source[block].begin - kLabelWords;
  PhiTable phis(context, words);
  if (const Status status = PhiReader(context, phis).Run(); !status) return status.error();
  return phis;
}

}  // namespace spvs::rewrite
