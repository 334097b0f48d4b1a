// Between the C API's structs and the C++ API's.
#pragma once

#include <vector>

#include "spv_structurize/xenos.h"
#include "spv_structurize/xenos_c_api.h"

namespace spvs::xenos {

// Returns false if a list has a count but no pointer.
bool FromC(const spvs_xenos_shader& from, Shader& shader);

Key FromC(spvs_xenos_key key);
spvs_xenos_key ToC(const Key& key);

// These leave out the hooks.
Host FromC(const spvs_xenos_host& from);
spvs_xenos_host ToC(const Host& host);

// Owns what a C reflection points to.
class ReflectionStorage {
 public:
  spvs_xenos_reflection Keep(Reflection reflection);

 private:
  Reflection reflection_;
  std::vector<spvs_xenos_vertex_fetch_info> vertex_fetches_;
  std::vector<spvs_xenos_texture_info> textures_;
  std::vector<spvs_xenos_sampler_info> samplers_;
  std::vector<spvs_xenos_interpolator_info> interpolators_;
};

}  // namespace spvs::xenos
