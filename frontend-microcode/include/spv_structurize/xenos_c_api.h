/* The Xenos translator for C99. It follows the conventions of c_api.h. Structs, members and numbers are those
 * of xenos.h and xenos_host.h, which say what they mean; a flag is 0 or 1. */
#pragma once

#include "spv_structurize/c_api.h"

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(readability-identifier-naming) */

/* ---- Shader: all zeros but for the stage and the microcode describes bare microcode ---- */

enum { SPVS_XENOS_VERTEX = 0, SPVS_XENOS_PIXEL = 1 };

typedef struct spvs_xenos_semantic {
  uint8_t is_known;
  uint8_t usage; /* Direct3D 9's D3DDECLUSAGE. */
  uint8_t index;
} spvs_xenos_semantic;

typedef struct spvs_xenos_float_literal {
  uint32_t index;
  uint32_t bits[4];
} spvs_xenos_float_literal;

/* A bool or a loop constant. */
typedef struct spvs_xenos_literal {
  uint32_t index;
  uint32_t value;
} spvs_xenos_literal;

typedef struct spvs_xenos_interpolator {
  uint8_t index;
  uint8_t usage;
  uint8_t usage_index;
  uint8_t centroid;
} spvs_xenos_interpolator;

typedef struct spvs_xenos_vertex_element {
  uint32_t slot;
  uint8_t usage;
  uint8_t usage_index;
} spvs_xenos_vertex_element;

typedef struct spvs_xenos_shader {
  uint32_t stage;
  spvs_words microcode;
  const spvs_xenos_float_literal* float_literals;
  size_t float_literal_count;
  const spvs_xenos_literal* bool_literals;
  size_t bool_literal_count;
  const spvs_xenos_literal* loop_literals;
  size_t loop_literal_count;
  const spvs_xenos_interpolator* interpolators; /* NULL if there is no table. */
  size_t interpolator_count;
  const spvs_xenos_vertex_element* vertex_elements;
  size_t vertex_element_count;
  uint8_t register_count;
  uint8_t has_parameter_register;
  uint8_t parameter_register;
} spvs_xenos_shader;

/* ---- Host ---- */

enum {
  SPVS_XENOS_VERTEX_FLOATS = 0,
  SPVS_XENOS_PIXEL_FLOATS = 1,
  SPVS_XENOS_BOOLS_AND_LOOPS = 2,
  SPVS_XENOS_FETCH_CONSTANTS = 3,
  SPVS_XENOS_DRAW_CONSTANTS = 4,
  SPVS_XENOS_VERTEX_DESCRIPTORS = 5,
  SPVS_XENOS_PIXEL_DESCRIPTORS = 6,
  SPVS_XENOS_CONSTANT_BUFFER_COUNT = 7
};

typedef struct spvs_xenos_binding {
  uint32_t set;
  uint32_t binding;
} spvs_xenos_binding;

typedef struct spvs_xenos_emitter spvs_xenos_emitter;

typedef struct spvs_xenos_hook {
  /* NULL for none. `values` has 64 ids. */
  void (*run)(void* user, spvs_xenos_emitter* emitter, uint32_t stage, uint32_t* values);
  void* user;
} spvs_xenos_hook;

SPVS_API uint32_t spvs_xenos_emit_new_id(spvs_xenos_emitter* emitter);
SPVS_API uint32_t spvs_xenos_emit_entry_point(spvs_xenos_emitter* emitter);
SPVS_API uint32_t spvs_xenos_emit_glsl_import(spvs_xenos_emitter* emitter);
SPVS_API uint32_t spvs_xenos_emit_type(spvs_xenos_emitter* emitter, uint32_t opcode, spvs_words operands);
SPVS_API uint32_t spvs_xenos_emit_constant(spvs_xenos_emitter* emitter, uint32_t opcode, uint32_t type,
                                           spvs_words operands);
SPVS_API uint32_t spvs_xenos_emit_variable(spvs_xenos_emitter* emitter, uint32_t storage_class,
                                           uint32_t type);
SPVS_API uint32_t spvs_xenos_emit_built_in(spvs_xenos_emitter* emitter, uint32_t built_in,
                                           uint32_t storage_class, uint32_t type);
SPVS_API uint32_t spvs_xenos_emit_value(spvs_xenos_emitter* emitter, uint32_t opcode, uint32_t type,
                                        spvs_words operands);
SPVS_API void spvs_xenos_emit_instruction(spvs_xenos_emitter* emitter, uint32_t opcode, spvs_words operands);

typedef struct spvs_xenos_host {
  uint32_t spirv_version;
  uint8_t uses_buffer_addresses;
  uint8_t uses_vertex_attributes;
  uint8_t uses_bindless_textures;
  spvs_xenos_binding constant_buffers[SPVS_XENOS_CONSTANT_BUFFER_COUNT];
  uint32_t push_constant_offset;
  spvs_xenos_binding guest_memory;
  spvs_xenos_binding vertex_textures;
  spvs_xenos_binding pixel_textures;
  spvs_xenos_binding image_arrays[4];
  spvs_xenos_binding sampler_array;
  spvs_xenos_hook prologue;
  spvs_xenos_hook epilogue;
} spvs_xenos_host;

SPVS_API spvs_xenos_host spvs_xenos_default_host(void);

/* ---- Key: it has no padding, so memcmp compares two ---- */

enum { SPVS_XENOS_TRIANGLES = 0, SPVS_XENOS_POINTS = 1, SPVS_XENOS_LINES = 2 };
enum { SPVS_XENOS_FROM_SHADER = 0xFF };

typedef struct spvs_xenos_key {
  uint32_t known_bools[8];
  uint32_t bools[8];
  uint32_t known_loops;
  uint32_t loops[32];
  uint32_t signed_textures;
  uint16_t interpolator_mask;
  uint16_t centroid_mask;
  uint8_t interpolator_locations[16];
  uint8_t parameter_register;
  uint8_t register_count;
  uint8_t primitive;
  uint8_t position_xy_divided;
  uint8_t position_z_divided;
  uint8_t position_w_reciprocal;
  uint8_t alpha_test; /* A VkCompareOp. */
  int8_t color_exponents[4];
  uint8_t gamma_mask;
  uint8_t legacy_arithmetic;
  uint8_t demote;
  uint8_t signed_zero_inf_nan_preserve;
  uint8_t denorm_flush_to_zero;
  uint8_t rounding_mode_rte;
  uint8_t vertex_stores;
  uint8_t rounding_mode_rtz;
  uint8_t quad_derivatives;
  uint8_t allow_contraction;
  uint8_t round_toward_zero;
  uint8_t domain;
  uint8_t tessellation_mode;
  uint8_t expansion;
  uint8_t vertex_kill;
  uint8_t clip_planes;
  uint8_t clip_planes_cull;
  uint8_t samples;
  uint8_t alpha_to_mask;
  uint8_t alpha_test_tolerance;
  uint8_t early_tests;
  uint8_t sample_shading;
  uint8_t exact_interpolation;
  uint8_t depth;
  uint8_t reserved[1];
  uint32_t plain_textures;
  uint32_t user[4];
} spvs_xenos_key;

SPVS_API spvs_xenos_key spvs_xenos_default_key(void);
SPVS_API uint64_t spvs_xenos_hash_key(const spvs_xenos_key* key);

/* ---- Reflection ---- */

typedef struct spvs_xenos_vertex_fetch_info {
  uint32_t slot;
  uint32_t fetch_constant;
  uint32_t format;
  uint32_t stride;
  int32_t offset;
  uint32_t location;
  uint8_t is_signed;
  uint8_t is_integer;
  spvs_xenos_semantic semantic;
} spvs_xenos_vertex_fetch_info;

enum {
  SPVS_XENOS_VIEW_2D = 0,
  SPVS_XENOS_VIEW_2D_ARRAY = 1,
  SPVS_XENOS_VIEW_3D = 2,
  SPVS_XENOS_VIEW_CUBE = 3
};

typedef struct spvs_xenos_texture_info {
  uint8_t fetch_constant;
  uint8_t view;
  uint8_t is_signed;
} spvs_xenos_texture_info;

enum {
  SPVS_XENOS_FILTER_POINT = 0,
  SPVS_XENOS_FILTER_LINEAR = 1,
  SPVS_XENOS_FILTER_BASE_LEVEL = 2,
  SPVS_XENOS_FILTER_FROM_CONSTANT = 3,
  SPVS_XENOS_ANISOTROPY_FROM_CONSTANT = 7
};

typedef struct spvs_xenos_sampler_info {
  uint8_t fetch_constant;
  uint8_t mag_filter;
  uint8_t min_filter;
  uint8_t mip_filter;
  uint8_t anisotropy;
} spvs_xenos_sampler_info;

typedef struct spvs_xenos_interpolator_info {
  uint32_t index;
  uint32_t location;
  spvs_xenos_semantic semantic;
} spvs_xenos_interpolator_info;

typedef struct spvs_xenos_reflection {
  uint32_t stage;
  uint32_t instructions;
  spvs_words float_constants;
  spvs_words bool_constants;
  spvs_words loop_constants;
  spvs_words texture_fetch_constants;
  spvs_words export_stream_constants;
  const spvs_xenos_vertex_fetch_info* vertex_fetches;
  size_t vertex_fetch_count;
  const spvs_xenos_texture_info* textures;
  size_t texture_count;
  const spvs_xenos_sampler_info* samplers;
  size_t sampler_count;
  const spvs_xenos_interpolator_info* interpolators;
  size_t interpolator_count;
  uint32_t color_mask;
  uint8_t indexes_float_constants;
  uint8_t indexes_registers;
  uint8_t reads_parameters;
  uint8_t writes_position;
  uint8_t writes_point_size;
  uint8_t kills_vertices;
  uint8_t writes_depth;
  uint8_t kills;
  uint8_t exports_memory;
} spvs_xenos_reflection;

/* ---- Translation ---- */

typedef struct spvs_xenos_context spvs_xenos_context;

/* Pass SPVS_C_API_VERSION. Returns NULL if the library does not serve that version. `host` may be NULL. */
SPVS_API spvs_xenos_context* spvs_xenos_context_create(uint32_t api_version, const spvs_xenos_host* host);
/* `context` may be NULL. */
SPVS_API void spvs_xenos_context_destroy(spvs_xenos_context* context);
/* The last call's error, or "" if it succeeded. */
SPVS_API const char* spvs_xenos_context_error(const spvs_xenos_context* context);

/* A reflection lasts until the next spvs_xenos_reflect, and an output until the next spvs_xenos_translate. */
SPVS_API spvs_status spvs_xenos_reflect(spvs_xenos_context* context, const spvs_xenos_shader* shader,
                                        spvs_xenos_reflection* reflection);
/* `key` and `statistics` may be NULL. */
SPVS_API spvs_status spvs_xenos_translate(spvs_xenos_context* context, const spvs_xenos_shader* shader,
                                          const spvs_xenos_key* key, spvs_words* output,
                                          spvs_statistics* statistics);

SPVS_API spvs_status spvs_xenos_normalize_key(spvs_xenos_context* context, const spvs_xenos_shader* shader,
                                              spvs_xenos_key* key);
SPVS_API spvs_status spvs_xenos_link_interpolators(spvs_xenos_context* context,
                                                   const spvs_xenos_shader* vertex,
                                                   const spvs_xenos_shader* pixel, spvs_xenos_key* vertex_key,
                                                   spvs_xenos_key* pixel_key);

/* NOLINTEND(readability-identifier-naming) */
#ifdef __cplusplus
}
#endif
