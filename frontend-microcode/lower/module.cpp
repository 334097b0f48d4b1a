#include "lower/module.h"

#include <algorithm>
#include <bit>

#include "base/message.h"

namespace spvs::xenos {
namespace {

// From this version on an entry point lists all its globals, not only inputs and outputs.
constexpr uint32_t kVersionWithFullInterface = 0x10400;

constexpr size_t kTypicalWords = 4096;

uint32_t BitsOf(Scalar scalar, double number) {
  return scalar == Scalar::kFloat ? std::bit_cast<uint32_t>(static_cast<float>(number))
                                  : static_cast<uint32_t>(static_cast<int64_t>(number));
}

const char* DescriptorKind(spv::StorageClass storage) {
  if (storage == spv::StorageClass::UniformConstant) return "an image or sampler";
  return storage == spv::StorageClass::Uniform ? "a uniform buffer" : "a storage buffer";
}

}  // namespace

void Module::Begin(uint32_t version) {
  Reset();
  // A typical shader then never copies what it has written to a larger buffer.
  for (spirv::WordBuffer* words :
       {&body(), &section(spirv::Section::kGlobals), &section(spirv::Section::kFunctions)})
    words->Reserve(kTypicalWords);
  version_ = version;
  function_count_ = 1;
  selection_count_ = 0;
  has_other_branches_ = false;
  types_ = zeros_ = ones_ = {};
  pointer_types_ = {};
  indices_ = {};
  keeps_notes_ = false;
  notes_.clear();
  interface_.clear();
  built_ins_.clear();
  bound_variables_.clear();
  Capability(spv::Capability::Shader);
  entry_point_ = NewId();
  BeginFunction(entry_point_, Void());
}

void Module::End(spv::ExecutionModel model, std::vector<uint32_t>& words) {
  EndFunction();
  Emit(spirv::Section::kEntryPoints, Op::OpEntryPoint, model, entry_point_, "main", spirv::Words(interface_));
  Finish(version_, words);
}

Id Module::DeclareType(Shape type) {
  const Id scalar = type.scalar == Scalar::kFloat ? Float() : type.scalar == Scalar::kUint ? Uint() : Bool();
  return types_[Slot(type)] = type.width == 1 ? scalar : Vector(scalar, type.width);
}

Id Module::ScalarFromBits(Scalar scalar, uint32_t bits) {
  if (scalar == Scalar::kBool) return BoolConstant(bits != 0);
  return scalar == Scalar::kUint ? Index(bits) : Constant(Op::OpConstant, Float(), {bits});
}

Expr Module::DeclareLiteral(Shape type, double number) {
  const Id lane = ScalarFromBits(type.scalar, BitsOf(type.scalar, number));
  if (type.width == 1) return {this, lane, type};
  const std::array lanes{lane, lane, lane, lane};
  return {this, Constant(Op::OpConstantComposite, TypeId(type), std::span(lanes).first(type.width)), type};
}

Expr Module::Literals(Scalar scalar, std::initializer_list<double> lanes) {
  std::array<uint32_t, 4> bits{};
  size_t count = 0;
  for (const double lane : lanes) bits[count++] = BitsOf(scalar, lane);
  return FromBits(scalar, std::span(bits).first(count));
}

Expr Module::FromBits(Scalar scalar, std::span<const uint32_t> lanes) {
  const Shape type{scalar, static_cast<uint8_t>(lanes.size())};
  std::array<Id, 4> ids{};
  for (size_t i = 0; i < lanes.size(); ++i) ids[i] = ScalarFromBits(scalar, lanes[i]);
  if (type.width == 1) return {this, ids[0], type};
  return {this, Constant(Op::OpConstantComposite, TypeId(type), std::span(ids).first(type.width)), type};
}

Id Module::Declare(spv::StorageClass storage, Id type, Id initializer) {
  const Id variable = Variable(storage, type, initializer);
  if (storage == spv::StorageClass::Input || storage == spv::StorageClass::Output ||
      (version_ >= kVersionWithFullInterface && storage != spv::StorageClass::Function)) {
    interface_.push_back(variable);
  }
  return variable;
}

Id Module::BuiltIn(spv::BuiltIn built_in, spv::StorageClass storage, Id type, bool is_flat) {
  for (const DeclaredBuiltIn& known : built_ins_) {
    if (known.built_in == built_in && known.storage == storage) return known.variable;
  }
  const Id variable = Declare(storage, type);
  Decorate(variable, spv::Decoration::BuiltIn, built_in);
  if (is_flat) Decorate(variable, spv::Decoration::Flat);
  built_ins_.push_back({built_in, storage, variable});
  return variable;
}

bool Module::HasInput(spv::BuiltIn built_in) const {
  return std::ranges::any_of(built_ins_, [&](const DeclaredBuiltIn& known) {
    return known.built_in == built_in && known.storage == spv::StorageClass::Input;
  });
}

Id Module::Bind(spv::StorageClass storage, Id type, Binding binding) {
  const Id variable = Declare(storage, type);
  Decorate(variable, spv::Decoration::DescriptorSet, binding.set);
  Decorate(variable, spv::Decoration::Binding, binding.binding);
  bound_variables_.push_back({storage, binding});
  return variable;
}

Status Module::CheckBindings() const {
  for (const BoundVariable& buffer : bound_variables_) {
    if (buffer.storage == spv::StorageClass::UniformConstant) continue;
    const auto [set, binding] = buffer.binding;
    for (const BoundVariable& other : bound_variables_) {
      if (other.storage == buffer.storage || other.binding.set != set || other.binding.binding != binding)
        continue;
      return MakeError(ErrorCode::kMalformed, "the host puts both ", DescriptorKind(buffer.storage), " and ",
                       DescriptorKind(other.storage), " at set ", set, ", binding ", binding);
    }
  }
  return {};
}

Id Module::Local(Shape type) {
  const Id zero = Zero(type).id;
  return Variable(spv::StorageClass::Function, TypeId(type), zero);
}

Id Module::Chain(spv::StorageClass storage, Shape type, Id base, spirv::WordList indices) {
  PointerType& last = pointer_types_[Slot(type)];
  if (last.id == 0 || last.storage != storage) last = {storage, Pointer(storage, TypeId(type))};
  const Id pointer = NewId();
  Code(Op::OpAccessChain, last.id, pointer, base, spirv::Words(indices));
  return pointer;
}

Expr Module::LookUp(Shape type, spirv::Words entries, Expr index) {
  const Id table_type = Array(TypeId(type), static_cast<uint32_t>(entries.size()));
  const Id table =
      Declare(spv::StorageClass::Private, table_type, Constant(Op::OpConstantComposite, table_type, entries));
  return Load(type, Chain(spv::StorageClass::Private, type, table, {index.id}));
}

Module::Parameters Module::BeginHelper(Id& function, Id result_type, std::initializer_list<Expr> arguments) {
  std::array<Id, kMaxParameters> types{};
  size_t count = 0;
  for (const Expr& argument : arguments) types[count++] = TypeId(argument.type);
  function = NewId();
  ++function_count_;
  const Id first = BeginFunction(function, result_type, std::span(types).first(count));
  Label(NewId());
  Parameters parameters;
  for (uint32_t i = 0; i < count; ++i) parameters[i] = {this, first + i, arguments.begin()[i].type};
  return parameters;
}

}  // namespace spvs::xenos
