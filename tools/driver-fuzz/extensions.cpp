#include "driver-fuzz/extensions.h"

#include <set>
#include <string>
#include <string_view>

#include "io/failure.h"
#include "spirv/module.h"

namespace spvs::tools::fuzz {
namespace {

// If a module declares `cause`, or another row calls for it, the device needs `name`. An empty cause stands
// for what a module can use without an OpExtension. The other fields are as in gpu::Extension.
struct Row {
  std::string_view cause;
  std::string_view name;
  int features = 0;
  uint32_t core_since = UINT32_MAX;
};

// These facts are from Vulkan's registry, at version 372. The structure types are numbers because many are
// newer than Debian 12's headers. Left out are the extensions that every gpu::Device has, and those for
// stages and kinds of descriptor that `profile` makes no pipeline for. A row follows the rows that call for
// its cause.
constexpr Row kRows[] = {
    {"", "VK_KHR_shader_atomic_int64", 1000180000, VK_API_VERSION_1_2},
    {"", "VK_KHR_shader_float16_int8", 1000082000, VK_API_VERSION_1_2},
    {"", "VK_KHR_shader_subgroup_extended_types", 1000175000, VK_API_VERSION_1_2},
    {"", "VK_EXT_scalar_block_layout", 1000221000, VK_API_VERSION_1_2},
    {"", "VK_KHR_uniform_buffer_standard_layout", 1000253000, VK_API_VERSION_1_2},
    {"", "VK_KHR_maintenance4", 1000413000, VK_API_VERSION_1_3},
    {"", "VK_KHR_zero_initialize_workgroup_memory", 1000325000, VK_API_VERSION_1_3},
    {"SPV_AMD_gcn_shader", "VK_AMD_gcn_shader"},
    {"SPV_AMD_gpu_shader_half_float", "VK_AMD_gpu_shader_half_float"},
    {"SPV_AMD_gpu_shader_int16", "VK_AMD_gpu_shader_int16"},
    {"SPV_AMD_shader_ballot", "VK_AMD_shader_ballot"},
    {"SPV_AMD_shader_early_and_late_fragment_tests", "VK_AMD_shader_early_and_late_fragment_tests",
     1000321000},
    {"SPV_AMD_shader_explicit_vertex_parameter", "VK_AMD_shader_explicit_vertex_parameter"},
    {"SPV_AMD_shader_fragment_mask", "VK_AMD_shader_fragment_mask"},
    {"SPV_AMD_shader_image_load_store_lod", "VK_AMD_shader_image_load_store_lod"},
    {"SPV_AMD_shader_trinary_minmax", "VK_AMD_shader_trinary_minmax"},
    {"SPV_AMD_texture_gather_bias_lod", "VK_AMD_texture_gather_bias_lod"},
    {"SPV_ARM_cooperative_matrix_layouts", "VK_ARM_cooperative_matrix_layouts", 1000670000},
    {"SPV_ARM_core_builtins", "VK_ARM_shader_core_builtins", 1000497000},
    {"SPV_EXT_cooperative_matrix_maintenance1", "VK_EXT_cooperative_matrix_maintenance1", 1000659000},
    {"SPV_EXT_cooperative_vector", "VK_EXT_cooperative_vector", 1000699000},
    {"SPV_EXT_demote_to_helper_invocation", "VK_EXT_shader_demote_to_helper_invocation", 1000276000,
     VK_API_VERSION_1_3},
    {"SPV_EXT_descriptor_indexing", "VK_EXT_descriptor_indexing", 1000161001, VK_API_VERSION_1_2},
    {"SPV_EXT_float8", "VK_EXT_shader_float8", 1000567000},
    {"SPV_EXT_fragment_fully_covered", "VK_EXT_conservative_rasterization"},
    {"SPV_EXT_fragment_invocation_density", "VK_EXT_fragment_density_map", 1000218000},
    {"SPV_EXT_long_vector", "VK_EXT_shader_long_vector", 1000635000},
    {"SPV_EXT_ocp_microscaling_types", "VK_EXT_shader_ocp_microscaling_types", 1000672000},
    {"SPV_EXT_replicated_composites", "VK_EXT_shader_replicated_composites", 1000564000},
    {"SPV_EXT_shader_64bit_indexing", "VK_EXT_shader_64bit_indexing", 1000627000},
    {"SPV_EXT_shader_atomic_float16_add", "VK_EXT_shader_atomic_float2", 1000273000},
    {"SPV_EXT_shader_atomic_float_min_max", "VK_EXT_shader_atomic_float2", 1000273000},
    {"SPV_EXT_shader_early_and_late_fragment_tests", "VK_EXT_shader_early_and_late_fragment_tests",
     1000705000},
    {"SPV_EXT_shader_subgroup_partitioned", "VK_EXT_shader_subgroup_partitioned", 1000662000},
    {"SPV_EXT_shader_tile_image", "VK_EXT_shader_tile_image", 1000395000},
    {"SPV_EXT_shader_viewport_index_layer", "VK_EXT_shader_viewport_index_layer", 0, VK_API_VERSION_1_2},
    {"SPV_EXT_split_barrier", "VK_EXT_shader_split_barrier", 1000305000},
    {"SPV_GOOGLE_decorate_string", "VK_GOOGLE_decorate_string"},
    {"SPV_GOOGLE_hlsl_functionality1", "VK_GOOGLE_hlsl_functionality1"},
    {"SPV_GOOGLE_user_type", "VK_GOOGLE_user_type"},
    {"SPV_INTEL_shader_integer_functions2", "VK_INTEL_shader_integer_functions2", 1000209000},
    {"SPV_KHR_16bit_storage", "VK_KHR_16bit_storage", 1000083000, VK_API_VERSION_1_2},
    {"SPV_KHR_8bit_storage", "VK_KHR_8bit_storage", 1000177000, VK_API_VERSION_1_2},
    {"SPV_KHR_bfloat16", "VK_KHR_shader_bfloat16", 1000141000},
    {"SPV_KHR_compute_shader_derivatives", "VK_KHR_compute_shader_derivatives", 1000201000},
    {"SPV_KHR_constant_data", "VK_KHR_shader_constant_data", 1000231000},
    {"SPV_KHR_cooperative_matrix", "VK_KHR_cooperative_matrix", 1000506000},
    {"SPV_KHR_expect_assume", "VK_KHR_shader_expect_assume", 1000544000},
    {"SPV_KHR_float_controls", "VK_KHR_shader_float_controls", 0, VK_API_VERSION_1_2},
    {"SPV_KHR_float_controls2", "VK_KHR_shader_float_controls2", 1000528000},
    {"SPV_KHR_fma", "VK_KHR_shader_fma", 1000579000},
    {"SPV_KHR_fragment_shading_rate", "VK_KHR_fragment_shading_rate", 1000226003},
    {"SPV_KHR_integer_dot_product", "VK_KHR_shader_integer_dot_product", 1000280000, VK_API_VERSION_1_3},
    {"SPV_KHR_multiview", "VK_KHR_multiview", 1000053001, VK_API_VERSION_1_2},
    {"SPV_KHR_physical_storage_buffer", "VK_KHR_buffer_device_address", 1000257000, VK_API_VERSION_1_2},
    {"SPV_KHR_post_depth_coverage", "VK_EXT_post_depth_coverage"},
    {"SPV_KHR_ray_query", "VK_KHR_ray_query", 1000348013},
    {"SPV_KHR_ray_tracing", "VK_KHR_ray_tracing_pipeline", 1000347000},
    {"SPV_KHR_ray_tracing_position_fetch", "VK_KHR_ray_tracing_position_fetch", 1000481000},
    {"SPV_KHR_relaxed_extended_instruction", "VK_KHR_shader_relaxed_extended_instruction", 1000558000},
    {"SPV_KHR_subgroup_rotate", "VK_KHR_shader_subgroup_rotate", 1000416000},
    {"SPV_KHR_terminate_invocation", "VK_KHR_shader_terminate_invocation", 1000215000, VK_API_VERSION_1_3},
    {"SPV_KHR_untyped_pointers", "VK_KHR_shader_untyped_pointers", 1000387000},
    {"SPV_KHR_variable_pointers", "VK_KHR_variable_pointers", 1000120000, VK_API_VERSION_1_2},
    {"SPV_KHR_vulkan_memory_model", "VK_KHR_vulkan_memory_model", 1000211000, VK_API_VERSION_1_2},
    {"SPV_NV_compute_shader_derivatives", "VK_NV_compute_shader_derivatives", 1000201000},
    {"SPV_NV_cooperative_matrix", "VK_NV_cooperative_matrix", 1000249000},
    {"SPV_NV_cooperative_matrix2", "VK_NV_cooperative_matrix2", 1000593000},
    {"SPV_NV_cooperative_vector", "VK_NV_cooperative_vector", 1000491000},
    {"SPV_NV_fragment_shader_barycentric", "VK_NV_fragment_shader_barycentric", 1000203000},
    {"SPV_NV_push_constant_bank", "VK_NV_push_constant_bank", 1000580001},
    {"SPV_NV_raw_access_chains", "VK_NV_raw_access_chains", 1000555000},
    {"SPV_NV_sample_mask_override_coverage", "VK_NV_sample_mask_override_coverage"},
    {"SPV_NV_shader_atomic_fp16_vector", "VK_NV_shader_atomic_float16_vector", 1000563000},
    {"SPV_NV_shader_image_footprint", "VK_NV_shader_image_footprint", 1000204000},
    {"SPV_NV_shader_sm_builtins", "VK_NV_shader_sm_builtins", 1000154000},
    {"SPV_NV_shader_subgroup_partitioned", "VK_NV_shader_subgroup_partitioned"},
    {"SPV_NV_shading_rate", "VK_NV_shading_rate_image", 1000164001},
    {"SPV_NV_tensor_addressing", "VK_NV_cooperative_matrix2", 1000593000},
    {"SPV_NV_viewport_array2", "VK_NV_viewport_array2"},
    {"SPV_QCOM_image_processing", "VK_QCOM_image_processing", 1000440000},
    {"SPV_QCOM_image_processing2", "VK_QCOM_image_processing2", 1000518000},
    {"SPV_QCOM_image_processing3", "VK_QCOM_image_processing3", 1000303000},
    {"SPV_QCOM_multiple_wait_queues", "VK_QCOM_shader_multiple_wait_queues", 1000304000},
    {"SPV_VALVE_mixed_float_dot_product", "VK_VALVE_shader_mixed_float_dot_product", 1000673000},
    {"VK_KHR_ray_query", "VK_KHR_acceleration_structure", 1000150013},
    {"VK_KHR_ray_tracing_pipeline", "VK_KHR_acceleration_structure", 1000150013},
    {"VK_KHR_ray_tracing_position_fetch", "VK_KHR_acceleration_structure", 1000150013},
    {"VK_KHR_acceleration_structure", "VK_KHR_deferred_host_operations"},
    {"VK_EXT_cooperative_matrix_maintenance1", "VK_KHR_cooperative_matrix", 1000506000},
    {"VK_NV_cooperative_matrix2", "VK_KHR_cooperative_matrix", 1000506000},
    {"VK_QCOM_image_processing2", "VK_QCOM_image_processing", 1000440000},
};

}  // namespace

std::vector<gpu::Extension> ExtensionsFor(std::span<const uint32_t> words) {
  spirv::Module module;
  Unwrap(module.Read(words));
  std::set<std::string, std::less<>> causes{""};
  for (const spirv::Instruction it : module.globals()) {
    if (it.op() == spv::Op::OpExtension) causes.emplace(it.StringAt(1));
  }
  std::vector<gpu::Extension> extensions;
  for (const Row& row : kRows) {
    if (!causes.contains(row.cause) || !causes.emplace(row.name).second) continue;
    extensions.push_back({std::string(row.name), row.features, row.core_since});
  }
  return extensions;
}

}  // namespace spvs::tools::fuzz
