/* The Xenos translator for C99. It follows the conventions of c_api.h. Structs, members and numbers are those
 * of the C++ headers, which say what they mean; a flag is 0 or 1.
 *
 * A member named `room` must be all zeros. Later versions take new members out of it, with 0 for the old
 * behaviour, so a compiled host keeps working for as long as SPVS_C_API_VERSION stays the same. */
#pragma once

#include "spv_structurize/c_api.h"

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(readability-identifier-naming) */

/* ---- Shader: all zeros but for the stage and the microcode describes bare microcode ---- */

enum { SPVS_XENOS_VERTEX = 0, SPVS_XENOS_PIXEL = 1, SPVS_XENOS_UNKNOWN_STAGE = 2 };
enum {
  SPVS_XENOS_DOMAIN_NONE = 0,
  SPVS_XENOS_DOMAIN_TRIANGLE = 1,
  SPVS_XENOS_DOMAIN_QUAD = 2,
  SPVS_XENOS_DOMAIN_TRIANGLE_PATCH = 3,
  SPVS_XENOS_DOMAIN_QUAD_PATCH = 4
};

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

enum {
  SPVS_XENOS_SET_BOOL = 0,
  SPVS_XENOS_SET_LOOP = 1,
  SPVS_XENOS_SET_FLOAT = 2,
  SPVS_XENOS_SET_SAMPLER = 3
};

typedef struct spvs_xenos_variable {
  const char* name;
  uint32_t set; /* SPVS_XENOS_SET_* */
  uint32_t first;
  uint32_t count;
} spvs_xenos_variable;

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
  uint8_t is_tessellated;
  uint8_t domain;
  const spvs_xenos_variable* variables;
  size_t variable_count;
  uint64_t room[8];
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
SPVS_API uint32_t spvs_xenos_emit_guest_word(spvs_xenos_emitter* emitter, uint32_t byte_address);
SPVS_API uint32_t spvs_xenos_emit_swap_bytes(spvs_xenos_emitter* emitter, uint32_t word, uint32_t order);
SPVS_API uint32_t spvs_xenos_emit_encode_gamma(spvs_xenos_emitter* emitter, uint32_t color);
SPVS_API uint32_t spvs_xenos_emit_decode_gamma(spvs_xenos_emitter* emitter, uint32_t color);
SPVS_API void spvs_xenos_emit_restrict_exports(spvs_xenos_emitter* emitter, uint32_t condition);
SPVS_API uint32_t spvs_xenos_emit_written_colors(spvs_xenos_emitter* emitter);
SPVS_API uint32_t spvs_xenos_emit_killed(spvs_xenos_emitter* emitter);
SPVS_API void spvs_xenos_emit_set_killed(spvs_xenos_emitter* emitter, uint32_t condition);

enum { SPVS_XENOS_NO_USAGE = 0xFF };

typedef struct spvs_xenos_fetch {
  uint32_t value;
  uint32_t fetch_constant;
  uint32_t location;
  uint32_t usage;
  uint32_t usage_index;
} spvs_xenos_fetch;

typedef struct spvs_xenos_fetch_hook {
  /* NULL for none. */
  void (*run)(void* user, spvs_xenos_emitter* emitter, uint32_t stage, spvs_xenos_fetch* fetch);
  void* user;
} spvs_xenos_fetch_hook;

typedef struct spvs_xenos_draw_field {
  uint8_t is_placed;
  uint8_t bit;
  uint16_t offset;
} spvs_xenos_draw_field;

typedef struct spvs_xenos_draw_layout {
  spvs_xenos_draw_field closing_index;
  spvs_xenos_draw_field loads_index;
  spvs_xenos_draw_field loads_expanded_index;
  spvs_xenos_draw_field index_is_32_bit;
  spvs_xenos_draw_field index_address;
  spvs_xenos_draw_field index_byte_order;
  spvs_xenos_draw_field index_base;
  spvs_xenos_draw_field index_range;
  spvs_xenos_draw_field position_xy_divided;
  spvs_xenos_draw_field position_z_divided;
  spvs_xenos_draw_field position_w_not_reciprocal;
  spvs_xenos_draw_field clip_planes;
  spvs_xenos_draw_field viewport_scale;
  spvs_xenos_draw_field viewport_offset;
  spvs_xenos_draw_field point_size;
  spvs_xenos_draw_field point_size_min;
  spvs_xenos_draw_field point_size_max;
  spvs_xenos_draw_field point_to_clip_radius;
  spvs_xenos_draw_field tessellation_range;
  spvs_xenos_draw_field alpha_reference;
  spvs_xenos_draw_field alpha_test;
  spvs_xenos_draw_field alpha_to_mask;
  spvs_xenos_draw_field alpha_to_mask_offsets;
  spvs_xenos_draw_field color_factors;
  spvs_xenos_draw_field gamma_mask;
  spvs_xenos_draw_field is_polygon;
  spvs_xenos_draw_field is_line;
  spvs_xenos_draw_field window_offset;
  spvs_xenos_draw_field texture_signs;
  spvs_xenos_draw_field texture_swizzles;
  spvs_xenos_draw_field scaled_textures;
  spvs_xenos_draw_field image_indices[4];
  spvs_xenos_draw_field sampler_indices;
  spvs_xenos_draw_field bools;
  spvs_xenos_draw_field vertices_per_instance;
  spvs_xenos_draw_field swapped_texcoords;
  spvs_xenos_draw_field float_normals;
  spvs_xenos_draw_field room[24];
} spvs_xenos_draw_layout;

enum {
  SPVS_XENOS_ATTRIBUTE_FLOATS = 0,
  SPVS_XENOS_ATTRIBUTE_UINTS = 1,
  SPVS_XENOS_ATTRIBUTE_PACKED_NORMAL = 2
};
enum { SPVS_XENOS_MAX_ATTRIBUTES = 64, SPVS_XENOS_NO_ADDRESS = 0xFF };

typedef struct spvs_xenos_attribute {
  uint8_t usage;
  uint8_t usage_index;
  uint8_t location;
  uint8_t type; /* SPVS_XENOS_ATTRIBUTE_* */
} spvs_xenos_attribute;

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
  spvs_xenos_fetch_hook before_texture;
  spvs_xenos_fetch_hook after_texture;
  spvs_xenos_fetch_hook after_attribute;
  spvs_words vertex_hooks; /* A context copies these two. */
  spvs_words pixel_hooks;
  uint32_t first_bool_id;
  uint32_t attribute_count;
  spvs_xenos_attribute attributes[SPVS_XENOS_MAX_ATTRIBUTES];
  spvs_xenos_binding vertex_tables;
  /* Each of these four has its default if it is all zeros. */
  spvs_xenos_draw_layout draw;
  uint8_t resolution_scale[2];
  uint8_t address_slots[SPVS_XENOS_CONSTANT_BUFFER_COUNT];
  uint8_t guest_memory_buffers;

  uint8_t defers_kill;
  uint8_t packs_float_constants;
  uint8_t uses_specialization_constants; /* BoolSource. */
  uint8_t binds_arrays;
  uint8_t uses_swizzled_views; /* TextureSwizzle::kView. */
  uint8_t lacks_texture_constants;
  uint8_t lenient;
  uint8_t names;
  uint8_t prepares_textures;
  uint64_t room[16];
} spvs_xenos_host;

SPVS_API spvs_xenos_host spvs_xenos_default_host(void);

typedef struct spvs_xenos_xenia_device {
  uint32_t max_storage_buffer_range;
  uint8_t image_view_format_swizzle;
  uint8_t full_draw_index_uint32;
} spvs_xenos_xenia_device;

/* `device` may be NULL, for one that lacks nothing. */
SPVS_API spvs_xenos_host spvs_xenos_xenia_host(const spvs_xenos_xenia_device* device);
SPVS_API spvs_xenos_host spvs_xenos_recompiler_host(uint8_t uses_buffer_addresses);

/* ---- Key: it has no padding, so memcmp compares two ---- */

enum { SPVS_XENOS_TRIANGLES = 0, SPVS_XENOS_POINTS = 1, SPVS_XENOS_LINES = 2 };
enum {
  SPVS_XENOS_TESSELLATION_DISCRETE = 0,
  SPVS_XENOS_TESSELLATION_CONTINUOUS = 1,
  SPVS_XENOS_TESSELLATION_ADAPTIVE = 2
};
enum {
  SPVS_XENOS_EXPANSION_NONE = 0,
  SPVS_XENOS_EXPANSION_POINTS_BY_GEOMETRY_SHADER = 1,
  SPVS_XENOS_EXPANSION_POINTS = 2,
  SPVS_XENOS_EXPANSION_RECTANGLES = 3
};
enum { SPVS_XENOS_VERTEX_KILL_ANY = 0, SPVS_XENOS_VERTEX_KILL_ALL = 1 };
enum {
  SPVS_XENOS_DEPTH_UNCHANGED = 0,
  SPVS_XENOS_DEPTH_HALVED = 1,
  SPVS_XENOS_DEPTH_FLOAT24_TRUNCATED = 2,
  SPVS_XENOS_DEPTH_FLOAT24_ROUNDED = 3
};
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
  uint8_t samples; /* 0 is 1. */
  uint8_t alpha_to_mask;
  uint8_t alpha_test_tolerance;
  uint8_t early_tests;
  uint8_t sample_shading;
  uint8_t exact_interpolation;
  uint8_t depth;
  uint8_t reserved[1];
  uint32_t plain_textures;
  uint32_t user[4];
  uint32_t textures[32][2];
  uint32_t known_vertex_byte_orders[3];
  uint32_t vertex_byte_orders[6];
  uint32_t linear_textures;
  uint32_t room[8];
} spvs_xenos_key;

SPVS_API spvs_xenos_key spvs_xenos_default_key(void);
SPVS_API uint64_t spvs_xenos_hash_key(const spvs_xenos_key* key);
SPVS_API void spvs_xenos_pack_interpolators(uint16_t mask, spvs_xenos_key* key);
/* `index` is 0 to 31 for a texture, and 0 to 95 for vertices. */
SPVS_API void spvs_xenos_set_texture(spvs_xenos_key* key, uint8_t index, const uint32_t fetch_constant[6]);
SPVS_API void spvs_xenos_set_vertex_byte_order(spvs_xenos_key* key, uint8_t index, uint32_t order);

/* ---- Prepared textures ---- */

enum { SPVS_XENOS_PREPARED_TEXTURES_OFFSET = 768 };

typedef struct spvs_xenos_prepared_texture {
  uint32_t words[52];
} spvs_xenos_prepared_texture;

SPVS_API spvs_xenos_prepared_texture spvs_xenos_prepare_texture(const uint32_t fetch_constant[6]);

/* ---- Reflection ---- */

enum { SPVS_XENOS_FETCH_GUEST_MEMORY = 0, SPVS_XENOS_FETCH_ATTRIBUTE = 1, SPVS_XENOS_FETCH_TABLE = 2 };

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
  uint8_t source; /* SPVS_XENOS_FETCH_* */
  uint8_t type;   /* SPVS_XENOS_ATTRIBUTE_* */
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
  uint8_t may_be_tessellated;
  uint8_t domain;
  const spvs_xenos_float_literal* float_literals;
  size_t float_literal_count;
  const spvs_xenos_literal* bool_literals;
  size_t bool_literal_count;
  const spvs_xenos_literal* loop_literals;
  size_t loop_literal_count;
  uint8_t texture_lanes[32];
  uint8_t texture_dimensions[32];
  uint64_t room[8];
} spvs_xenos_reflection;

/* For a hook. The reflection lasts until the hook returns. */
SPVS_API spvs_xenos_key spvs_xenos_emit_key(spvs_xenos_emitter* emitter);
SPVS_API spvs_xenos_reflection spvs_xenos_emit_reflection(spvs_xenos_emitter* emitter);

/* ---- Translation ---- */

typedef struct spvs_xenos_context spvs_xenos_context;

/* Pass SPVS_C_API_VERSION. Returns NULL if the library does not serve that version. `host` may be NULL. If
 * it is at fault, the calls that need it say so. */
SPVS_API spvs_xenos_context* spvs_xenos_context_create(uint32_t api_version, const spvs_xenos_host* host);
/* `context` may be NULL. */
SPVS_API void spvs_xenos_context_destroy(spvs_xenos_context* context);
/* The last call's error, or "" if it succeeded. */
SPVS_API const char* spvs_xenos_context_error(const spvs_xenos_context* context);

/* What a function returns lasts until that function next succeeds on the same context. */
SPVS_API spvs_status spvs_xenos_reflect(spvs_xenos_context* context, const spvs_xenos_shader* shader,
                                        spvs_xenos_reflection* reflection);
/* `key` and `statistics` may be NULL. */
SPVS_API spvs_status spvs_xenos_translate(spvs_xenos_context* context, const spvs_xenos_shader* shader,
                                          const spvs_xenos_key* key, spvs_words* output,
                                          spvs_statistics* statistics);

/* The form with bare jumps, which spvs_verify can compare with the translation. `key` may be NULL. */
SPVS_API spvs_status spvs_xenos_translate_unstructured(spvs_xenos_context* context,
                                                       const spvs_xenos_shader* shader,
                                                       const spvs_xenos_key* key, spvs_words* output);

SPVS_API spvs_status spvs_xenos_normalize_key(spvs_xenos_context* context, const spvs_xenos_shader* shader,
                                              spvs_xenos_key* key);
SPVS_API spvs_status spvs_xenos_link_interpolators(spvs_xenos_context* context,
                                                   const spvs_xenos_shader* vertex,
                                                   const spvs_xenos_shader* pixel, spvs_xenos_key* vertex_key,
                                                   spvs_xenos_key* pixel_key);

/* ---- Vertex declarations ---- */

typedef struct spvs_xenos_declared_element {
  uint32_t fetch_constant;
  uint32_t format;
  uint32_t stride;
  uint32_t offset;
  uint8_t usage;
  uint8_t usage_index;
  uint8_t is_signed;
  uint8_t is_integer;
  uint8_t swizzle[4]; /* Usually 0, 1, 2, 3. */
} spvs_xenos_declared_element;

/* Gives a copy of `shader` with its fetches filled in. The two may be one struct. */
SPVS_API spvs_status spvs_xenos_apply_vertex_declaration(spvs_xenos_context* context,
                                                         const spvs_xenos_declared_element* elements,
                                                         size_t element_count,
                                                         const spvs_xenos_shader* shader,
                                                         spvs_xenos_shader* result);

/* ---- Tessellation ---- */

typedef struct spvs_xenos_tessellation_registers {
  uint32_t vgt_draw_initiator;
  uint32_t vgt_output_path_cntl;
  uint32_t vgt_hos_cntl;
} spvs_xenos_tessellation_registers;

typedef struct spvs_xenos_tessellation_stages {
  spvs_words vertex;
  spvs_words control;
  uint32_t patch_control_points;
} spvs_xenos_tessellation_stages;

SPVS_API spvs_status spvs_xenos_choose_tessellation(spvs_xenos_context* context,
                                                    const spvs_xenos_tessellation_registers* registers,
                                                    spvs_xenos_key* key);
SPVS_API spvs_status spvs_xenos_make_tessellation_stages(spvs_xenos_context* context,
                                                         const spvs_xenos_key* key,
                                                         spvs_xenos_tessellation_stages* stages);

/* ---- Files and listings ---- */

typedef struct spvs_xenos_file_hints {
  const char* name; /* May be NULL. */
  uint8_t has_stage;
  uint8_t stage;
  uint8_t has_byte_order;
  uint8_t is_little_endian;
} spvs_xenos_file_hints;

typedef struct spvs_xenos_stored_shader {
  spvs_xenos_shader shader;
  uint64_t hash;
  uint64_t container_hash;
  size_t offset;
  size_t container_size;
} spvs_xenos_stored_shader;

typedef struct spvs_xenos_damage {
  const char* message;
  spvs_status status;
} spvs_xenos_damage;

enum {
  SPVS_XENOS_FILE_MICROCODE = 0,
  SPVS_XENOS_FILE_STORAGE = 1,
  SPVS_XENOS_FILE_CONTAINERS = 2,
  SPVS_XENOS_FILE_LISTING = 3
};

typedef struct spvs_xenos_file {
  uint32_t kind; /* SPVS_XENOS_FILE_* */
  const spvs_xenos_stored_shader* shaders;
  size_t shader_count;
  const spvs_xenos_damage* damaged;
  size_t damaged_count;
  const char* const* warnings;
  size_t warning_count;
} spvs_xenos_file;

/* `hints` may be NULL. The result does not point into `bytes`. */
SPVS_API spvs_status spvs_xenos_read_file(spvs_xenos_context* context, const void* bytes, size_t size,
                                          const spvs_xenos_file_hints* hints, spvs_xenos_file* file);

enum { SPVS_XENOS_ROLE_INPUT = 0, SPVS_XENOS_ROLE_LISTING = 1, SPVS_XENOS_ROLE_BYPRODUCT = 2 };

SPVS_API uint32_t spvs_xenos_role_of_file(const char* path);

SPVS_API spvs_status spvs_xenos_disassemble(spvs_xenos_context* context, const spvs_xenos_shader* shader,
                                            const char** listing);
/* With SPVS_XENOS_UNKNOWN_STAGE, the text must show the stage. */
SPVS_API spvs_status spvs_xenos_assemble(spvs_xenos_context* context, const char* listing, uint32_t stage,
                                         spvs_xenos_shader* shader);

/* NOLINTEND(readability-identifier-naming) */
#ifdef __cplusplus
}
#endif
