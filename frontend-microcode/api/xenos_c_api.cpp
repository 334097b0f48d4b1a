#include "spv_structurize/xenos_c_api.h"

#include <utility>
#include <vector>

#include "api/convert.h"
#include "api/last_error.h"
#include "api/statistics.h"

namespace xenos = spvs::xenos;

struct spvs_xenos_emitter {
  xenos::Emitter& emitter;
};

namespace {

constexpr const char* kNullPointer = "a pointer that is needed is NULL";

void RunHook(void* user, xenos::Emitter& emitter, bool is_pixel_shader, xenos::HookValues& values) {
  const auto& hook = *static_cast<const spvs_xenos_hook*>(user);
  spvs_xenos_emitter handle{emitter};
  hook.run(hook.user, &handle, is_pixel_shader ? SPVS_XENOS_PIXEL : SPVS_XENOS_VERTEX, values.data());
}

// The result points into `from`.
xenos::Host HostWithHooks(spvs_xenos_host& from) {
  xenos::Host host = xenos::FromC(from);
  if (from.prologue.run) host.prologue = {RunHook, &from.prologue};
  if (from.epilogue.run) host.epilogue = {RunHook, &from.epilogue};
  return host;
}

}  // namespace

struct spvs_xenos_context {
  spvs_xenos_host host;
  xenos::Translator translator{HostWithHooks(host)};
  spvs::LastError error;
  xenos::Shader shader;
  xenos::ReflectionStorage reflection;
  std::vector<uint32_t> output;
};

namespace {

spvs::View<uint32_t> ViewOf(spvs_words words) { return {words.data, words.count}; }

spvs_status Reflect(spvs_xenos_context& context, const spvs_xenos_shader* shader,
                    xenos::Reflection& reflection) {
  if (!shader || !xenos::FromC(*shader, context.shader)) return context.error.RefuseArgument(kNullPointer);
  spvs::Result<xenos::Reflection> result = context.translator.Reflect(context.shader);
  if (!result) return context.error.Fail(result.error());
  reflection = std::move(*result);
  return context.error.Succeed();
}

}  // namespace

spvs_xenos_host spvs_xenos_default_host() { return xenos::ToC(xenos::Host{}); }
spvs_xenos_key spvs_xenos_default_key() { return xenos::ToC(xenos::Key{}); }
uint64_t spvs_xenos_hash_key(const spvs_xenos_key* key) {
  return xenos::Hash(key ? xenos::FromC(*key) : xenos::Key{});
}

spvs_xenos_context* spvs_xenos_context_create(uint32_t api_version, const spvs_xenos_host* host) {
  if (api_version != SPVS_C_API_VERSION) return nullptr;
  return new spvs_xenos_context{host ? *host : spvs_xenos_default_host()};
}

void spvs_xenos_context_destroy(spvs_xenos_context* context) { delete context; }

const char* spvs_xenos_context_error(const spvs_xenos_context* context) {
  return context ? context->error.message() : kNullPointer;
}

spvs_status spvs_xenos_reflect(spvs_xenos_context* context, const spvs_xenos_shader* shader,
                               spvs_xenos_reflection* reflection) {
  if (!context) return SPVS_ERROR_INVALID_ARGUMENT;
  if (!reflection) return context->error.RefuseArgument(kNullPointer);
  xenos::Reflection found;
  const spvs_status status = Reflect(*context, shader, found);
  if (status == SPVS_OK) *reflection = context->reflection.Keep(std::move(found));
  return status;
}

spvs_status spvs_xenos_translate(spvs_xenos_context* context, const spvs_xenos_shader* shader,
                                 const spvs_xenos_key* key, spvs_words* output, spvs_statistics* statistics) {
  if (!context) return SPVS_ERROR_INVALID_ARGUMENT;
  if (!shader || !output || !xenos::FromC(*shader, context->shader))
    return context->error.RefuseArgument(kNullPointer);
  const spvs::Result<spvs::Statistics> result = context->translator.Translate(
      context->shader, key ? xenos::FromC(*key) : xenos::Key{}, context->output);
  if (!result) return context->error.Fail(result.error());
  *output = {context->output.data(), context->output.size()};
  if (statistics) *statistics = spvs::ToC(*result);
  return context->error.Succeed();
}

spvs_status spvs_xenos_normalize_key(spvs_xenos_context* context, const spvs_xenos_shader* shader,
                                     spvs_xenos_key* key) {
  if (!context) return SPVS_ERROR_INVALID_ARGUMENT;
  if (!key) return context->error.RefuseArgument(kNullPointer);
  xenos::Reflection reflection;
  const spvs_status status = Reflect(*context, shader, reflection);
  if (status == SPVS_OK) *key = xenos::ToC(xenos::Normalize(xenos::FromC(*key), reflection));
  return status;
}

spvs_status spvs_xenos_link_interpolators(spvs_xenos_context* context, const spvs_xenos_shader* vertex,
                                          const spvs_xenos_shader* pixel, spvs_xenos_key* vertex_key,
                                          spvs_xenos_key* pixel_key) {
  if (!context) return SPVS_ERROR_INVALID_ARGUMENT;
  if (!vertex_key || !pixel_key) return context->error.RefuseArgument(kNullPointer);
  xenos::Reflection outputs;
  xenos::Reflection inputs;
  if (const spvs_status status = Reflect(*context, vertex, outputs); status != SPVS_OK) return status;
  if (const spvs_status status = Reflect(*context, pixel, inputs); status != SPVS_OK) return status;
  xenos::Key first = xenos::FromC(*vertex_key);
  xenos::Key second = xenos::FromC(*pixel_key);
  xenos::LinkInterpolators(outputs, inputs, first, second);
  *vertex_key = xenos::ToC(first);
  *pixel_key = xenos::ToC(second);
  return SPVS_OK;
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
