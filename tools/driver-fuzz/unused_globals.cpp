#include "driver-fuzz/unused_globals.h"

#include <algorithm>
#include <set>
#include <span>

#include "io/failure.h"
#include "spirv/module.h"

namespace spvs::tools::fuzz {
namespace {

using spirv::Id;
using spirv::Instruction;
using spirv::kHeaderWords;
using spv::Op;

// Whether it only says something about its first operand, and so goes when that does.
bool Annotates(Op op) {
  constexpr Op kOps[] = {Op::OpName,           Op::OpMemberName,     Op::OpDecorate,
                         Op::OpMemberDecorate, Op::OpDecorateString, Op::OpMemberDecorateString};
  return std::ranges::contains(kOps, op);
}

bool IsDebugText(Op op) {
  constexpr Op kOps[] = {Op::OpName, Op::OpMemberName,      Op::OpSource,          Op::OpSourceContinued,
                         Op::OpLine, Op::OpSourceExtension, Op::OpModuleProcessed, Op::OpNoLine};
  return std::ranges::contains(kOps, op);
}

uint32_t FirstInterfaceWord(Instruction entry_point) {
  return 4 + static_cast<uint32_t>(entry_point.StringAt(3).size() / 4);
}

std::set<Id> UsedIds(const spirv::Module& module) {
  std::set<Id> used;
  const auto mark = [&](Instruction it) {
    if (it.op() == Op::OpEntryPoint || Annotates(it.op())) return;
    if (!spirv::InfoOf(it.op()).known()) return used.insert(it.begin() + 1, it.end());
    if (spirv::InfoOf(it.op()).has_type()) used.insert(it[1]);
    module.ForEachIdOperand(it, [&](uint32_t index) { used.insert(it[index]); });
  };
  for (const Instruction it : module.globals()) mark(it);
  for (const spirv::Function& function : module.functions()) {
    for (const Instruction it : module.Between(function.begin, function.end)) mark(it);
  }
  return used;
}

// The offsets of the instructions that could go.
std::vector<uint32_t> FindUnused(const spirv::Module& module) {
  const std::set<Id> used = UsedIds(module);
  std::vector<uint32_t> offsets;
  for (const Instruction it : module.globals()) {
    if (IsDebugText(it.op()) || (it.result() != 0 && !used.contains(it.result())))
      offsets.push_back(module.OffsetOf(it));
  }
  return offsets;
}

size_t CountUnused(const Words& words) {
  spirv::Module module;
  Unwrap(module.Read(words));
  return FindUnused(module).size();
}

std::optional<Words> RemoveUnused(const Words& words, size_t begin, size_t end) {
  spirv::Module module;
  Unwrap(module.Read(words));
  const std::vector<uint32_t> unused = FindUnused(module);
  const std::set<uint32_t> offsets(unused.data() + begin, unused.data() + end);
  std::set<Id> gone;
  for (const uint32_t offset : offsets) gone.insert(module.At(offset).result());

  Words result(words.data(), words.data() + kHeaderWords);
  size_t globals_end = kHeaderWords;
  for (const Instruction it : module.globals()) {
    globals_end = module.OffsetOf(it) + it.size();
    if (offsets.contains(module.OffsetOf(it)) || (Annotates(it.op()) && gone.contains(it[1]))) continue;
    const size_t start = result.size();
    const uint32_t interface = it.op() == Op::OpEntryPoint ? FirstInterfaceWord(it) : it.size();
    for (uint32_t i = 0; i < it.size(); ++i) {
      if (i < interface || !gone.contains(it[i])) result.push_back(it[i]);
    }
    result[start] = spirv::FirstWord(it.op(), static_cast<uint32_t>(result.size() - start));
  }
  result.append_range(std::span(words).subspan(globals_end));
  return result;
}

}  // namespace

Reduction<Words> UnusedGlobalsReduction() { return {CountUnused, RemoveUnused}; }

}  // namespace spvs::tools::fuzz
