// Constructs come out as glslang writes them, with a block for each part. A compact one comes out as an
// optimizer leaves it: a loop's header holds the start of its body, and an arm that only jumps has no block.
#include "probe/program/emit.h"

#include <map>
#include <set>
#include <utility>

#include "probe/program/program.h"
#include "probe/shader_io.h"

namespace spvs::tools::probe::program {
namespace {

using spirv::Id;
using spv::Op;
using spv::StorageClass;

bool IsStraight(const Node& block) {
  return std::ranges::all_of(block.children,
                             [](const Node& statement) { return statement.kind < Kind::kIf; });
}

class Emitter {
 public:
  explicit Emitter(const Probe& probe) : probe_(probe), io_(b_, probe), word_(b_.Uint()) {}

  std::vector<uint32_t> Run() && {
    b_.Capability(spv::Capability::Shader);
    const Id main = FunctionId(0);
    // Calls add later functions to the map, so that only those that are called get written.
    for (const auto& [index, id] : functions_) WriteFunction(index, id);
    io_.DeclareEntryPoint(main);
    std::vector<uint32_t> words;
    b_.Finish(kSpirvVersion, words);
    return words;
  }

 private:
  // What a jump in the current construct refers to.
  struct Targets {
    Id on_break = 0;
    Id on_continue = 0;
    Id on_leave = 0;
    uint32_t counter = 0;
    bool in_continue_construct = false;
  };

  struct LoopMerge {
    Id merge;
    Id continue_target;
    uint32_t hint;
  };

  Id FunctionId(uint32_t index) {
    Id& id = functions_[index];
    return id ? id : id = b_.NewId();
  }

  // Blocks.

  void Begin(Id label) {
    b_.Label(label);
    open_ = true;
  }

  template <typename... Operands>
  void End(Op op, const Operands&... operands) {
    if (const auto loop = std::exchange(loop_merge_, std::nullopt)) {
      b_.Code(Op::OpLoopMerge, loop->merge, loop->continue_target, loop->hint);
    }
    b_.Code(op, operands...);
    open_ = false;
  }

  Id Reach(Id label) { return *reached_.insert(label).first; }

  void Jump(Id label) {
    if (open_) End(Op::OpBranch, Reach(label));
  }

  // Moves on to a new block if this one is a loop's header, which cannot end in every way.
  void LeaveHeader() {
    if (!loop_merge_) return;
    const Id next = b_.NewId();
    Jump(next);
    Begin(next);
  }

  // Every path in a continue construct must lead to its back edge, even from a block that nothing reaches.
  void BeginMerge(Id label) {
    Begin(label);
    if (!reached_.contains(label) && !targets_.in_continue_construct) End(Op::OpUnreachable);
  }

  // A negation swaps the targets. `merge` may be 0.
  void Branch(const Node& condition, Id on_true, Id on_false, Id merge = 0, uint32_t hint = 0) {
    const bool negated = condition.kind == Kind::kNot;
    const Id value = Compute(negated ? condition[0] : condition);
    if (negated) std::swap(on_true, on_false);
    if (merge) b_.Code(Op::OpSelectionMerge, merge, hint);
    End(Op::OpBranchConditional, value, Reach(on_true), Reach(on_false));
  }

  // Values.

  Id Word(Op op, spirv::WordList operands) { return b_.Value(op, word_, operands); }
  Id Load(Id pointer) { return Word(Op::OpLoad, {pointer}); }
  void Store(Id pointer, Id value) { b_.Code(Op::OpStore, pointer, value); }
  Id Scope(spv::Scope scope) { return b_.UintConstant(static_cast<uint32_t>(scope)); }
  Id Local(Kind kind, uint32_t number = 0) const { return locals_.at({kind, number}); }

  Id Element(StorageClass storage, Id array, Id index, uint32_t length) {
    const Id wrapped = Word(Op::OpBitwiseAnd, {index, b_.UintConstant(length - 1)});
    return b_.Value(Op::OpAccessChain, b_.Pointer(storage, word_), {array, wrapped});
  }

  Id LocalElement(const Node& index) {
    return Element(StorageClass::Function, Local(Kind::kElement), Compute(index), kElements);
  }

  Id Compute(const Node& node) {
    using enum Kind;
    switch (node.kind) {
      case kConstant:
        return b_.UintConstant(node.numbers[0]);
      case kTrue:
      case kFalse:
        return b_.BoolConstant(node.kind == kTrue);
      case kInput:
        return input_;
      case kUniform:
        return probe_.stage == Stage::kCompute ? io_.WorkgroupIndex()
                                               : Load(io_.CellPointer(b_.UintConstant(0)));
      case kVariable:
      case kCounter:
        return Load(Local(node.kind, node.numbers[0]));
      case kFlag:
        return b_.Value(Op::OpLoad, b_.Bool(), {Local(kFlag, node.numbers[0])});
      case kElement:
        return Load(LocalElement(node[0]));
      case kLoad:
        return Load(cell_);
      case kBallot:
        return io_.CountLanes(Compute(node[0]));
      case kUnsignedMin:
      case kSignedMax:
        return b_.Glsl(node.kind == kSignedMax ? spv::GlslStd450::SMax : spv::GlslStd450::UMin, word_,
                       {Compute(node[0]), Compute(node[1])});
      default:
        std::vector<Id> operands;
        for (const Node& child : node.children) operands.push_back(Compute(child));
        return b_.Value(InfoOf(node.kind).op, node.type() == Type::kWord ? word_ : b_.Bool(), operands);
    }
  }

  // Functions.

  void DeclareLocal(Kind kind, uint32_t number = 0) {
    Id& local = locals_[{kind, number}];
    if (local) return;
    const Id type = kind == Kind::kFlag      ? b_.Bool()
                    : kind == Kind::kElement ? b_.Array(word_, kElements)
                                             : word_;
    local = b_.Variable(StorageClass::Function, type);
    Store(local, kind == Kind::kFlag      ? b_.BoolConstant(false)
                 : kind == Kind::kElement ? b_.Constant(Op::OpConstantNull, type)
                                          : b_.UintConstant(0));
  }

  void DeclareLocalsOf(const Node& node) {
    using enum Kind;
    const Kind kind = node.kind;
    const uint32_t number = node.numbers[0];
    if (std::ranges::contains(std::array{kVariable, kSet, kSwap, kCall, kExchange, kScalarize}, kind)) {
      DeclareLocal(kVariable, number);
    }
    if (kind == kSwap) DeclareLocal(kVariable, node.numbers[1]);
    if (kind == kFlag || kind == kSetFlag) DeclareLocal(kFlag, number);
    if (kind == kCounter || kind == kLoop) DeclareLocal(kCounter, number);
    if (kind == kElement || kind == kSetElement) DeclareLocal(kElement);
  }

  void WriteFunction(uint32_t index, Id id) {
    const Node& body = (*probe_.program)[index];
    in_main_ = index == 0;
    input_ = in_main_ ? b_.BeginFunction(id, b_.Void()) : b_.BeginFunction(id, word_, std::array{word_});
    Begin(b_.NewId());
    if (in_main_ || Contains(body, Kind::kLoad) || Contains(body, Kind::kStore)) {
      invocation_ = io_.InvocationIndex();
      cell_ = io_.CellPointer(invocation_);
    }
    if (in_main_) input_ = Load(cell_);
    locals_.clear();
    DeclareLocal(Kind::kVariable, 0);
    ForEachNode(body, [&](const Node& node) { DeclareLocalsOf(node); });
    Write(body);
    if (open_) Return({Kind::kVariable});
    b_.EndFunction();
  }

  void Return(const Node& result) {
    LeaveHeader();
    if (!in_main_) return End(Op::OpReturnValue, Compute(result));
    io_.StoreResult(cell_, Compute(result));
    End(Op::OpReturn);
  }

  // Statements.

  Id TargetOf(Kind jump) const {
    if (jump == Kind::kBreak) return targets_.on_break;
    if (jump == Kind::kContinue) return targets_.on_continue;
    return jump == Kind::kLeave ? targets_.on_leave : 0;
  }

  // Where a block goes if it starts with a jump, and otherwise 0.
  Id Shortcut(const Node& block) const { return block.children.empty() ? 0 : TargetOf(block[0].kind); }

  void Write(const Node& node) {
    if (!open_) return;
    const uint32_t number = node.numbers[0];
    using enum Kind;
    // clang-format off
    switch (node.kind) {
      case kBlock:
        for (const Node& statement : node.children) Write(statement);
        return;
      case kSet: return Store(Local(kVariable, number), Compute(node[0]));
      case kSetFlag: return Store(Local(kFlag, number), Compute(node[0]));
      case kSetElement: return SetElement(node);
      case kSwap: return Swap(Local(kVariable, number), Local(kVariable, node.numbers[1]));
      case kStore: return Store(cell_, Compute(node[0]));
      case kStep: return Store(Local(kCounter, targets_.counter), Compute(node[0]));
      case kCall:
        return Store(Local(kVariable, number),
                     Word(Op::OpFunctionCall, {FunctionId(node.numbers[1]), Compute(node[0])}));
      case kExchange: return Exchange(node);
      case kIf: return WriteIf(node);
      case kSwitch: return WriteSwitch(node);
      case kLoop: return WriteLoop(node);
      case kScalarize: return Scalarize(node);
      case kReturn: return Return(node[0]);
      case kKill: case kTerminate: case kDemote: return Discard(node.kind);
      default: return Jump(TargetOf(node.kind));
    }
    // clang-format on
  }

  void SetElement(const Node& node) {
    const Id pointer = LocalElement(node[0]);
    Store(pointer, Compute(node[1]));
  }

  void Swap(Id first, Id second) {
    const Id value = Load(first);
    Store(first, Load(second));
    Store(second, value);
  }

  void Discard(Kind kind) {
    if (kind == Kind::kDemote) {
      b_.Capability(spv::Capability::DemoteToHelperInvocation);
      b_.Extension("SPV_EXT_demote_to_helper_invocation");
      return b_.Code(Op::OpDemoteToHelperInvocation);
    }
    if (kind == Kind::kTerminate) b_.Extension("SPV_KHR_terminate_invocation");
    LeaveHeader();
    End(kind == Kind::kKill ? Op::OpKill : Op::OpTerminateInvocation);
  }

  // The second barrier keeps the next exchange from overwriting a word that is yet to be read.
  void Exchange(const Node& node) {
    const uint32_t size = probe_.workgroup_size();
    if (!shared_) shared_ = b_.Variable(StorageClass::Workgroup, b_.Array(word_, size));
    const auto barrier = [&] {
      constexpr uint32_t kAcquireReleaseWorkgroupMemory = 0x108;
      const Id workgroup = Scope(spv::Scope::Workgroup);
      b_.Code(Op::OpControlBarrier, workgroup, workgroup, b_.UintConstant(kAcquireReleaseWorkgroupMemory));
    };
    const Id value = Compute(node[0]);
    Store(Element(StorageClass::Workgroup, shared_, invocation_, size), value);
    barrier();
    const Id other = Word(Op::OpIAdd, {invocation_, b_.UintConstant(node.numbers[1])});
    Store(Local(Kind::kVariable, node.numbers[0]),
          Load(Element(StorageClass::Workgroup, shared_, other, size)));
    barrier();
  }

  void WriteIf(const Node& node) {
    const bool compact = node.numbers[0] != 0;
    const Id merge = b_.NewId();
    const Id first = compact ? Shortcut(node[1]) : 0;
    const Id second = compact ? Shortcut(node[2]) : 0;
    // A branch that breaks or continues needs no merge, and its other arm is simply what comes next.
    if (first != second) {
      Branch(node[0], first ? first : merge, second ? second : merge);
      if (first && second) return;
      Begin(merge);
      return Write(node[first ? 2 : 1]);
    }
    LeaveHeader();
    const bool has_else = !node[2].children.empty();
    const bool has_then = !node[1].children.empty() || !compact || !has_else;
    const std::array arms{has_then ? b_.NewId() : merge, has_else ? b_.NewId() : merge};
    Branch(node[0], arms[0], arms[1], merge, node.numbers[1]);
    for (size_t i = 0; i < arms.size(); ++i) {
      if (arms[i] == merge) continue;
      Begin(arms[i]);
      Write(node[1 + i]);
      Jump(merge);
    }
    BeginMerge(merge);
  }

  void WriteSwitch(const Node& node) {
    LeaveHeader();
    const auto cases = std::span(node.children).subspan(1);
    const Id first = b_.NewIds(static_cast<uint32_t>(cases.size()) + 1);
    const Id merge = first + static_cast<uint32_t>(cases.size());
    Id default_label = merge;
    std::vector<uint32_t> pairs;
    for (Id label = first; const Node& each : cases) {
      if (each.numbers[0]) default_label = label;
      for (const Node& literal : std::span(each.children).subspan(1)) {
        pairs.insert(pairs.end(), {literal.numbers[0], label});
      }
      ++label;
    }
    const Id selector = Compute(node[0]);
    b_.Code(Op::OpSelectionMerge, merge, node.numbers[0]);
    End(Op::OpSwitch, selector, Reach(default_label), spirv::Words(pairs));
    const Id outer = std::exchange(targets_.on_leave, merge);
    for (Id label = first; const Node& each : cases) {
      Begin(label);
      Write(each[0]);
      Jump(++label);
    }
    targets_.on_leave = outer;
    BeginMerge(merge);
  }

  // Returns the targets of the construct around it.
  Targets BeginLoop(Id header, const LoopMerge& loop, uint32_t counter) {
    Jump(header);
    Begin(header);
    loop_merge_ = loop;
    return std::exchange(targets_,
                         {loop.merge, loop.continue_target, 0, counter, targets_.in_continue_construct});
  }

  void WriteLoop(const Node& node) {
    const auto [counter, compact, hint] = node.numbers;
    Store(Local(Kind::kCounter, counter), Compute(node[kStart]));
    const bool one_block = compact && IsStraight(node[kBody]) && IsStraight(node[kContinuing]);
    const Id header = b_.NewId();
    const Id latch = one_block ? header : b_.NewId();
    const Id merge = b_.NewId();
    const Targets outer = BeginLoop(header, {merge, latch, hint}, counter);
    if (!compact) LeaveHeader();
    Write(node[kBody]);
    if (!one_block) {
      Jump(latch);
      Begin(latch);
    }
    if (one_block || reached_.contains(latch)) {
      targets_.in_continue_construct = true;
      Write(node[kContinuing]);
      if (node[kRepeat].kind != Kind::kTrue) Branch(node[kRepeat], header, merge);
    }
    Jump(header);
    targets_ = outer;
    BeginMerge(merge);
  }

  // for (;;) { first = BroadcastFirst(value); if (first == value) { variable = first; block; break; } }
  void Scalarize(const Node& node) {
    b_.Capability(spv::Capability::GroupNonUniformBallot);
    const Id value = Compute(node[0]);
    const auto [header, test, arm, skip, latch, merge] =
        std::array{b_.NewId(), b_.NewId(), b_.NewId(), b_.NewId(), b_.NewId(), b_.NewId()};
    const Targets outer = BeginLoop(header, {merge, latch, 0}, 0);
    Jump(test);
    Begin(test);
    const Id first = Word(Op::OpGroupNonUniformBroadcastFirst, {Scope(spv::Scope::Subgroup), value});
    const Id is_turn = b_.Value(Op::OpIEqual, b_.Bool(), {first, value});
    b_.Code(Op::OpSelectionMerge, skip, 0);
    End(Op::OpBranchConditional, is_turn, arm, skip);
    Begin(arm);
    Store(Local(Kind::kVariable, node.numbers[0]), first);
    Write(node[1]);
    Jump(merge);
    Begin(skip);
    Jump(latch);
    Begin(latch);
    Jump(header);
    targets_ = outer;
    BeginMerge(merge);
  }

  const Probe& probe_;
  spirv::Builder b_;
  ShaderIo io_;
  const Id word_;
  std::map<uint32_t, Id> functions_;
  std::set<Id> reached_;  // The labels that something branches to.
  Id shared_ = 0;

  // Of the function being written.
  bool in_main_ = true;
  Id invocation_ = 0;
  Id cell_ = 0;
  Id input_ = 0;
  std::map<std::pair<Kind, uint32_t>, Id> locals_;
  Targets targets_;
  bool open_ = false;                    // The last block has no terminator yet.
  std::optional<LoopMerge> loop_merge_;  // If that block is a loop's header.
};

}  // namespace

std::vector<uint32_t> Emit(const Probe& probe) { return Emitter(probe).Run(); }

}  // namespace spvs::tools::probe::program
