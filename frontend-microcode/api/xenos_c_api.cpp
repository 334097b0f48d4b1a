#include "spv_structurize/xenos_c_api.h"

#include <array>
#include <bit>
#include <initializer_list>
#include <utility>
#include <vector>

#include "api/c_context.h"
#include "api/statistics.h"
#include "spv_structurize/xenos_hosts.h"

namespace xenos = spvs::xenos;

namespace {

using xenos::Fault;
using xenos::kNullPointer;

Fault Needed(const void* pointer) { return pointer ? nullptr : kNullPointer; }
Fault OptionalKey(const spvs_xenos_key* from, xenos::Key& key) {
  return from ? xenos::FromC(from, key) : nullptr;
}

// Notes the first fault, if there is one.
bool Refuses(spvs_xenos_context& context, std::initializer_list<Fault> faults) {
  for (const Fault fault : faults) {
    if (fault == nullptr) continue;
    context.error.RefuseArgument(fault);
    return true;
  }
  return false;
}

spvs_status Reflect(spvs_xenos_context& context, const spvs_xenos_shader* shader,
                    xenos::Reflection& reflection) {
  if (Refuses(context, {context.host_fault, xenos::FromC(shader, context.shader)}))
    return SPVS_ERROR_INVALID_ARGUMENT;
  spvs::Result<xenos::Reflection> result = context.translator.Reflect(context.shader);
  if (!result) return context.error.Fail(result.error());
  reflection = std::move(*result);
  return context.error.Succeed();
}

xenos::DeclaredElement ElementFromC(const spvs_xenos_declared_element& c) {
  static_assert(xenos::MemberCount<xenos::DeclaredElement>() == 8);
  return {{xenos::Usage{c.usage}, c.usage_index},
          c.fetch_constant,
          c.format,
          c.stride,
          c.offset,
          c.is_signed != 0,
          c.is_integer != 0,
          std::to_array(c.swizzle)};
}

template <typename Edit>
void EditKey(spvs_xenos_key* key, const Edit& edit) {
  xenos::Key converted;
  if (xenos::FromC(key, converted)) return;  // The next call that takes the key will refuse it.
  edit(converted);
  *key = xenos::ToC(converted);
}

// A null pointer reads as a blank fetch constant.
xenos::TextureWords TextureWordsAt(const uint32_t* first) {
  xenos::TextureWords words{};
  if (first) std::copy_n(first, words.size(), words.begin());
  return words;
}

}  // namespace

spvs_xenos_context::spvs_xenos_context(const spvs_xenos_host& from)
    : c_host(from), host_fault(xenos::ConvertWithHooks(c_host, host)), translator(host) {}

spvs_xenos_host spvs_xenos_default_host() { return xenos::ToC(xenos::Host{}); }

spvs_xenos_host spvs_xenos_xenia_host(const spvs_xenos_xenia_device* device) {
  static_assert(xenos::MemberCount<xenos::XeniaDevice>() == 3);
  if (!device) return xenos::ToC(xenos::XeniaHost());
  return xenos::ToC(
      xenos::XeniaHost({device->max_storage_buffer_range, device->image_view_format_swizzle != 0,
                        device->full_draw_index_uint32 != 0}));
}

spvs_xenos_host spvs_xenos_recompiler_host(uint8_t uses_buffer_addresses) {
  using enum xenos::ConstantSource;
  return xenos::ToC(xenos::RecompilerHost(uses_buffer_addresses ? kBufferAddresses : kUniformBuffers));
}

spvs_xenos_key spvs_xenos_default_key() { return xenos::ToC(xenos::Key{}); }

uint64_t spvs_xenos_hash_key(const spvs_xenos_key* key) {
  xenos::Key converted;
  OptionalKey(key, converted);
  return xenos::Hash(converted);
}

void spvs_xenos_pack_interpolators(uint16_t mask, spvs_xenos_key* key) {
  EditKey(key, [&](xenos::Key& converted) { xenos::PackInterpolators(mask, converted); });
}

void spvs_xenos_set_texture(spvs_xenos_key* key, uint8_t index, const uint32_t fetch_constant[6]) {
  EditKey(key, [&](xenos::Key& converted) { converted.SetTexture(index, TextureWordsAt(fetch_constant)); });
}

void spvs_xenos_set_vertex_byte_order(spvs_xenos_key* key, uint8_t index, uint32_t order) {
  EditKey(key, [&](xenos::Key& converted) { converted.SetVertexByteOrder(index, order); });
}

spvs_xenos_prepared_texture spvs_xenos_prepare_texture(const uint32_t fetch_constant[6]) {
  static_assert(SPVS_XENOS_PREPARED_TEXTURES_OFFSET == xenos::kPreparedTexturesOffset);
  return std::bit_cast<spvs_xenos_prepared_texture>(xenos::PrepareTexture(TextureWordsAt(fetch_constant)));
}

spvs_xenos_context* spvs_xenos_context_create(uint32_t api_version, const spvs_xenos_host* host) {
  if (api_version != SPVS_C_API_VERSION) return nullptr;
  return new spvs_xenos_context(host ? *host : spvs_xenos_default_host());
}

void spvs_xenos_context_destroy(spvs_xenos_context* context) { delete context; }

const char* spvs_xenos_context_error(const spvs_xenos_context* context) {
  return context ? context->error.message() : kNullPointer;
}

spvs_status spvs_xenos_reflect(spvs_xenos_context* context, const spvs_xenos_shader* shader,
                               spvs_xenos_reflection* reflection) {
  if (!context || Refuses(*context, {Needed(reflection)})) return SPVS_ERROR_INVALID_ARGUMENT;
  xenos::Reflection found;
  const spvs_status status = Reflect(*context, shader, found);
  if (status == SPVS_OK) *reflection = context->reflection.Keep(std::move(found));
  return status;
}

spvs_status spvs_xenos_translate(spvs_xenos_context* context, const spvs_xenos_shader* shader,
                                 const spvs_xenos_key* key, spvs_words* output, spvs_statistics* statistics) {
  xenos::Key converted;
  if (!context || Refuses(*context, {context->host_fault, Needed(output), OptionalKey(key, converted),
                                     xenos::FromC(shader, context->shader)})) {
    return SPVS_ERROR_INVALID_ARGUMENT;
  }
  const spvs::Result<spvs::Statistics> result =
      context->translator.Translate(context->shader, converted, context->output);
  if (!result) return context->error.Fail(result.error());
  *output = xenos::ToC(context->output);
  if (statistics) *statistics = spvs::ToC(*result);
  return context->error.Succeed();
}

spvs_status spvs_xenos_translate_unstructured(spvs_xenos_context* context, const spvs_xenos_shader* shader,
                                              const spvs_xenos_key* key, spvs_words* output) {
  xenos::Key converted;
  if (!context || Refuses(*context, {context->host_fault, Needed(output), OptionalKey(key, converted),
                                     xenos::FromC(shader, context->shader)})) {
    return SPVS_ERROR_INVALID_ARGUMENT;
  }
  auto result = xenos::TranslateUnstructured(context->shader, converted, context->host);
  if (!result) return context->error.Fail(result.error());
  context->unstructured = std::move(*result);
  *output = xenos::ToC(context->unstructured);
  return context->error.Succeed();
}

spvs_status spvs_xenos_normalize_key(spvs_xenos_context* context, const spvs_xenos_shader* shader,
                                     spvs_xenos_key* key) {
  xenos::Key converted;
  if (!context || Refuses(*context, {xenos::FromC(key, converted)})) return SPVS_ERROR_INVALID_ARGUMENT;
  xenos::Reflection reflection;
  const spvs_status status = Reflect(*context, shader, reflection);
  if (status == SPVS_OK) *key = xenos::ToC(xenos::Normalize(converted, reflection));
  return status;
}

spvs_status spvs_xenos_link_interpolators(spvs_xenos_context* context, const spvs_xenos_shader* vertex,
                                          const spvs_xenos_shader* pixel, spvs_xenos_key* vertex_key,
                                          spvs_xenos_key* pixel_key) {
  xenos::Key first;
  xenos::Key second;
  if (!context || Refuses(*context, {xenos::FromC(vertex_key, first), xenos::FromC(pixel_key, second)})) {
    return SPVS_ERROR_INVALID_ARGUMENT;
  }
  xenos::Reflection outputs;
  xenos::Reflection inputs;
  if (const spvs_status status = Reflect(*context, vertex, outputs); status != SPVS_OK) return status;
  if (const spvs_status status = Reflect(*context, pixel, inputs); status != SPVS_OK) return status;
  xenos::LinkInterpolators(outputs, inputs, first, second);
  *vertex_key = xenos::ToC(first);
  *pixel_key = xenos::ToC(second);
  return SPVS_OK;
}

spvs_status spvs_xenos_apply_vertex_declaration(spvs_xenos_context* context,
                                                const spvs_xenos_declared_element* elements,
                                                size_t element_count, const spvs_xenos_shader* shader,
                                                spvs_xenos_shader* result) {
  std::vector<xenos::DeclaredElement> declaration;
  const Fault list_fault =
      xenos::ConvertList(elements, element_count, declaration, ElementFromC) ? nullptr : kNullPointer;
  if (!context || Refuses(*context, {list_fault, Needed(result), xenos::FromC(shader, context->shader)})) {
    return SPVS_ERROR_INVALID_ARGUMENT;
  }
  const spvs::Status status = xenos::ApplyVertexDeclaration(declaration, context->shader);
  if (!status) return context->error.Fail(status.error());
  *result = context->declared.Keep(context->shader);
  return context->error.Succeed();
}

spvs_status spvs_xenos_choose_tessellation(spvs_xenos_context* context,
                                           const spvs_xenos_tessellation_registers* registers,
                                           spvs_xenos_key* key) {
  xenos::Key converted;
  if (!context || Refuses(*context, {Needed(registers), xenos::FromC(key, converted)}))
    return SPVS_ERROR_INVALID_ARGUMENT;
  const spvs::Status status =
      xenos::ChooseTessellation(std::bit_cast<xenos::TessellationRegisters>(*registers), converted);
  if (!status) return context->error.Fail(status.error());
  *key = xenos::ToC(converted);
  return context->error.Succeed();
}

spvs_status spvs_xenos_make_tessellation_stages(spvs_xenos_context* context, const spvs_xenos_key* key,
                                                spvs_xenos_tessellation_stages* stages) {
  xenos::Key converted;
  if (!context || Refuses(*context, {context->host_fault, Needed(stages), xenos::FromC(key, converted)}))
    return SPVS_ERROR_INVALID_ARGUMENT;
  spvs::Result<xenos::TessellationStages> result = xenos::MakeTessellationStages(converted, context->host);
  if (!result) return context->error.Fail(result.error());
  const xenos::TessellationStages& kept = context->stages = std::move(*result);
  *stages = {xenos::ToC(kept.vertex), xenos::ToC(kept.control), kept.patch_control_points};
  return context->error.Succeed();
}
