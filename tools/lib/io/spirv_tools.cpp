#include "io/spirv_tools.h"

#include <map>
#include <memory>

#include "io/failure.h"

namespace spvs::tools {

spv_target_env ParseTargetEnv(const std::string& name) {
  // Vulkan 1.4 takes the same SPIR-V as 1.3, and older SPIRV-Tools lack its name.
  spv_target_env env = SPV_ENV_VULKAN_1_3;
  spv_target_env parsed{};
  // SPIRV-Tools matches a prefix, and would read vulkan1.10 as vulkan1.1.
  const bool is_whole_name =
      !name.empty() && spvParseTargetEnv(name.c_str(), &env) &&
      !(spvParseTargetEnv(name.substr(0, name.size() - 1).c_str(), &parsed) && parsed == env);
  if (is_whole_name) return env;
  if (name == "vulkan1.4") return SPV_ENV_VULKAN_1_3;
  throw Failure("unknown target environment '{}'; try vulkan1.0 to vulkan1.4, or spv1.0 to spv1.6", name);
}

spv_target_env VulkanEnvFor(uint32_t spirv_version) {
  if (spirv_version <= 0x10000) return SPV_ENV_VULKAN_1_0;
  if (spirv_version <= 0x10300) return SPV_ENV_VULKAN_1_1;
  if (spirv_version <= 0x10400) return SPV_ENV_VULKAN_1_1_SPIRV_1_4;
  if (spirv_version <= 0x10500) return SPV_ENV_VULKAN_1_2;
  return SPV_ENV_VULKAN_1_3;
}

// SPIRV-Tools keeps this table to itself, but stamps the answer on whatever it assembles.
uint32_t SpirvVersionOf(spv_target_env env) { return Unwrap(AssembleBySpirvTools("", env))[1]; }

Result<std::vector<uint32_t>> AssembleBySpirvTools(std::string_view assembly, spv_target_env env) {
  // The assembler looks for a NUL as well as at the length.
  const std::string text(assembly);
  spv_binary binary = nullptr;
  Diagnostic diagnostic;
  if (spvTextToBinaryWithOptions(ContextFor(env), text.c_str(), text.size(),
                                 SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS, &binary,
                                 diagnostic.Receiver()) != SPV_SUCCESS) {
    const spv_position_t position = diagnostic.Position();
    return Error{ErrorCode::kMalformed, fmt::format("line {}, column {}: {}", position.line + 1,
                                                    position.column + 1, diagnostic.Message())};
  }
  const std::unique_ptr<spv_binary_t, decltype(&spvBinaryDestroy)> owner(binary, spvBinaryDestroy);
  return std::vector<uint32_t>(binary->code, binary->code + binary->wordCount);
}

std::optional<Complaint> FirstComplaint(View<uint32_t> words, spv_target_env env, Layouts layouts) {
  const std::unique_ptr<spv_validator_options_t, decltype(&spvValidatorOptionsDestroy)> options(
      spvValidatorOptionsCreate(), spvValidatorOptionsDestroy);
  const bool permissive = layouts == Layouts::kPermissive;
  spvValidatorOptionsSetSkipBlockLayout(options.get(), permissive);
  spvValidatorOptionsSetAllowLocalSizeId(options.get(), permissive);
  spv_const_binary_t binary{words.data(), words.size()};
  const auto validate = [&](bool names_ids, Diagnostic& diagnostic) {
    spvValidatorOptionsSetFriendlyNames(options.get(), names_ids);
    return spvValidateWithOptions(ContextFor(env), options.get(), &binary, diagnostic.Receiver());
  };
  // Naming the ids takes a pass over the module, which only a complaint needs.
  Diagnostic with_numbers, with_names;
  if (validate(false, with_numbers) == SPV_SUCCESS) return std::nullopt;
  const spv_result_t code = validate(true, with_names);
  return Complaint{with_names.Message(), code == SPV_ERROR_INVALID_CFG};
}

std::optional<std::string> Validate(View<uint32_t> words, spv_target_env env, Layouts layouts) {
  return FirstComplaint(words, env, layouts).transform([](Complaint&& complaint) {
    return std::move(complaint.text);
  });
}

std::optional<std::string> Validate(View<uint32_t> words) {
  return Validate(words, VulkanEnvFor(words.size() > 1 ? words[1] : 0));
}

spv_const_context ContextFor(spv_target_env env) {
  using Context = std::unique_ptr<spv_context_t, decltype(&spvContextDestroy)>;
  thread_local std::map<spv_target_env, Context> contexts;
  Context& context = contexts.try_emplace(env, nullptr, spvContextDestroy).first->second;
  if (!context) context.reset(spvContextCreate(env));
  return context.get();
}

std::string Diagnostic::Message() const {
  std::string message = diagnostic_ ? diagnostic_->error : "SPIRV-Tools gave no reason";
  message.erase(message.find_last_not_of(" \n") + 1);
  return message;
}

}  // namespace spvs::tools
