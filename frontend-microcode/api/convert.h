// Between the C API's structs and the C++ API's.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <vector>

#include "spv_structurize/xenos.h"
#include "spv_structurize/xenos_c_api.h"

namespace spvs::xenos {

// What is wrong with a struct from C, or null.
using Fault = const char*;
inline constexpr Fault kNullPointer = "a pointer that is needed is NULL";
inline constexpr Fault kRoomIsUsed = "a member named room is not zero; the host may need a newer library";

Fault FromC(const spvs_xenos_shader* from, Shader& shader);

Fault FromC(const spvs_xenos_key* from, Key& key);
spvs_xenos_key ToC(const Key& key);

// These leave out the hooks that are functions, and the second also those that are modules.
Fault FromC(const spvs_xenos_host& from, Host& host);
spvs_xenos_host ToC(const Host& host);

inline spvs_words ToC(const std::vector<uint32_t>& words) { return {words.data(), words.size()}; }

// Returns false if the list has a count but no pointer.
template <typename From, typename To, typename Convert = std::identity>
bool ConvertList(const From* data, size_t count, std::vector<To>& list, const Convert& convert = {}) {
  if (data == nullptr && count != 0) return false;
  list.resize(count);
  std::transform(data, data + count, list.begin(), convert);
  return true;
}

template <typename From, typename To, typename Convert>
const To* ConvertList(const std::vector<From>& from, std::vector<To>& list, const Convert& convert) {
  ConvertList(from.data(), from.size(), list, convert);
  return list.data();
}

template <typename T>
bool IsAllZeros(const T& object) {
  static constexpr unsigned char kZeros[sizeof(T)] = {};
  return std::memcmp(&object, kZeros, sizeof(T)) == 0;
}

// Converts to any member of an aggregate, to count them.
struct AnyMember {
  template <typename T>
  operator T() const;
};

template <typename T, typename... Members>
consteval size_t MemberCount() {
  if constexpr (requires { T{Members{}..., AnyMember{}}; }) {
    return MemberCount<T, Members..., AnyMember>();
  } else {
    return sizeof...(Members);
  }
}

struct LiteralStorage {
  // Both a shader and a reflection have these members.
  template <typename From, typename To>
  void Keep(const From& from, To& to);

  std::vector<spvs_xenos_float_literal> floats;
  std::vector<spvs_xenos_literal> bools;
  std::vector<spvs_xenos_literal> loops;
};

// Owns what a C shader points to.
class ShaderStorage {
 public:
  spvs_xenos_shader Keep(Shader shader);

 private:
  Shader shader_;
  LiteralStorage literals_;
  std::vector<spvs_xenos_interpolator> interpolators_;
  std::vector<spvs_xenos_vertex_element> vertex_elements_;
  std::vector<spvs_xenos_variable> variables_;
};

// Owns what a C reflection points to.
class ReflectionStorage {
 public:
  spvs_xenos_reflection Keep(Reflection reflection);

 private:
  Reflection reflection_;
  LiteralStorage literals_;
  std::vector<spvs_xenos_vertex_fetch_info> vertex_fetches_;
  std::vector<spvs_xenos_texture_info> textures_;
  std::vector<spvs_xenos_sampler_info> samplers_;
  std::vector<spvs_xenos_interpolator_info> interpolators_;
};

}  // namespace spvs::xenos
