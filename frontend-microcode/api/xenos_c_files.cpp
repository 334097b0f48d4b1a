// The C functions for files and listings.
#include <optional>
#include <utility>

#include "api/c_context.h"

namespace xenos = spvs::xenos;

static_assert(xenos::MemberCount<xenos::StoredShader>() == 6, "a new member must also be converted here");
static_assert(SPVS_XENOS_FILE_LISTING == std::to_underlying(xenos::FileKind::kListing) &&
              SPVS_XENOS_ROLE_BYPRODUCT == std::to_underlying(xenos::FileRole::kByproduct));

namespace {

constexpr xenos::Fault kNoSuchStage = "the stage is neither SPVS_XENOS_VERTEX nor SPVS_XENOS_PIXEL";

xenos::FileHints FromC(const spvs_xenos_file_hints& from) {
  xenos::FileHints hints{from.name ? from.name : ""};
  if (from.has_stage) hints.stage = xenos::Stage{from.stage};
  if (from.has_byte_order) {
    hints.byte_order = from.is_little_endian ? xenos::ByteOrder::kLittle : xenos::ByteOrder::kBig;
  }
  return hints;
}

}  // namespace

spvs_xenos_file xenos::FileStorage::Keep(ShaderFile file) {
  file_ = std::move(file);
  storages_.resize(file_.shaders.size());
  shaders_.clear();
  for (StoredShader& stored : file_.shaders) {
    shaders_.push_back({storages_[shaders_.size()].Keep(std::move(stored.shader)), stored.hash,
                        stored.container_hash, stored.offset, stored.container_size});
  }
  const auto damage = [](const Error& error) {
    return spvs_xenos_damage{error.message.c_str(), std::to_underlying(error.code)};
  };
  return {.kind = std::to_underlying(file_.kind),
          .shaders = shaders_.data(),
          .shader_count = shaders_.size(),
          .damaged = ConvertList(file_.damaged, damaged_, damage),
          .damaged_count = file_.damaged.size(),
          .warnings = ConvertList(file_.warnings, warnings_, [](const auto& text) { return text.c_str(); }),
          .warning_count = file_.warnings.size()};
}

spvs_status spvs_xenos_read_file(spvs_xenos_context* context, const void* bytes, size_t size,
                                 const spvs_xenos_file_hints* hints, spvs_xenos_file* file) {
  if (!context) return SPVS_ERROR_INVALID_ARGUMENT;
  if (!file || (!bytes && size != 0)) return context->error.RefuseArgument(xenos::kNullPointer);
  if (hints && hints->has_stage && hints->stage > SPVS_XENOS_PIXEL)
    return context->error.RefuseArgument(kNoSuchStage);
  spvs::Result<xenos::ShaderFile> result = xenos::ReadShaderFile({static_cast<const uint8_t*>(bytes), size},
                                                                 hints ? FromC(*hints) : xenos::FileHints());
  if (!result) return context->error.Fail(result.error());
  *file = context->file.Keep(std::move(*result));
  return context->error.Succeed();
}

uint32_t spvs_xenos_role_of_file(const char* path) {
  return std::to_underlying(xenos::RoleOfFile(path ? path : ""));
}

spvs_status spvs_xenos_disassemble(spvs_xenos_context* context, const spvs_xenos_shader* shader,
                                   const char** listing) {
  if (!context) return SPVS_ERROR_INVALID_ARGUMENT;
  if (const xenos::Fault fault = listing ? xenos::FromC(shader, context->shader) : xenos::kNullPointer) {
    return context->error.RefuseArgument(fault);
  }
  if (shader->stage > SPVS_XENOS_PIXEL) return context->error.RefuseArgument(kNoSuchStage);
  spvs::Result<std::string> result = xenos::Disassemble(context->shader);
  if (!result) return context->error.Fail(result.error());
  context->listing = std::move(*result);
  *listing = context->listing.c_str();
  return context->error.Succeed();
}

spvs_status spvs_xenos_assemble(spvs_xenos_context* context, const char* listing, uint32_t stage,
                                spvs_xenos_shader* shader) {
  if (!context) return SPVS_ERROR_INVALID_ARGUMENT;
  if (!listing || !shader) return context->error.RefuseArgument(xenos::kNullPointer);
  if (stage > SPVS_XENOS_UNKNOWN_STAGE) return context->error.RefuseArgument(kNoSuchStage);
  spvs::Result<xenos::Shader> result = xenos::Assemble(
      listing,
      stage == SPVS_XENOS_UNKNOWN_STAGE ? std::nullopt : std::optional(static_cast<xenos::Stage>(stage)));
  if (!result) return context->error.Fail(result.error());
  *shader = context->assembled.Keep(std::move(*result));
  return context->error.Succeed();
}
