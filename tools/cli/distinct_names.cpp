#include "cli/distinct_names.h"

#include <algorithm>
#include <cctype>
#include <optional>
#include <string>
#include <unordered_set>

#include "spirv/module.h"

namespace spvs::cli {
namespace {

using spirv::Id;
using spirv::Instruction;
using spv::Op;

constexpr size_t kLongestName = 200;

bool ComesBeforeNames(Op op) {
  constexpr Op kEarly[] = {Op::OpCapability,      Op::OpExtension,  Op::OpExtInstImport,
                           Op::OpMemoryModel,     Op::OpEntryPoint, Op::OpExecutionMode,
                           Op::OpExecutionModeId, Op::OpString,     Op::OpSourceExtension,
                           Op::OpSourceContinued, Op::OpSource};
  return std::ranges::find(kEarly, op) != std::end(kEarly);
}

// What SPIRV-Tools would name an id after.
struct NameSource {
  Id id;
  std::string key;   // Equal keys give equal names.
  std::string stem;  // What to keep of the name if it clashes.
};

std::optional<NameSource> NameSourceIn(Instruction instruction) {
  const Op op = instruction.op();
  if (op == Op::OpName) {
    std::string name = instruction.StringAt(2).substr(0, kLongestName);
    std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    return NameSource{instruction[1], name, name + '_'};
  }
  // Built-ins, types and constants are named after their operands.
  const bool is_built_in =
      op == Op::OpDecorate && spv::Decoration{instruction[2]} == spv::Decoration::BuiltIn;
  if (!is_built_in && (instruction.result() == 0 || op == Op::OpVariable)) return std::nullopt;
  NameSource source{.id = is_built_in ? instruction[1] : instruction.result()};
  const uint32_t id_word = is_built_in ? 1 : spirv::InfoOf(op).first_operand() - 1;
  for (uint32_t word = 0; word < instruction.size(); ++word) {
    if (word != id_word) source.key += ' ' + std::to_string(instruction[word]);
  }
  return source;
}

void AppendName(Id id, const std::string& name, std::vector<uint32_t>& words) {
  const size_t first = words.size() + 2, count = name.size() / 4 + 1;
  words.insert(words.end(), {spirv::FirstWord(Op::OpName, 2 + count), id});
  words.resize(first + count);
  for (size_t byte = 0; byte < name.size(); ++byte) {
    words[first + byte / 4] |= uint32_t{static_cast<uint8_t>(name[byte])} << byte % 4 * 8;
  }
}

}  // namespace

std::vector<uint32_t> WithDistinctNames(std::span<const uint32_t> words) {
  const uint32_t* const end = words.data() + words.size();
  const uint32_t* names = words.data() + spirv::kHeaderWords;
  while (names != end && ComesBeforeNames(Instruction(names).op())) names += Instruction(names).size();

  std::vector<uint32_t> copy(words.data(), names);
  std::unordered_set<Id> named;
  std::unordered_set<std::string> keys;
  for (const Instruction instruction : spirv::InstructionRange(names, end)) {
    if (instruction.op() == Op::OpFunction) break;
    const std::optional<NameSource> source = NameSourceIn(instruction);
    if (source && named.insert(source->id).second && !keys.insert(source->key).second) {
      AppendName(source->id, source->stem + std::to_string(source->id), copy);
    }
  }
  copy.insert(copy.end(), names, end);
  return copy;
}

}  // namespace spvs::cli
