// Fills a Module's index in one pass over the words.

#include <algorithm>
#include <utility>

#include "base/choose.h"
#include "base/message.h"
#include "spirv/module.h"

namespace spvs::spirv {

using spv::Op;

namespace {

constexpr size_t kMostBlocksReserved = 1024;

template <typename... Parts>
Error MalformedAt(uint32_t offset, const Parts&... parts) {
  return MakeError(ErrorCode::kMalformed, "word ", offset, ": ", parts...);
}

Status CheckHeader(std::span<const uint32_t> words) {
  if (words.size() > kMaxModuleWords) {
    return MakeError(ErrorCode::kLimitExceeded, "the module has ", words.size(), " words; the limit is ",
                     kMaxModuleWords);
  }
  if (words.size() < kHeaderWords) return MalformedAt(words.size(), "the module ends inside its header");
  if (words[0] != spv::MagicNumber) {
    return MalformedAt(0, "not the SPIR-V magic number in the host's byte order");
  }
  if (words[1] >> 16 != 1) return MalformedAt(1, "the major version is ", words[1] >> 16, ", not 1");
  if (words[kBoundWord] > kMaxIdBound) {
    return MakeError(ErrorCode::kLimitExceeded, "word ", kBoundWord, ": the id bound is ", words[kBoundWord],
                     "; the limit is ", kMaxIdBound);
  }
  return {};
}

bool MayLieOutsideBlocks(Op op) {
  return op == Op::OpLine || op == Op::OpNoLine || op == Op::OpNop || IsExtInst(op);
}

// Whether it is an OpBranch, or an OpBranchConditional without weights.
bool IsBareBranch(Instruction instruction) {
  return instruction[0] ==
         Choose(instruction.size() == 2, FirstWord(Op::OpBranch, 2), FirstWord(Op::OpBranchConditional, 4));
}

}  // namespace

class Module::Reader {
 public:
  explicit Reader(Module& module) : module_(module), size_(module.words_.size()) {}

  Status Run() {
    while (offset_ < size_) {
      if (!Fetch()) return Complaint();
      const Instruction instruction = module_.At(offset_);
      if (instruction.op() == Op::OpFunction) {
        if (Status status = ReadFunction(); !status) return status;
      } else if (instruction.op() == Op::OpLabel || instruction.op() == Op::OpFunctionEnd) {
        return MalformedAt(offset_, OpcodeName(instruction.op()), " outside a function");
      } else {
        NoteGlobal(instruction);
        uint32_t last = offset_;
        offset_ += instruction.size();
        SkipPlainValues(kNoBlock, last);
      }
    }
    GuessUnknownDefinitions();
    NoteConvergentValues();
    for (const Function& function : module_.functions_) {
      if (Status status = ResolveTargets(function); !status) return status;
    }
    return CheckBetweenBlocks();
  }

 private:
  // Checks the instruction at offset_ and records what it defines. Complaint() explains a failure.
  bool Fetch(uint32_t block = kNoBlock) {
    const Instruction instruction = module_.At(offset_);
    info_ = InfoOf(instruction.op());
    if (instruction.size() < info_.min_words || instruction.size() > size_ - offset_) return false;
    if (info_.has_result()) return Define(instruction[1 + info_.has_type()], {offset_, block});
    if (!info_.known()) unknown_.push_back({offset_, block});
    return true;
  }

  bool Define(Id id, Definition definition) {
    std::vector<Definition>& definitions = module_.definitions_;
    if (id >= definitions.size()) [[unlikely]] {
      if (id >= module_.bound()) return false;
      definitions.resize(std::min<size_t>(module_.bound(), size_t{2} * id));
    }
    if (id == 0 || definitions[id].offset != 0) return false;
    definitions[id] = definition;
    return true;
  }

  Error Complaint() const {
    const Instruction instruction = module_.At(offset_);
    const std::string name = OpcodeName(instruction.op());
    if (instruction.size() < info_.min_words) {
      return MalformedAt(offset_, name, " has ", instruction.size(), " words and needs ", info_.min_words);
    }
    if (instruction.size() > size_ - offset_) return MalformedAt(offset_, "the module ends inside ", name);
    const Id id = instruction.result();
    if (id == 0 || id >= module_.bound()) {
      return MalformedAt(offset_, name, " defines %", id, ", outside the id bound ", module_.bound());
    }
    return MalformedAt(offset_, name, " defines %", id, " a second time");
  }

  void NoteGlobal(Instruction global) {
    switch (global.op()) {
      case Op::OpExtInstImport:
        module_.imports_.push_back({offset_, ExtendedSetNamed(global.StringAt(2))});
        break;
      case Op::OpName:
        NoteName(global);
        break;
      case Op::OpCapability:
        module_.gathers_take_derivatives_ |=
            spv::Capability{global[1]} == spv::Capability::ImageGatherBiasLodAMD;
        break;
      case Op::OpExtension:
        module_.gathers_take_derivatives_ |= global.StringAt(1) == "SPV_AMD_texture_gather_bias_lod";
        break;
      case Op::OpTypeCooperativeMatrixKHR:
      case Op::OpTypeCooperativeMatrixNV:
        module_.has_cooperative_matrices_ = true;
        break;
      default:
        break;
    }
  }

  void NoteName(Instruction name) {
    std::vector<uint32_t>& names = module_.names_;
    const Id id = name[1];
    const bool is_empty = (name[2] & 0xFF) == 0;
    if (is_empty || id >= module_.bound()) return;
    if (id >= names.size()) names.resize(std::min<size_t>(module_.bound(), size_t{2} * id + 1));
    if (names[id] == 0) names[id] = offset_;
  }

  Status ReadFunction() {
    std::vector<Block>& blocks = module_.blocks_;
    const auto first_block = static_cast<uint32_t>(blocks.size());
    Function function{.id = module_.At(offset_)[2], .begin = offset_, .first_block = first_block};
    offset_ += module_.At(offset_).size();
    while (offset_ < size_) {
      const Instruction instruction = module_.At(offset_);
      const Op op = instruction.op();
      if (function.block_count != 0) blocks.back().end = offset_;
      if (op == Op::OpLabel) {
        const uint32_t index = first_block + function.block_count++;
        if (!Fetch(index)) return Complaint();
        uint32_t last = offset_;
        if (StartBlock(index, last)) continue;
        if (Status status = FinishBlock(index, last); !status) return status;
        continue;
      }
      if (!Fetch()) return Complaint();
      const bool is_parameter = op == Op::OpFunctionParameter && function.block_count == 0;
      if (op != Op::OpFunctionEnd && !is_parameter && !MayLieOutsideBlocks(op) && info_.known()) {
        return MalformedAt(offset_, OpcodeName(op), " lies between the blocks of function %", function.id);
      }
      if (IsExtInst(op)) between_blocks_.push_back(offset_);
      offset_ += instruction.size();
      if (op == Op::OpFunctionEnd) {
        function.end = offset_;
        module_.functions_.push_back(function);
        return {};
      }
    }
    return MalformedAt(offset_, "the module ends inside function %", function.id);
  }

  // Reads a block's label, its phis and the plain values after them, and then a bare branch. Returns true if
  // that was the whole block. Otherwise `last` is the offset of the last instruction that it read.
  bool StartBlock(uint32_t index, uint32_t& last) {
    Block& block = module_.blocks_.emplace_back();
    block.label = module_.At(offset_)[1];
    block.begin = offset_;
    offset_ += module_.At(offset_).size();
    SkipPhis(index, last);
    block.phis_end = offset_;
    block.work = SkipPlainValues(index, last);
    return offset_ != size_ && SkipBareBranch(block);
  }

  Status FinishBlock(uint32_t index, uint32_t last) {
    Block& block = module_.blocks_.back();
    for (; offset_ < size_; last = offset_, offset_ += module_.At(offset_).size()) {
      block.work += SkipPlainValues(index, last);
      if (offset_ == size_) break;
      if (SkipBareBranch(block)) return {};
      const Instruction instruction = module_.At(offset_);
      const Op op = instruction.op();
      if (op == Op::OpLabel || op == Op::OpFunctionEnd || op == Op::OpFunction) break;
      if (!Fetch(index)) return Complaint();
      if ((info_.flags & opcode_flags::kConvergent) != 0 || !info_.known() || IsExtInst(op)) {
        NoteConvergence(instruction, block);
      }
      if (!info_.known()) block.unknown = true;
      if (op == Op::OpPhi) {
        if (Status status = NotePhi(block); !status) return status;
      } else if (!info_.has_result()) {
        if (NoteControlFlow(op, last, block)) return {};
      } else if (!IsExtInst(op) || !module_.IsDebugExtInst(instruction)) {
        ++block.work;
        if (op == Op::OpFunctionCall) module_.calls_.push_back({index, instruction[3]});
      }
    }
    // An unknown opcode at the end of a block can only be a new way to leave the function.
    if (InfoOf(module_.At(last).op()).known()) {
      return MalformedAt(offset_, "block %", block.label, " ends without a terminator");
    }
    block.terminator = last;
    block.misplaced_merge = block.merge != 0;
    return {};
  }

  // Most instructions only define a value. This steps past a run of well-formed ones, and counts them.
  uint32_t SkipPlainValues(uint32_t block, uint32_t& last) {
    return SkipValues(block, last, [](Instruction instruction) {
      const OpcodeInfo info = InfoOf(instruction.op());
      return info.is_plain_value() && instruction.size() >= info.min_words;
    });
  }

  // NotePhi takes the phis that follow line information, and reports those that are malformed.
  void SkipPhis(uint32_t block, uint32_t& last) {
    const uint32_t min_words = InfoOf(Op::OpPhi).min_words;
    SkipValues(block, last, [&](Instruction phi) {
      return phi.op() == Op::OpPhi && phi.size() >= min_words && phi.size() % 2 != 0;
    });
  }

  // The fast way past instructions whose result is word 2. It leaves all that is unusual to Fetch, and so too
  // the module's last instruction, which spares a test for the end.
  template <typename Accepts>
  uint32_t SkipValues(uint32_t block, uint32_t& last, Accepts accepts) {
    const uint32_t* const words = module_.words_.data();
    const std::span definitions(module_.definitions_);
    const size_t end = size_;
    size_t offset = offset_, previous = last;
    uint32_t count = 0;
    if (offset == end) return 0;
    for (;; ++count) {
      const Instruction instruction(words + offset);
      const size_t next = offset + instruction.size();
      if (!accepts(instruction) || next >= end) break;
      const Id id = instruction[2];
      if (id == 0 || id >= definitions.size() || definitions[id].offset != 0) break;
      definitions[id] = {static_cast<uint32_t>(offset), block};
      previous = std::exchange(offset, next);
    }
    offset_ = offset;
    last = previous;
    return count;
  }

  // Steps past a well-formed OpBranch or OpBranchConditional that ends a block with no merge instruction.
  bool SkipBareBranch(Block& block) {
    const uint32_t size = module_.At(offset_).size();
    if (!IsBareBranch(module_.At(offset_)) || block.merge != 0 || size > size_ - offset_) return false;
    block.terminator = std::exchange(offset_, offset_ + size);
    return true;
  }

  Status NotePhi(Block& block) const {
    const Instruction phi = module_.At(offset_);
    for (const Instruction before : module_.Between(block.phis_end, offset_)) {
      if (!MayLieOutsideBlocks(before.op()) || (IsExtInst(before.op()) && !module_.IsDebugExtInst(before))) {
        return MalformedAt(offset_, "phi %", phi[2], " follows an ", OpcodeName(before.op()));
      }
    }
    if (phi.size() % 2 == 0) return MalformedAt(offset_, "phi %", phi[2], " has a value without a block");
    block.phis_end = offset_ + phi.size();
    return {};
  }

  void NoteConvergence(Instruction instruction, Block& block) const {
    if (!module_.IsConvergent(instruction)) return;
    block.convergent = true;
    block.has_subgroup_operation |= module_.IsSubgroupOperation(instruction);
  }

  // With matrices or implicit gathers about, a plain value can be convergent too. Few modules pay for this
  // second look, which comes last because it needs the types of operands.
  void NoteConvergentValues() {
    if (!module_.has_cooperative_matrices_ && !module_.gathers_take_derivatives_) return;
    for (Block& block : module_.blocks_) {
      for (const Instruction instruction : module_.Between(block.phis_end, block.end)) {
        NoteConvergence(instruction, block);
      }
    }
  }

  // Returns true, and steps past it, at a terminator.
  bool NoteControlFlow(Op op, uint32_t previous, Block& block) {
    switch (op) {
      case Op::OpSelectionMerge:
      case Op::OpLoopMerge:
        block.misplaced_merge = block.merge != 0;
        block.merge = offset_;
        return false;
      case Op::OpBranch:
      case Op::OpBranchConditional:
      case Op::OpSwitch:
      case Op::OpReturn:
      case Op::OpReturnValue:
      case Op::OpUnreachable:
      case Op::OpKill:
      case Op::OpTerminateInvocation:
      case Op::OpIgnoreIntersectionKHR:
      case Op::OpTerminateRayKHR:
      case Op::OpEmitMeshTasksEXT:
      case Op::OpAbortKHR:
        break;
      case Op::OpLine:
      case Op::OpNoLine:
        return false;
      default:
        ++block.work;
        return false;
    }
    if (block.merge != 0 && block.merge != previous) block.misplaced_merge = true;
    block.terminator = offset_;
    offset_ += module_.At(offset_).size();
    return true;
  }

  // Runs after the known definitions, so that a mere use is never taken for one.
  void GuessUnknownDefinitions() {
    for (const Definition place : unknown_) {
      const Instruction instruction = module_.At(place.offset);
      if (instruction.size() >= 3 && IsType(instruction[1])) {
        Define(instruction[2], place);
      } else if (instruction.size() >= 2 && place.block == kNoBlock) {
        Define(instruction[1], place);
      }
    }
  }

  bool IsType(Id id) const {
    const Definition definition = module_.DefinitionOf(id);
    return definition.offset != 0 && definition.block == kNoBlock && module_.TypeOf(id) == 0;
  }

  // What lies between blocks is taken for line information and moves with them, so it may use no local value.
  Status CheckBetweenBlocks() const {
    for (const uint32_t offset : between_blocks_) {
      const Instruction instruction = module_.At(offset);
      Id local = 0;
      const auto note = [&](uint32_t word) {
        if (module_.DefinitionOf(instruction[word]).block != kNoBlock) local = instruction[word];
      };
      for (uint32_t word = module_.ForEachIdOperand(instruction, note); word < instruction.size(); ++word) {
        note(word);
      }
      if (local != 0) {
        return MalformedAt(offset, "an ", OpcodeName(instruction.op()), " that lies in no block uses %",
                           local);
      }
    }
    return {};
  }

  Status ResolveTargets(const Function& function) {
    const std::span blocks = std::span(module_.blocks_).subspan(function.first_block, function.block_count);
    const std::span definitions(module_.definitions_);
    const auto block_labelled = [&](Id label) {
      const uint32_t index =
          label < definitions.size() ? definitions[label].block - function.first_block : kNoBlock;
      return index < blocks.size() && blocks[index].label == label ? index : kNoBlock;
    };
    // There is always room for two targets of each block that is still to come.
    std::vector<uint32_t>& targets = module_.targets_;
    uint32_t used = targets.size();
    targets.resize(used + 2 * blocks.size());
    for (Block& block : blocks) {
      const Instruction branch = module_.At(block.terminator);
      block.first_target = used;
      if (IsBareBranch(branch)) {
        // No processor predicts whether it has one target or two, so two are looked up in any case.
        const uint32_t count = branch.size() / 2;
        const uint32_t first = block_labelled(branch[count]),
                       last = block_labelled(branch[branch.size() - 1]);
        if (std::max(first, last) != kNoBlock) {
          targets[used] = first;
          targets[used + 1] = last;
          used += block.target_count = count;
          continue;
        }
      }
      uint32_t first = 1, end = 1, stride = 1;
      if (branch.op() == Op::OpBranch) {
        end = 2;
      } else if (branch.op() == Op::OpBranchConditional) {
        first = 2, end = 4;
      } else if (branch.op() == Op::OpSwitch) {
        first = 2, end = branch.size(), stride = module_.SwitchLiteralWords(branch) + 1;
        if ((end - 3) % stride != 0) return MalformedAt(block.terminator, "OpSwitch ends inside a case");
        targets.resize(targets.size() + (end - 3) / stride);
      }
      for (uint32_t word = first; word < end; word += stride, ++block.target_count) {
        const uint32_t target = targets[used++] = block_labelled(branch[word]);
        if (target == kNoBlock) {
          return MalformedAt(block.terminator, "block ", module_.Describe(block.label), " branches to ",
                             module_.Describe(branch[word]), ", which is no block of its function");
        }
      }
    }
    targets.resize(used);
    return {};
  }

  Module& module_;
  const uint32_t size_;
  uint32_t offset_ = kHeaderWords;
  OpcodeInfo info_{};  // Of the instruction at offset_.
  std::vector<Definition> unknown_;
  std::vector<uint32_t> between_blocks_;  // The offsets of extended instructions.
};

Status Module::Read(std::span<const uint32_t> words) {
  functions_.clear();
  blocks_.clear();
  targets_.clear();
  calls_.clear();
  imports_.clear();
  names_.clear();
  has_cooperative_matrices_ = gathers_take_derivatives_ = false;
  if (Status status = CheckHeader(words); !status) return status;
  words_ = words;
  // The bound is only a claim; the words limit how many ids there can be.
  definitions_.assign(std::min<size_t>(bound(), words.size()), {});
  // Growing these step by step would cost a fresh context more than a guess that is too high.
  blocks_.reserve(std::min(words.size() / 32, kMostBlocksReserved));
  targets_.reserve(2 * blocks_.capacity());
  return Reader(*this).Run();
}

}  // namespace spvs::spirv
