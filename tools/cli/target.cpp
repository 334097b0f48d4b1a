#include "cli/target.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "cli/validator_copies.h"
#include "cli/validator_cost.h"
#include "io/assembly.h"
#include "io/failure.h"
#include "io/spellings.h"
#include "io/spirv_tools.h"

namespace spvs::cli {
namespace {

constexpr uint32_t kVersionWord = 1;
constexpr uint32_t kVersionsToTry[] = {0x10300, 0x10400, 0x10500, 0x10600};
constexpr uint32_t kVersionWithWholeInterfaces = 0x10400;

std::string VersionName(uint32_t version) { return fmt::format("{}.{}", version >> 16, version >> 8 & 0xFF); }

// What marks an OpenCL kernel, an OpenGL shader or a library that is yet to be linked.
bool RulesOutVulkan(spirv::Instruction global) {
  if (global.op() == spv::Op::OpExecutionMode) {
    const auto mode = static_cast<spv::ExecutionMode>(global[2]);
    return mode == spv::ExecutionMode::OriginLowerLeft || mode == spv::ExecutionMode::PixelCenterInteger;
  }
  if (global.op() != spv::Op::OpCapability) return false;
  const auto capability = static_cast<spv::Capability>(global[1]);
  return capability == spv::Capability::Kernel || capability == spv::Capability::Linkage ||
         capability == spv::Capability::AtomicStorage;
}

spv_target_env DefaultEnv(const spirv::Module& module, uint32_t version) {
  const spv_target_env vulkan = tools::VulkanEnvFor(version);
  for (const spirv::Instruction global : module.globals()) {
    if (RulesOutVulkan(global))
      return tools::ParseTargetEnv("spv" + VersionName(tools::SpirvVersionOf(vulkan)));
  }
  return vulkan;
}

bool ListsMoreThanInputsAndOutputs(spirv::Instruction entry_point, const spirv::Module& module) {
  bool lists_more = false;
  module.ForEachIdOperand(entry_point, [&](uint32_t word) {
    const spv::Op op = module.OpOf(entry_point[word]);
    if (op != spv::Op::OpVariable && op != spv::Op::OpUntypedVariableKHR) return;
    const spv::StorageClass storage{module.At(module.DefinitionOf(entry_point[word]).offset)[3]};
    lists_more |= storage != spv::StorageClass::Input && storage != spv::StorageClass::Output;
  });
  return lists_more;
}

// What the module's capabilities, opcodes and interfaces call for, where the validator cannot tell us.
uint32_t VersionByGrammar(const spirv::Module& module) {
  std::set<std::string, std::less<>> extensions;
  for (const spirv::Instruction global : module.globals()) {
    if (global.op() == spv::Op::OpExtension) extensions.insert(global.StringAt(1));
  }
  uint32_t version = kVersionsToTry[0];
  const auto require = [&](const tools::Spelling* feature) {
    if (!feature || feature->version <= version) return;
    for (const auto name : std::views::split(std::string_view(feature->extensions), ' ')) {
      if (extensions.contains(std::string_view(name.begin(), name.end()))) return;
    }
    version = feature->version;
  };
  for (const spirv::Instruction instruction : module.Between(spirv::kHeaderWords, module.words().size())) {
    const spv::Op op = instruction.op();
    require(tools::FindSpelling(tools::kOpcodeKind, static_cast<uint32_t>(op)));
    if (op == spv::Op::OpCapability) require(tools::FindSpelling("Capability", instruction[1]));
    if (op == spv::Op::OpEntryPoint && ListsMoreThanInputsAndOutputs(instruction, module)) {
      version = std::max(version, kVersionWithWholeInterfaces);
    }
  }
  return version;
}

uint32_t OldestValidVersion(const std::vector<uint32_t>& words) {
  spirv::Module module;
  if (!module.Read(words)) return kVersionsToTry[0];
  if (SlowCallGraph(module)) return VersionByGrammar(module);
  std::vector<uint32_t> straight = WithoutControlFlow(module, ReachableLabels(module));
  for (const uint32_t version : kVersionsToTry) {
    straight[kVersionWord] = version;
    if (!ComplaintAbout(straight, DefaultEnv(module, version))) return version;
  }
  return VersionByGrammar(module);
}

}  // namespace

std::vector<uint32_t> AssembleForTarget(const std::string& assembly,
                                        std::optional<spv_target_env> requested) {
  std::vector<uint32_t> words = tools::Assemble(assembly, SPV_ENV_UNIVERSAL_1_6);
  uint32_t& version = words[kVersionWord];
  const std::optional<uint32_t> declared = tools::DeclaredVersion(assembly);
  if (requested || declared) {
    version =
        std::min(declared.value_or(UINT32_MAX), requested ? tools::SpirvVersionOf(*requested) : UINT32_MAX);
    return words;
  }
  version = OldestValidVersion(words);
  return words;
}

spv_target_env TargetEnvOf(const spirv::Module& module, std::optional<spv_target_env> requested) {
  const uint32_t version = module.version();
  if (requested) {
    if (version <= tools::SpirvVersionOf(*requested)) return *requested;
    throw tools::Failure("the module is SPIR-V {}, but --target-env asks for at most {}",
                         VersionName(version), spvTargetEnvDescription(*requested));
  }
  return DefaultEnv(module, version);
}

}  // namespace spvs::cli
