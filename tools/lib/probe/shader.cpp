#include "probe/lower/variables.h"
#include "probe/lower/variations.h"
#include "probe/probe.h"
#include "probe/program/emit.h"
#include "probe/shader_io.h"
#include "spirv/builder.h"

namespace spvs::tools::probe {
namespace {

using spirv::Id;
using spirv::Section;
using spv::Decoration;
using spv::Op;
using spv::StorageClass;

Id BuiltIn(spirv::Builder& b, StorageClass storage, Id type, spv::BuiltIn which) {
  const Id variable = b.Variable(storage, type);
  b.Decorate(variable, Decoration::BuiltIn, which);
  return variable;
}

// Writes the probe with its state in variables.
class ShaderWriter {
 public:
  explicit ShaderWriter(const Probe& probe) : probe_(probe), ways_out_(WaysOut(probe.graph)) {}

  std::vector<uint32_t> Write() && {
    b_.Capability(spv::Capability::Shader);
    main_ = b_.NewId();
    first_label_ = b_.NewIds(static_cast<uint32_t>(probe_.graph.size()));
    b_.BeginFunction(main_, b_.Void());
    for (const uint32_t block : ReversePostorder(probe_.graph)) WriteBlock(block);
    b_.EndFunction();
    io_.DeclareEntryPoint(main_);
    std::vector<uint32_t> words;
    b_.Finish(kSpirvVersion, words);
    return words;
  }

 private:
  Id Label(uint32_t block) const { return first_label_ + block; }
  Id Uint(Op op, spirv::WordList operands) { return b_.Value(op, b_.Uint(), operands); }
  Id WithConstant(Op op, Id value, uint32_t constant) { return Uint(op, {value, b_.UintConstant(constant)}); }
  Id Load(Id pointer) { return Uint(Op::OpLoad, {pointer}); }
  Id MultiplyAdd(Id value, Id addend) {
    return Uint(Op::OpIAdd, {WithConstant(Op::OpIMul, value, kMultiplier), addend});
  }
  Id Store(Id pointer, Id value) {
    b_.Code(Op::OpStore, pointer, value);
    return value;
  }
  Id NewVariable(Id initial_value) {
    const Id variable = b_.Variable(StorageClass::Function, b_.Uint());
    Store(variable, initial_value);
    return variable;
  }

  void WritePrologue() {
    cell_ = io_.CellPointer(io_.InvocationIndex());
    const Id input = Load(cell_);
    hash_ = NewVariable(input);
    steps_ = NewVariable(b_.UintConstant(0));
    if (probe_.ballot_lanes) ballots_ = NewVariable(b_.UintConstant(0));
    for (uint32_t i = 0; i < probe_.live_values; ++i) {
      live_.push_back(NewVariable(WithConstant(Op::OpIMul, input, Salt(i))));
    }
  }

  void WriteBlock(uint32_t block) {
    b_.Label(Label(block));
    if (block == 0) WritePrologue();
    const Id salt = b_.UintConstant(Salt(block));
    const Id sum = MultiplyAdd(Load(hash_), salt);
    const Id hash =
        Store(hash_, Uint(Op::OpBitwiseXor, {sum, WithConstant(Op::OpShiftRightLogical, sum, kMixShift)}));
    const Id steps = Store(steps_, WithConstant(Op::OpIAdd, Load(steps_), 1));
    if (!live_.empty()) UpdateLiveValue(block, hash);
    if (ballots_) CountLanes();

    const std::vector<uint32_t>& successors = probe_.graph[block];
    if (successors.empty()) {
      WriteReturn(hash);
    } else if (successors.size() == 1) {
      b_.Code(Op::OpBranch, Label(successors[0]));
    } else {
      WriteBranch(successors, ChooseWay(block, hash, steps));
    }
  }

  void UpdateLiveValue(uint32_t block, Id hash) {
    const Id addend = Uint(Op::OpBitwiseXor, {hash, Load(live_[(block + 1) % live_.size()])});
    const Id variable = live_[block % live_.size()];
    Store(variable, MultiplyAdd(Load(variable), addend));
  }

  void CountLanes() {
    const Id count = io_.CountLanes();
    Store(ballots_, MultiplyAdd(Load(ballots_), count));
  }

  void WriteReturn(Id hash) {
    for (const Id variable : live_) hash = MultiplyAdd(hash, Load(variable));
    if (ballots_) hash = Uint(Op::OpBitwiseXor, {hash, Load(ballots_)});
    io_.StoreResult(cell_, hash);
    b_.Code(Op::OpReturn);
  }

  Id ChooseWay(uint32_t block, Id hash, Id steps) {
    const Id bits = WithConstant(Op::OpShiftRightLogical, hash, kChoiceShift);
    const Id roll = WithConstant(Op::OpUMod, bits, static_cast<uint32_t>(probe_.graph[block].size()));
    // The constant has a statement of its own, since compilers differ in which argument gets its id first.
    const Id fuel = b_.UintConstant(kFuel);
    const Id has_fuel = b_.Value(Op::OpULessThan, b_.Bool(), {steps, fuel});
    return Uint(Op::OpSelect, {has_fuel, roll, b_.UintConstant(ways_out_[block])});
  }

  void WriteBranch(const std::vector<uint32_t>& successors, Id way) {
    if (successors.size() == 2) {
      const Id is_first = b_.Value(Op::OpIEqual, b_.Bool(), {way, b_.UintConstant(0)});
      b_.Code(Op::OpBranchConditional, is_first, Label(successors[0]), Label(successors[1]));
      return;
    }
    std::vector<uint32_t> cases;
    for (uint32_t i = 0; i + 1 < successors.size(); ++i) cases.insert(cases.end(), {i, Label(successors[i])});
    b_.Code(Op::OpSwitch, way, Label(successors.back()), spirv::Words(cases));
  }

  const Probe& probe_;
  const std::vector<uint32_t> ways_out_;
  spirv::Builder b_;
  ShaderIo io_{b_, probe_};
  Id main_ = 0;
  Id first_label_ = 0;
  // Pointers.
  Id cell_ = 0;
  Id hash_ = 0;
  Id steps_ = 0;
  Id ballots_ = 0;
  std::vector<Id> live_;
};

}  // namespace

std::vector<uint32_t> BuildShader(const Probe& probe, Values values) {
  std::vector<uint32_t> words = probe.program ? program::Emit(probe) : ShaderWriter(probe).Write();
  if (values == Values::kVariables && !probe.program) return words;
  lower::Module module(words);
  for (lower::Function& function : module.functions) {
    if (probe.program) lower::StripMerges(function);
    if (values == Values::kPhis) lower::PromoteVariables(module, function);
  }
  return module.Words();
}

std::vector<uint32_t> BuildCoveringVertexShader() {
  spirv::Builder b;
  b.Capability(spv::Capability::Shader);
  const Id main = b.NewId();
  const Id vec4 = b.Vector(b.Float(), 4);
  const Id vertex = BuiltIn(b, StorageClass::Input, b.Uint(), spv::BuiltIn::VertexIndex);
  const Id position = BuiltIn(b, StorageClass::Output, vec4, spv::BuiltIn::Position);
  b.Emit(Section::kEntryPoints, Op::OpEntryPoint, spv::ExecutionModel::Vertex, main, "main", vertex,
         position);
  b.BeginFunction(main, b.Void());
  b.Label(b.NewId());
  const Id index = b.Value(Op::OpLoad, b.Uint(), {vertex});
  const auto far_at = [&](uint32_t corner) {
    const Id is_far = b.Value(Op::OpIEqual, b.Bool(), {index, b.UintConstant(corner)});
    return b.Value(Op::OpSelect, b.Float(), {is_far, b.FloatConstant(3), b.FloatConstant(-1)});
  };
  b.Code(Op::OpStore, position,
         b.Value(Op::OpCompositeConstruct, vec4,
                 {far_at(1), far_at(2), b.FloatConstant(0), b.FloatConstant(1)}));
  b.Code(Op::OpReturn);
  b.EndFunction();
  std::vector<uint32_t> words;
  b.Finish(kSpirvVersion, words);
  return words;
}

}  // namespace spvs::tools::probe
