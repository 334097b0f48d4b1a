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

struct spvs_xenos_emitter {
  xenos::Emitter& emitter;
};

namespace {

using xenos::Fault;
using xenos::kNullPointer;

void RunHook(void* user, xenos::Emitter& emitter, bool is_pixel_shader, xenos::HookValues& values) {
  const auto& hook = *static_cast<const spvs_xenos_hook*>(user);
  spvs_xenos_emitter handle{emitter};
  hook.run(hook.user, &handle, is_pixel_shader ? SPVS_XENOS_PIXEL : SPVS_XENOS_VERTEX, values.data());
}

void RunFetchHook(void* user, xenos::Emitter& emitter, bool is_pixel_shader, xenos::Fetch& fetch) {
  const auto& hook = *static_cast<const spvs_xenos_fetch_hook*>(user);
  spvs_xenos_emitter handle{emitter};
  auto c_fetch = std::bit_cast<spvs_xenos_fetch>(fetch);
  hook.run(hook.user, &handle, is_pixel_shader ? SPVS_XENOS_PIXEL : SPVS_XENOS_VERTEX, &c_fetch);
  fetch.value = c_fetch.value;
}

// Afterwards `host` points into `from`.
Fault ConvertWithHooks(spvs_xenos_host& from, xenos::Host& host) {
  if (from.prologue.run) host.prologue = {RunHook, &from.prologue};
  if (from.epilogue.run) host.epilogue = {RunHook, &from.epilogue};
  if (from.before_texture.run) host.before_texture = {RunFetchHook, &from.before_texture};
  if (from.after_texture.run) host.after_texture = {RunFetchHook, &from.after_texture};
  if (from.after_attribute.run) host.after_attribute = {RunFetchHook, &from.after_attribute};
  return xenos::FromC(from, host);
}

spvs::View<uint32_t> ViewOf(spvs_words words) { return {words.data, words.count}; }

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

}  // namespace

spvs_xenos_context::spvs_xenos_context(const spvs_xenos_host& from)
    : c_host(from), host_fault(ConvertWithHooks(c_host, host)), translator(host) {}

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
  xenos::Key converted;
  if (xenos::FromC(key, converted)) return;  // The next call that takes the key will refuse it.
  xenos::PackInterpolators(mask, converted);
  *key = xenos::ToC(converted);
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

uint32_t spvs_xenos_emit_new_id(spvs_xenos_emitter* emitter) { return emitter->emitter.NewId(); }
uint32_t spvs_xenos_emit_entry_point(spvs_xenos_emitter* emitter) { return emitter->emitter.EntryPoint(); }
uint32_t spvs_xenos_emit_glsl_import(spvs_xenos_emitter* emitter) { return emitter->emitter.GlslImport(); }

uint32_t spvs_xenos_emit_type(spvs_xenos_emitter* emitter, uint32_t opcode, spvs_words operands) {
  return emitter->emitter.Type(opcode, ViewOf(operands));
}

uint32_t spvs_xenos_emit_constant(spvs_xenos_emitter* emitter, uint32_t opcode, uint32_t type,
                                  spvs_words operands) {
  return emitter->emitter.Constant(opcode, type, ViewOf(operands));
}

uint32_t spvs_xenos_emit_variable(spvs_xenos_emitter* emitter, uint32_t storage_class, uint32_t type) {
  return emitter->emitter.Variable(storage_class, type);
}

uint32_t spvs_xenos_emit_built_in(spvs_xenos_emitter* emitter, uint32_t built_in, uint32_t storage_class,
                                  uint32_t type) {
  return emitter->emitter.BuiltIn(built_in, storage_class, type);
}

uint32_t spvs_xenos_emit_value(spvs_xenos_emitter* emitter, uint32_t opcode, uint32_t type,
                               spvs_words operands) {
  return emitter->emitter.Value(opcode, type, ViewOf(operands));
}

void spvs_xenos_emit_instruction(spvs_xenos_emitter* emitter, uint32_t opcode, spvs_words operands) {
  emitter->emitter.Instruction(opcode, ViewOf(operands));
}
