#include "probe/machine.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "probe/interpreter.h"

namespace spvs::tools::probe {
namespace {

using spv::Op;
using spv::StorageClass;

constexpr Lanes kAllLanes = FirstLanes(kWorkgroupSize);
constexpr uint32_t kMaxScalars = 4096;  // In one value.

Unsupported Lacks(Op op) { return Unsupported("the interpreter lacks {}", spirv::OpcodeName(op)); }

std::optional<uint32_t> Get(const Column& column, uint32_t lane) {
  return column.defined >> lane & 1 ? std::optional(column.words[lane]) : std::nullopt;
}

void Set(Column& column, uint32_t lane, std::optional<uint32_t> value) {
  column.words[lane] = value.value_or(0);
  column.defined = (column.defined & ~(Lanes{1} << lane)) | Lanes{value.has_value()} << lane;
}

void Fill(Column& column, std::optional<uint32_t> value, Lanes lanes) {
  ForEachLane(lanes, [&](uint32_t lane) { Set(column, lane, value); });
}

void Assign(std::span<Column> to, std::span<const Column> from, Lanes lanes) {
  for (size_t i = 0; i < std::min(to.size(), from.size()); ++i) {
    uint32_t* const target = to[i].words.data();
    const uint32_t* const source = from[i].words.data();
    ForEachLane(lanes, [&](uint32_t lane) { target[lane] = source[lane]; });
    to[i].defined = (to[i].defined & ~lanes) | (from[i].defined & lanes);
  }
}

uint32_t Bits(float value) { return std::bit_cast<uint32_t>(value); }

// Four channels as the bytes of an RGBA image.
std::optional<uint32_t> Pack(std::span<const Column> color, uint32_t lane) {
  uint32_t word = 0;
  for (size_t i = 0; i < color.size(); ++i) {
    const std::optional<uint32_t> bits = Get(color[i], lane);
    if (!bits) return std::nullopt;
    const float channel = std::fmin(std::fmax(std::bit_cast<float>(*bits), 0.0f), 1.0f);
    word |= static_cast<uint32_t>(std::lround(channel * 255)) << 8 * (i % 4);
  }
  return word;
}

}  // namespace

// Declarations.

Machine::Machine(const spirv::Module& module, std::span<const uint32_t> inputs, bool count_ballots)
    : module_(module),
      inputs_(inputs),
      count_ballots_(count_ballots),
      places_(module.id_count()),
      shared_(inputs.begin(), inputs.end()) {
  for (const Instruction instruction : module.globals()) Declare(instruction);
  for (const spirv::Function& function : module.functions()) {
    for (const Instruction instruction : module.Between(function.begin, function.end)) Allocate(instruction);
  }
}

void Machine::Declare(Instruction instruction) {
  const Op op = instruction.op();
  if (op == Op::OpEntryPoint && entry_point_ == 0) {
    is_fragment_ = spv::ExecutionModel{instruction[1]} == spv::ExecutionModel::Fragment;
    entry_point_ = instruction[2];
  } else if (op == Op::OpExecutionMode &&
             spv::ExecutionMode{instruction[2]} == spv::ExecutionMode::LocalSize) {
    width_ = instruction[3];
    if (width_ == 0 || width_ > kWorkgroupSize) throw Unsupported("a workgroup has {} invocations", width_);
  } else if (op == Op::OpExecutionModeId) {
    throw Lacks(op);
  } else if (op == Op::OpDecorate && spv::Decoration{instruction[2]} == spv::Decoration::BuiltIn) {
    built_ins_.emplace_back(instruction[1], spv::BuiltIn{instruction[3]});
  } else if (spirv::InfoOf(op).has_type()) {
    Allocate(instruction);
    if (op == Op::OpVariable) {
      variables_.push_back(instruction);
    } else {
      Execute(instruction, kAllLanes);
    }
  } else if (instruction.result() != 0 && op != Op::OpExtInstImport && op != Op::OpString) {
    DeclareType(instruction);
  }
}

void Machine::DeclareType(Instruction type) {
  uint64_t size = 0;
  switch (type.op()) {
    case Op::OpTypeInt:
    case Op::OpTypeFloat:
      if (type[2] != 32) throw Unsupported("the interpreter lacks scalars of {} bits", type[2]);
      [[fallthrough]];
    case Op::OpTypeBool:
    case Op::OpTypePointer:
      size = 1;
      break;
    case Op::OpTypeVector:
      size = uint64_t{SizeOf(type[2])} * type[3];
      break;
    case Op::OpTypeArray:
      size = uint64_t{SizeOf(type[2])} * Scalar(type[3]).words[0];
      break;
    case Op::OpTypeStruct:
      for (uint32_t i = 2; i < type.size(); ++i) size += SizeOf(type[i]);
      break;
    case Op::OpTypeRuntimeArray:
      if (SizeOf(type[2]) != 1) throw Unsupported("the buffer does not hold single words");
      break;
    case Op::OpTypeVoid:
    case Op::OpTypeFunction:
      break;
    default:
      throw Lacks(type.op());
  }
  if (size > kMaxScalars) throw Unsupported("type %{} is too large for the interpreter", type[1]);
  places_[type[1]].size = static_cast<uint32_t>(size);
}

void Machine::Allocate(Instruction instruction) {
  if (!spirv::InfoOf(instruction.op()).has_type()) return;
  const Id id = instruction[2];
  const auto grow = [](auto& memory, uint32_t size) {
    memory.resize(memory.size() + size);
    return static_cast<uint32_t>(memory.size() - size);
  };
  places_[id] = {grow(columns_, SizeOf(instruction[1])), SizeOf(instruction[1])};
  if (instruction.op() != Op::OpVariable) return;

  const uint32_t size = SizeOf(DefinitionOf(instruction[1])[3]);
  uint32_t address = 0;
  switch (StorageClass{instruction[3]}) {
    case StorageClass::Output:
      color_ = id;
      [[fallthrough]];
    case StorageClass::Input:
    case StorageClass::Private:
    case StorageClass::Function:
      address = grow(columns_, size);
      break;
    case StorageClass::Workgroup:
      address = grow(shared_, size);
      break;
    case StorageClass::StorageBuffer:
    case StorageClass::Uniform:
      if (size == 0) break;  // It holds a runtime array and nothing else, as only the probe's buffer does.
      [[fallthrough]];
    default:
      throw Unsupported("variable %{} is no part of a probe's interface", id);
  }
  Fill(Columns(id).front(), address, kAllLanes);
}

std::span<Column> Machine::Columns(Id value) {
  const Place place = places_.at(value);
  return {columns_.data() + place.first, place.size};
}

Machine::Instruction Machine::DefinitionOf(Id id) const {
  return module_.At(module_.DefinitionOf(id).offset);
}

bool Machine::IsShared(Id pointer) const {
  const StorageClass storage{DefinitionOf(module_.TypeOf(pointer))[2]};
  return storage == StorageClass::Workgroup || storage == StorageClass::StorageBuffer ||
         storage == StorageClass::Uniform;
}

std::optional<Machine::Member> Machine::MemberOf(Id type, uint32_t index) const {
  const Instruction definition = DefinitionOf(type);
  if (definition.op() == Op::OpTypeStruct) {
    uint32_t offset = 0;
    for (uint32_t i = 0; i < index; ++i) offset += SizeOf(definition[2 + i]);
    return Member{definition[2 + index], offset};
  }
  const uint64_t offset = uint64_t{SizeOf(definition[2])} * index;
  if (offset >= (definition.op() == Op::OpTypeRuntimeArray ? inputs_.size() : SizeOf(type)))
    return std::nullopt;
  return Member{definition[2], static_cast<uint32_t>(offset)};
}

uint32_t Machine::OffsetOfPart(Id composite, Instruction instruction, uint32_t first_index) const {
  Member part{module_.TypeOf(composite), 0};
  for (uint32_t i = first_index; i < instruction.size(); ++i) {
    const std::optional<Member> member = MemberOf(part.type, instruction[i]);
    if (!member) throw Failure("%{} has an index out of bounds", instruction[2]);
    part = {member->type, part.offset + member->offset};
  }
  return part.offset;
}

// Workgroups.

Lanes Machine::StartWorkgroup() {
  if (first_ >= inputs_.size()) return 0;
  const Lanes lanes = FirstLanes(std::min(width_, static_cast<uint32_t>(inputs_.size()) - first_));
  std::ranges::fill(std::span(shared_).subspan(inputs_.size()), std::nullopt);
  for (const Instruction variable : variables_) ResetVariable(variable, lanes);
  for (const auto& [id, which] : built_ins_) {
    if (module_.OpOf(id) == Op::OpVariable) SetBuiltIn(id, which, lanes);
  }
  return lanes;
}

void Machine::ResetVariable(Instruction variable, Lanes lanes) {
  const Id id = variable[2];
  if (variable.size() > 4) return Store(id, variable[4], lanes);
  if (IsShared(id)) return;
  const uint32_t size = SizeOf(DefinitionOf(variable[1])[3]);
  for (Column& column : std::span(columns_).subspan(Scalar(id).words[0], size)) column.defined &= ~lanes;
}

void Machine::SetBuiltIn(Id variable, spv::BuiltIn which, Lanes lanes) {
  const auto value_in = [&](uint32_t lane) -> std::array<uint32_t, 4> {
    const uint32_t index = first_ + lane;
    const auto center = [](uint32_t pixel) { return Bits(static_cast<float>(pixel) + 0.5f); };
    switch (which) {
      case spv::BuiltIn::GlobalInvocationId:
        return {index};
      case spv::BuiltIn::LocalInvocationId:
      case spv::BuiltIn::LocalInvocationIndex:
        return {lane};
      case spv::BuiltIn::WorkgroupId:
        return {first_ / width_};
      case spv::BuiltIn::FragCoord:
        return {center(index % kImageWidth), center(index / kImageWidth), Bits(0), Bits(1)};
      default:
        throw Unsupported("the interpreter lacks built-in {}", static_cast<uint32_t>(which));
    }
  };
  const uint32_t size = SizeOf(DefinitionOf(module_.TypeOf(variable))[3]);
  const uint32_t address = Scalar(variable).words[0];
  ForEachLane(lanes, [&](uint32_t lane) {
    const std::array<uint32_t, 4> value = value_in(lane);
    for (uint32_t i = 0; i < size; ++i) Set(columns_[address + i], lane, value.at(i));
  });
}

void Machine::EndWorkgroup(Lanes discarded) {
  for (uint32_t lane = 0; is_fragment_ && lane < width_; ++lane) {
    std::optional<uint32_t>& pixel = pixels_.emplace_back();
    if (discarded >> lane & 1) {
      pixel = 0;
    } else if (color_ != 0) {
      const uint32_t size = SizeOf(DefinitionOf(module_.TypeOf(color_))[3]);
      pixel = Pack(std::span(columns_).subspan(Scalar(color_).words[0], size), lane);
    }
  }
  first_ += width_;
}

std::vector<uint32_t> Machine::Results() const {
  std::vector<uint32_t> results;
  for (const std::optional<uint32_t>& result :
       std::span(is_fragment_ ? pixels_ : shared_).first(inputs_.size())) {
    if (!result) throw Failure("the result of invocation {} is undefined", results.size());
    results.push_back(*result);
  }
  return results;
}

// Instructions.

void Machine::Copy(Id to, Id from, Lanes lanes) { Assign(Columns(to), Columns(from), lanes); }

void Machine::CopyAtOnce(std::span<const Move> moves) {
  in_transit_.clear();
  for (const Move& move : moves) {
    const std::span<const Column> value = Columns(move.from);
    in_transit_.insert(in_transit_.end(), value.begin(), value.end());
  }
  std::span<const Column> rest = in_transit_;
  for (const Move& move : moves) {
    Assign(Columns(move.to), rest, move.lanes);
    rest = rest.subspan(Columns(move.from).size());
  }
}

void Machine::Execute(Instruction instruction, Lanes lanes) {
  const auto fill = [&](std::optional<uint32_t> value) {
    for (Column& column : Columns(instruction[2])) Fill(column, value, lanes);
  };
  using enum Op;
  // clang-format off
  switch (instruction.op()) {
    case OpNop: case OpLine: case OpNoLine: case OpMemoryBarrier: return;
    case OpUndef: return fill(std::nullopt);
    case OpConstant: return fill(instruction[3]);
    case OpConstantTrue: return fill(1);
    case OpConstantFalse: case OpConstantNull: return fill(0);
    case OpArrayLength: return fill(static_cast<uint32_t>(inputs_.size()));
    case OpVariable: return ResetVariable(instruction, lanes);
    case OpLoad: return Load(instruction, lanes);
    case OpStore: return Store(instruction[1], instruction[2], lanes);
    case OpAccessChain: case OpInBoundsAccessChain: return AccessChain(instruction, lanes);
    case OpCopyObject: case OpCopyLogical: case OpBitcast: return Copy(instruction[2], instruction[3], lanes);
    case OpConstantComposite: case OpCompositeConstruct: case OpCompositeExtract: case OpCompositeInsert:
    case OpVectorShuffle: return Rearrange(instruction, lanes);
    case OpSelect: return Select(instruction, lanes);
    case OpAll: case OpAny: return Reduce(instruction, lanes);
    case OpExtInst: return Extended(instruction, lanes);
    case OpGroupNonUniformBallot: case OpGroupNonUniformBallotBitCount: case OpGroupNonUniformBroadcastFirst:
      return AcrossSubgroup(instruction, lanes);
    default: return Map(OperatorOf(instruction.op()), instruction, 3, lanes);
  }
  // clang-format on
}

void Machine::Load(Instruction load, Lanes lanes) {
  const Column& pointer = Scalar(load[3]);
  const std::span<Column> result = Columns(load[2]);
  const bool shared = IsShared(load[3]);
  for (uint32_t i = 0; i < result.size(); ++i) {
    ForEachLane(lanes, [&](uint32_t lane) {
      const std::optional<uint32_t> at = Get(pointer, lane);
      Set(result[i], lane,
          !at      ? std::nullopt
          : shared ? shared_.at(*at + i)
                   : Get(columns_.at(*at + i), lane));
    });
  }
}

void Machine::Store(Id pointer, Id value, Lanes lanes) {
  const Column& address = Scalar(pointer);
  if (lanes & ~address.defined) throw Failure("a store through %{} is out of bounds or undefined", pointer);
  const std::span<const Column> source = Columns(value);
  const bool shared = IsShared(pointer);
  for (uint32_t i = 0; i < source.size(); ++i) {
    ForEachLane(lanes, [&](uint32_t lane) {
      if (shared) {
        shared_.at(address.words[lane] + i) = Get(source[i], lane);
      } else {
        Set(columns_.at(address.words[lane] + i), lane, Get(source[i], lane));
      }
    });
  }
}

// A pointer that is out of bounds is undefined.
void Machine::AccessChain(Instruction chain, Lanes lanes) {
  const Id base_type = DefinitionOf(module_.TypeOf(chain[3]))[3];
  ForEachLane(lanes, [&](uint32_t lane) {
    std::optional<uint32_t> address = Get(Scalar(chain[3]), lane);
    Id type = base_type;
    for (uint32_t i = 4; i < chain.size() && address; ++i) {
      const std::optional<uint32_t> index = Get(Scalar(chain[i]), lane);
      const std::optional<Member> member = index ? MemberOf(type, *index) : std::nullopt;
      address = member ? std::optional(*address + member->offset) : std::nullopt;
      if (member) type = member->type;
    }
    Set(Columns(chain[2]).front(), lane, address);
  });
}

void Machine::Rearrange(Instruction instruction, Lanes lanes) {
  std::span<Column> result = Columns(instruction[2]);
  if (instruction.op() == Op::OpCompositeExtract) {
    Assign(result, Columns(instruction[3]).subspan(OffsetOfPart(instruction[3], instruction, 4)), lanes);
  } else if (instruction.op() == Op::OpCompositeInsert) {
    Assign(result, Columns(instruction[4]), lanes);
    Assign(result.subspan(OffsetOfPart(instruction[4], instruction, 5)), Columns(instruction[3]), lanes);
  } else if (instruction.op() == Op::OpVectorShuffle) {
    const std::span<const Column> first = Columns(instruction[3]);
    const std::span<const Column> second = Columns(instruction[4]);
    for (uint32_t i = 0; i < result.size(); ++i) {
      const size_t at = instruction[5 + i];
      result[i].defined &= ~lanes;
      if (at >= first.size() + second.size()) continue;
      Assign(result.subspan(i, 1), at < first.size() ? first.subspan(at) : second.subspan(at - first.size()),
             lanes);
    }
  } else {
    for (uint32_t i = 3; i < instruction.size(); ++i) {
      Assign(result, Columns(instruction[i]), lanes);
      result = result.subspan(Columns(instruction[i]).size());
    }
  }
}

void Machine::Select(Instruction select, Lanes lanes) {
  const std::span<Column> result = Columns(select[2]);
  const std::span<const Column> conditions = Columns(select[3]);
  for (size_t i = 0; i < result.size(); ++i) {
    const Column& on_true = Columns(select[4])[i];
    const Column& on_false = Columns(select[5])[i];
    ForEachLane(lanes, [&](uint32_t lane) {
      const std::optional<uint32_t> condition = Get(conditions[i % conditions.size()], lane);
      const std::optional<uint32_t> chosen = Get(condition == 1u ? on_true : on_false, lane);
      Set(result[i], lane, condition || chosen == Get(on_true, lane) ? chosen : std::nullopt);
    });
  }
}

void Machine::Reduce(Instruction instruction, Lanes lanes) {
  const uint32_t decisive = instruction.op() == Op::OpAny;
  ForEachLane(lanes, [&](uint32_t lane) {
    std::optional<uint32_t> result = !decisive;
    for (const Column& component : Columns(instruction[3])) {
      if (result != decisive && Get(component, lane) != !decisive) result = Get(component, lane);
    }
    Set(Columns(instruction[2]).front(), lane, result);
  });
}

void Machine::Extended(Instruction instruction, Lanes lanes) {
  const std::string set = DefinitionOf(instruction[3]).StringAt(2);
  if (module_.IsDebugExtInst(instruction)) return;
  const spv::GlslStd450 which{instruction[4]};
  if (set != "GLSL.std.450" || (which != spv::GlslStd450::UnpackUnorm4x8 && !OperatorOf(which))) {
    throw Unsupported("the interpreter lacks instruction {} of {}", instruction[4], set);
  }
  if (which != spv::GlslStd450::UnpackUnorm4x8) return Map(OperatorOf(which), instruction, 5, lanes);
  const std::span<Column> result = Columns(instruction[2]);
  ForEachLane(lanes, [&](uint32_t lane) {
    for (uint32_t i = 0; i < result.size(); ++i) {
      const auto channel = [i](uint32_t word) {
        return Bits(static_cast<float>(word >> 8 * i & 0xFF) / 255);
      };
      Set(result[i], lane, Get(Scalar(instruction[5]), lane).transform(channel));
    }
  });
}

void Machine::AcrossSubgroup(Instruction instruction, Lanes lanes) {
  const std::span<Column> result = Columns(instruction[2]);
  const std::span<const Column> operand = Columns(instruction[instruction.size() - 1]);
  if (instruction.op() == Op::OpGroupNonUniformBroadcastFirst) {
    const auto first = static_cast<uint32_t>(std::countr_zero(lanes));
    for (size_t i = 0; i < result.size(); ++i) Fill(result[i], Get(operand[i], first), lanes);
  } else if (instruction.op() == Op::OpGroupNonUniformBallot) {
    if (lanes & ~operand[0].defined) throw Failure("ballot %{} is of an undefined value", instruction[2]);
    Lanes mask = 0;
    ForEachLane(count_ballots_ ? lanes : 0,
                [&](uint32_t lane) { mask |= Lanes{operand[0].words[lane]} << lane; });
    for (Column& word : result) Fill(word, static_cast<uint32_t>(std::exchange(mask, mask >> 32)), lanes);
  } else {
    if (spv::GroupOperation{instruction[4]} != spv::GroupOperation::Reduce) throw Lacks(instruction.op());
    ForEachLane(lanes, [&](uint32_t lane) {
      const auto count = [&](uint32_t low) {
        return std::popcount(low | Lanes{operand[1].words[lane]} << 32);
      };
      Set(result[0], lane, Get(operand[0], lane).transform(count));
    });
  }
}

void Machine::Map(Operator apply, Instruction instruction, uint32_t first_operand, Lanes lanes) {
  if (!apply) throw Lacks(instruction.op());
  static constexpr Column kZero{.defined = kAllLanes};
  const std::span<Column> result = Columns(instruction[2]);
  for (size_t i = 0; i < result.size(); ++i) {
    const auto operand = [&](uint32_t index) -> const Column& {
      return first_operand + index < instruction.size() ? Columns(instruction[first_operand + index])[i]
                                                        : kZero;
    };
    const Column &a = operand(0), &b = operand(1), &c = operand(2);
    Lanes defined = a.defined & b.defined & c.defined & lanes;
    uint32_t* const words = result[i].words.data();
    const uint32_t *const x = a.words.data(), *const y = b.words.data(), *const z = c.words.data();
    ForEachLane(defined, [&](uint32_t lane) {
      const uint64_t value = apply(x[lane], y[lane], z[lane]);
      words[lane] = static_cast<uint32_t>(value);
      if (value == kUndefinedResult) defined &= ~(Lanes{1} << lane);
    });
    result[i].defined = (result[i].defined & ~lanes) | defined;
    // One operand may settle these two, whatever the other is.
    if (instruction.op() != Op::OpLogicalAnd && instruction.op() != Op::OpLogicalOr) continue;
    const uint32_t decisive = instruction.op() == Op::OpLogicalOr;
    ForEachLane(lanes & ~defined, [&](uint32_t lane) {
      if (Get(a, lane) == decisive || Get(b, lane) == decisive) Set(result[i], lane, decisive);
    });
  }
}

}  // namespace spvs::tools::probe
