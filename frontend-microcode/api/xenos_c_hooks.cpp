// Hooks that are written in C, and their view of the Emitter.
#include <bit>
#include <optional>

#include "api/c_context.h"

namespace xenos = spvs::xenos;

struct spvs_xenos_emitter {
  xenos::Emitter& emitter;
  xenos::ReflectionStorage storage;
  std::optional<spvs_xenos_reflection> reflection;
};

namespace {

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

spvs::View<uint32_t> ViewOf(spvs_words words) { return {words.data, words.count}; }

}  // namespace

xenos::Fault xenos::ConvertWithHooks(spvs_xenos_host& from, xenos::Host& host) {
  if (from.prologue.run) host.prologue = {RunHook, &from.prologue};
  if (from.epilogue.run) host.epilogue = {RunHook, &from.epilogue};
  if (from.before_texture.run) host.before_texture = {RunFetchHook, &from.before_texture};
  if (from.after_texture.run) host.after_texture = {RunFetchHook, &from.after_texture};
  if (from.after_attribute.run) host.after_attribute = {RunFetchHook, &from.after_attribute};
  return xenos::FromC(from, host);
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

spvs_xenos_key spvs_xenos_emit_key(spvs_xenos_emitter* emitter) { return xenos::ToC(emitter->emitter.key()); }

spvs_xenos_reflection spvs_xenos_emit_reflection(spvs_xenos_emitter* emitter) {
  if (!emitter->reflection) emitter->reflection = emitter->storage.Keep(emitter->emitter.reflection());
  return *emitter->reflection;
}

uint32_t spvs_xenos_emit_guest_word(spvs_xenos_emitter* emitter, uint32_t byte_address) {
  return emitter->emitter.GuestWord(byte_address);
}

uint32_t spvs_xenos_emit_swap_bytes(spvs_xenos_emitter* emitter, uint32_t word, uint32_t order) {
  return emitter->emitter.SwapBytes(word, order);
}

uint32_t spvs_xenos_emit_encode_gamma(spvs_xenos_emitter* emitter, uint32_t color) {
  return emitter->emitter.EncodeGamma(color);
}

uint32_t spvs_xenos_emit_decode_gamma(spvs_xenos_emitter* emitter, uint32_t color) {
  return emitter->emitter.DecodeGamma(color);
}

void spvs_xenos_emit_restrict_exports(spvs_xenos_emitter* emitter, uint32_t condition) {
  emitter->emitter.RestrictExports(condition);
}

uint32_t spvs_xenos_emit_written_colors(spvs_xenos_emitter* emitter) {
  return emitter->emitter.WrittenColors();
}

uint32_t spvs_xenos_emit_killed(spvs_xenos_emitter* emitter) { return emitter->emitter.Killed(); }

void spvs_xenos_emit_set_killed(spvs_xenos_emitter* emitter, uint32_t condition) {
  emitter->emitter.SetKilled(condition);
}
