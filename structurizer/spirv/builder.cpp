#include "spirv/builder.h"

#include <algorithm>
#include <utility>

namespace spvs::spirv {
namespace {

constexpr size_t kMinimumWords = 256;
constexpr size_t kMinimumInternedSlots = 512;
constexpr size_t kLabelWords = 2;

uint32_t Hash(spv::Op op, Id type, Words operands) {
  constexpr uint32_t kGoldenRatio = 0x9E3779B1;
  uint32_t hash = (static_cast<uint32_t>(op) ^ type << 8) * kGoldenRatio;
  for (const uint32_t word : operands) hash = (std::rotl(hash, 15) ^ word ^ word >> 16) * kGoldenRatio;
  return hash >> 8 | 1U << 31;
}

}  // namespace

void WordBuffer::Append(Words words) { std::copy(words.begin(), words.end(), Extend(words.size())); }

uint32_t* WordBuffer::Put(uint32_t* out, std::string_view text) {
  std::fill_n(out, Length(text), 0);
  for (size_t i = 0; i < text.size(); ++i) out[i / 4] |= uint32_t{static_cast<uint8_t>(text[i])} << i % 4 * 8;
  return out + Length(text);
}

void WordBuffer::Grow(size_t count) {
  capacity_ = std::max({kMinimumWords, 2 * capacity_, size_ + count});
  std::unique_ptr<uint32_t[]> grown(new uint32_t[capacity_]);
  std::copy_n(data_.get(), size_, grown.get());
  data_ = std::move(grown);
}

void Builder::Reset() {
  for (WordBuffer& words : sections_) words.Truncate(0);
  locals_.Truncate(0);
  body_.Truncate(0);
  open_functions_.clear();
  interned_.assign(kMinimumInternedSlots, {});
  interned_count_ = 0;
  bound_ = 1;
  glsl_ = bool_ = int_ = uint_ = float_ = 0;
}

void Builder::Finish(uint32_t version, std::vector<uint32_t>& module) {
  if (section(Section::kMemoryModel).size() == 0) {
    Emit(Section::kMemoryModel, spv::Op::OpMemoryModel, spv::AddressingModel::Logical,
         spv::MemoryModel::GLSL450);
  }
  module = {spv::MagicNumber, version, 0, bound_, 0};
  size_t size = module.size();
  for (const WordBuffer& part : sections_) size += part.size();
  module.reserve(size);
  for (const WordBuffer& part : sections_)
    module.insert(module.end(), part.words().begin(), part.words().end());
}

// Takes back the instruction at `offset`, the section's last, if an earlier one equals it.
void Builder::DropIfRepeated(Section target, size_t offset) {
  const Words words = section(target).words();
  for (size_t at = 0; at < offset; at += words[at] >> spv::WordCountShift) {
    if (std::ranges::equal(words.subspan(at, words[at] >> spv::WordCountShift), words.subspan(offset))) {
      section(target).Truncate(offset);
      return;
    }
  }
}

void Builder::Capability(spv::Capability capability) {
  const size_t offset = section(Section::kCapabilities).size();
  Emit(Section::kCapabilities, spv::Op::OpCapability, capability);
  DropIfRepeated(Section::kCapabilities, offset);
}

void Builder::Extension(std::string_view name) {
  const size_t offset = section(Section::kExtensions).size();
  Emit(Section::kExtensions, spv::Op::OpExtension, name);
  DropIfRepeated(Section::kExtensions, offset);
}

Id Builder::GlslImport() {
  if (glsl_ == 0) {
    glsl_ = NewId();
    Emit(Section::kImports, spv::Op::OpExtInstImport, glsl_, "GLSL.std.450");
  }
  return glsl_;
}

// A type has no type of its own, which `type` 0 stands for.
Id Builder::Intern(spv::Op op, Id type, Words operands) {
  WordBuffer& globals = section(Section::kGlobals);
  const size_t result_word = type == 0 ? 1 : 2;
  const auto head = static_cast<uint32_t>((result_word + 1 + operands.size()) << spv::WordCountShift) |
                    static_cast<uint32_t>(op);
  const uint32_t hash = Hash(op, type, operands);
  const size_t mask = interned_.size() - 1;
  size_t slot = hash & mask;
  for (; interned_[slot].hash != 0; slot = (slot + 1) & mask) {
    const uint32_t* known = &globals[interned_[slot].offset];
    if (interned_[slot].hash == hash && known[0] == head && (type == 0 || known[1] == type) &&
        std::mismatch(operands.begin(), operands.end(), known + result_word + 1).first == operands.end()) {
      return known[result_word];
    }
  }

  interned_[slot] = {hash, static_cast<uint32_t>(globals.size())};
  const Id result = NewId();
  if (type == 0) {
    globals.Emit(op, result, operands);
  } else {
    globals.Emit(op, type, result, operands);
  }
  if (2 * ++interned_count_ > interned_.size()) GrowInterned();
  return result;
}

void Builder::GrowInterned() {
  const std::vector<Interned> entries = interned_;
  interned_.assign(4 * entries.size(), {});
  const size_t mask = interned_.size() - 1;
  for (const Interned& entry : entries) {
    if (entry.hash == 0) continue;
    size_t slot = entry.hash & mask;
    while (interned_[slot].hash != 0) slot = (slot + 1) & mask;
    interned_[slot] = entry;
  }
}

Id Builder::DistinctType(spv::Op op, Words operands) {
  const Id type = NewId();
  Emit(Section::kGlobals, op, type, operands);
  return type;
}

Id Builder::Variable(spv::StorageClass storage, Id type, Id initializer) {
  const Id pointer = Pointer(storage, type);
  const Id variable = NewId();
  WordBuffer& target = storage == spv::StorageClass::Function ? locals_ : section(Section::kGlobals);
  target.Emit(spv::Op::OpVariable, pointer, variable, storage, Words(&initializer, initializer == 0 ? 0 : 1));
  return variable;
}

Id Builder::BeginFunction(Id function, Id return_type, Words parameter_types,
                          spv::FunctionControlMask control) {
  // The type's operands are gathered where the signature will go.
  const size_t signature = body_.size();
  *body_.Extend(1) = return_type;
  body_.Append(parameter_types);
  const Id type = Type(spv::Op::OpTypeFunction, body_.words().subspan(signature));
  body_.Truncate(signature);

  Code(spv::Op::OpFunction, return_type, function, control, type);
  const Id first_parameter = bound_;
  for (const Id parameter_type : parameter_types) Code(spv::Op::OpFunctionParameter, parameter_type, NewId());
  open_functions_.push_back({signature, body_.size(), locals_.size()});
  return first_parameter;
}

void Builder::EndFunction() {
  const OpenFunction open = open_functions_.back();
  open_functions_.pop_back();
  const size_t after_first_label = open.blocks + kLabelWords;
  WordBuffer& functions = section(Section::kFunctions);
  functions.Append(body_.words().first(after_first_label).subspan(open.signature));
  functions.Append(locals_.words().subspan(open.locals));
  functions.Append(body_.words().subspan(after_first_label));
  functions.Emit(spv::Op::OpFunctionEnd);
  locals_.Truncate(open.locals);
  body_.Truncate(open.signature);
}

Id Builder::Glsl(spv::GlslStd450 instruction, Id type, WordList operands) {
  const Id set = GlslImport();
  const Id result = NewId();
  body_.Emit(spv::Op::OpExtInst, type, result, set, instruction, Words(operands));
  return result;
}

}  // namespace spvs::spirv
