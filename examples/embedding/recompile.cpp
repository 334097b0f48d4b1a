// recompile dispatcher|jumps OUT.spv: a toy recompiler that writes one guest program in either of two forms.
// They differ only where `form_` is tested, and in the one call in main. docs/recompilers.md is the guide.
#include <spv_structurize/structurize.h>

#include <fstream>
#include <iostream>
#include <map>
#include <string_view>
#include <vector>

namespace {

// ---- The guest has two registers. Invocation i starts with word i of a buffer in r0, and leaves r1 there.

enum class Guest : uint8_t { kAdd, kMultiply, kShiftRight, kJump, kJumpIfBelow, kJumpIfAnyBit, kEnd };

struct Instruction {
  Guest op;
  uint32_t reg = 0;
  uint32_t operand = 0;
  uint32_t target = 0;
};

// Counts the steps that the Collatz sequence takes from r0 to 1.
const std::vector<Instruction> kProgram = {
    {Guest::kJumpIfBelow, 0, 2, 8},   // 0
    {Guest::kAdd, 1, 1},              // 1
    {Guest::kJumpIfAnyBit, 0, 1, 5},  // 2
    {Guest::kShiftRight, 0, 1},       // 3
    {Guest::kJump, 0, 0, 0},          // 4
    {Guest::kMultiply, 0, 3},         // 5
    {Guest::kAdd, 0, 1},              // 6
    {Guest::kJump, 0, 0, 0},          // 7
    {Guest::kEnd},                    // 8
};

// ---- As much of SPIR-V as that takes. A real host has a builder of its own.

// clang-format off
enum Op : uint32_t {
  kMemoryModel = 14, kEntryPoint = 15, kExecutionMode = 16, kCapability = 17, kTypeVoid = 19, kTypeBool = 20,
  kTypeInt = 21, kTypeVector = 23, kTypeRuntimeArray = 29, kTypeStruct = 30, kTypePointer = 32,
  kTypeFunction = 33, kConstant = 43, kFunction = 54, kFunctionEnd = 56, kVariable = 59, kLoad = 61,
  kStore = 62, kAccessChain = 65, kDecorate = 71, kMemberDecorate = 72, kCompositeExtract = 81, kIAdd = 128,
  kIMul = 132, kINotEqual = 171, kULessThan = 176, kShiftRightLogical = 194, kBitwiseAnd = 199,
  kLoopMerge = 246, kSelectionMerge = 247, kLabel = 248, kBranch = 249, kBranchConditional = 250,
  kSwitch = 251, kReturn = 253,
};
enum Id : uint32_t {
  kMain = 1, kVoid, kMainType, kBool, kUint, kUvec3, kArray, kBlock, kUvec3Pointer, kBlockPointer,
  kCellPointer, kLocalPointer, kInvocation, kBuffer, kR0, kR1, kCounter, kLoopHeader, kNextRound, kFirstFreeId,
};
// clang-format on

using Words = std::vector<uint32_t>;

void Put(Words& to, Op op, const Words& operands = {}) {
  to.push_back(static_cast<uint32_t>(operands.size() + 1) << 16 | op);
  to.insert(to.end(), operands.begin(), operands.end());
}

Words Declarations() {
  constexpr uint32_t kShader = 1, kGlCompute = 5, kLocalSize = 17, kMainName = 0x6E69616D;
  constexpr uint32_t kBlockDecoration = 2, kArrayStride = 6, kBuiltIn = 11, kGlobalInvocationId = 28;
  constexpr uint32_t kBinding = 33, kDescriptorSet = 34, kOffset = 35, kInput = 1, kStorageBuffer = 12;
  Words words = {0x07230203, 0x10300, 0, 0, 0};
  Put(words, kCapability, {kShader});
  Put(words, kMemoryModel, {0, 1});
  Put(words, kEntryPoint, {kGlCompute, kMain, kMainName, 0, kInvocation});
  Put(words, kExecutionMode, {kMain, kLocalSize, 64, 1, 1});
  Put(words, kDecorate, {kInvocation, kBuiltIn, kGlobalInvocationId});
  Put(words, kDecorate, {kArray, kArrayStride, 4});
  Put(words, kDecorate, {kBlock, kBlockDecoration});
  Put(words, kDecorate, {kBuffer, kDescriptorSet, 0});
  Put(words, kDecorate, {kBuffer, kBinding, 0});
  Put(words, kMemberDecorate, {kBlock, 0, kOffset, 0});
  Put(words, kTypeVoid, {kVoid});
  Put(words, kTypeFunction, {kMainType, kVoid});
  Put(words, kTypeBool, {kBool});
  Put(words, kTypeInt, {kUint, 32, 0});
  Put(words, kTypeVector, {kUvec3, kUint, 3});
  Put(words, kTypeRuntimeArray, {kArray, kUint});
  Put(words, kTypeStruct, {kBlock, kArray});
  Put(words, kTypePointer, {kUvec3Pointer, kInput, kUvec3});
  Put(words, kTypePointer, {kBlockPointer, kStorageBuffer, kBlock});
  Put(words, kTypePointer, {kCellPointer, kStorageBuffer, kUint});
  Put(words, kVariable, {kUvec3Pointer, kInvocation, kInput});
  Put(words, kVariable, {kBlockPointer, kBuffer, kStorageBuffer});
  return words;
}

// ---- The recompiler

enum class Form : uint8_t { kDispatcher, kJumps };

class Recompiler {
 public:
  explicit Recompiler(Form form) : form_(form) {}

  Words Run(const std::vector<Instruction>& program) {
    // A jump may name a block before it is written, so every label gets its id first.
    labels_[0] = next_id_++;
    for (const Instruction& instruction : program) labels_.emplace(instruction.target, next_id_++);
    Begin();
    for (uint32_t address = 0; address < program.size(); ++address) {
      if (labels_.count(address) != 0) {
        if (block_is_open_) Jump(address);
        Label(labels_[address]);
      }
      if (block_is_open_) Translate(program[address]);
    }
    if (form_ == Form::kDispatcher) CloseDispatcher();
    Put(code_, kFunctionEnd);
    module_.insert(module_.end(), code_.begin(), code_.end());
    module_[3] = next_id_;
    return module_;
  }

 private:
  void Begin() {
    constexpr uint32_t kFunctionStorage = 7;
    Put(module_, kTypePointer, {kLocalPointer, kFunctionStorage, kUint});
    Put(code_, kFunction, {kVoid, kMain, 0, kMainType});
    Label(next_id_++);
    Put(code_, kVariable, {kLocalPointer, kR0, kFunctionStorage});
    Put(code_, kVariable, {kLocalPointer, kR1, kFunctionStorage, Constant(0)});
    if (form_ == Form::kDispatcher)
      Put(code_, kVariable, {kLocalPointer, kCounter, kFunctionStorage, Constant(0)});
    const uint32_t index = Value(kCompositeExtract, kUint, {Value(kLoad, kUvec3, {kInvocation}), 0});
    cell_ = Value(kAccessChain, kCellPointer, {kBuffer, Constant(0), index});
    Put(code_, kStore, {kR0, Value(kLoad, kUint, {cell_})});
    if (form_ == Form::kDispatcher) OpenDispatcher();
  }

  void Translate(const Instruction& instruction) {
    const uint32_t reg = kR0 + instruction.reg;
    const auto apply = [&](Op op, uint32_t type) {
      return Value(op, type, {Value(kLoad, kUint, {reg}), Constant(instruction.operand)});
    };
    switch (instruction.op) {
      case Guest::kAdd:
        return Put(code_, kStore, {reg, apply(kIAdd, kUint)});
      case Guest::kMultiply:
        return Put(code_, kStore, {reg, apply(kIMul, kUint)});
      case Guest::kShiftRight:
        return Put(code_, kStore, {reg, apply(kShiftRightLogical, kUint)});
      case Guest::kJump:
        return Jump(instruction.target);
      case Guest::kJumpIfBelow:
        return JumpIf(apply(kULessThan, kBool), instruction.target);
      case Guest::kJumpIfAnyBit:
        return JumpIf(Value(kINotEqual, kBool, {apply(kBitwiseAnd, kUint), Constant(0)}), instruction.target);
      case Guest::kEnd:
        Put(code_, kStore, {cell_, Value(kLoad, kUint, {kR1})});
        return EndBlock(kReturn, {});
    }
  }

  void Jump(uint32_t address) {
    if (form_ == Form::kJumps) return EndBlock(kBranch, {labels_[address]});
    Put(code_, kStore, {kCounter, Constant(address)});
    EndBlock(kBranch, {kNextRound});
  }

  void JumpIf(uint32_t condition, uint32_t address) {
    const uint32_t not_taken = next_id_++;
    if (form_ == Form::kJumps) {
      EndBlock(kBranchConditional, {condition, labels_[address], not_taken});
    } else {
      const uint32_t taken = next_id_++;
      Put(code_, kSelectionMerge, {not_taken, 0});
      EndBlock(kBranchConditional, {condition, taken, not_taken});
      Label(taken);
      Jump(address);
    }
    Label(not_taken);
  }

  void OpenDispatcher() {
    const uint32_t body = next_id_++;
    after_switch_ = next_id_++;
    after_loop_ = next_id_++;
    EndBlock(kBranch, {kLoopHeader});
    Label(kLoopHeader);
    Put(code_, kLoopMerge, {after_loop_, kNextRound, 0});
    EndBlock(kBranch, {body});
    Label(body);
    Words operands = {Value(kLoad, kUint, {kCounter}), after_switch_};
    for (const auto& [address, label] : labels_) operands.insert(operands.end(), {address, label});
    Put(code_, kSelectionMerge, {after_switch_, 0});
    EndBlock(kSwitch, operands);
  }

  void CloseDispatcher() {
    Label(after_switch_);
    EndBlock(kBranch, {after_loop_});
    Label(kNextRound);
    EndBlock(kBranch, {kLoopHeader});
    Label(after_loop_);
    EndBlock(kReturn, {});
  }

  void Label(uint32_t id) {
    Put(code_, kLabel, {id});
    block_is_open_ = true;
  }

  void EndBlock(Op op, const Words& operands) {
    Put(code_, op, operands);
    block_is_open_ = false;
  }

  uint32_t Value(Op op, uint32_t type, Words operands) {
    operands.insert(operands.begin(), {type, next_id_});
    Put(code_, op, operands);
    return next_id_++;
  }

  uint32_t Constant(uint32_t value) {
    const auto [entry, is_new] = constants_.emplace(value, next_id_);
    if (is_new) Put(module_, kConstant, {kUint, next_id_++, value});
    return entry->second;
  }

  Form form_;
  Words module_ = Declarations();
  Words code_;
  std::map<uint32_t, uint32_t> labels_;  // By guest address.
  std::map<uint32_t, uint32_t> constants_;
  uint32_t next_id_ = kFirstFreeId;
  uint32_t cell_ = 0, after_switch_ = 0, after_loop_ = 0;
  bool block_is_open_ = false;
};

int Fail(std::string_view message) {
  std::cerr << message << '\n';
  return 1;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view name = argc == 3 ? argv[1] : "";
  if (name != "dispatcher" && name != "jumps") return Fail("usage: recompile dispatcher|jumps OUT.spv");
  const Form form = name == "jumps" ? Form::kJumps : Form::kDispatcher;
  Words words = Recompiler(form).Run(kProgram);
  if (form == Form::kJumps) {
    spvs::Structurizer structurizer;
    if (const auto result = structurizer.Run(words, words); !result) return Fail(result.error().message);
  }
  std::ofstream out(argv[2], std::ios::binary);
  out.write(reinterpret_cast<const char*>(words.data()), static_cast<std::streamsize>(words.size() * 4));
  return out.flush() ? 0 : Fail("cannot write the output");
}
