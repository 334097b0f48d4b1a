#include "cli/host_and_key.h"

#include <fmt/format.h>

#include <array>
#include <cctype>
#include <concepts>
#include <cstddef>
#include <limits>
#include <optional>
#include <string_view>
#include <type_traits>

#include "analyze/draw_fields.h"
#include "cli/enumerators.h"
#include "cli/json_input.h"
#include "io/files.h"
#include "io/load_module.h"
#include "spv_structurize/xenos_hosts.h"

namespace spvs::cli {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using tools::Failure;

// Defines ForEachMember for a struct. The structured binding stops the build if the list lacks a member.
#define SPVS_VISIT(member) visit(#member, object.member);
#define SPVS_MEMBERS(Type, ...)                                        \
  template <typename Visit>                                            \
  void ForEachMember(xenos::Type& object, const Visit& visit) {        \
    [[maybe_unused]] const auto& [__VA_ARGS__] = object;               \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(SPVS_VISIT, __VA_ARGS__)) \
  }

SPVS_MEMBERS(Binding, set, binding)
SPVS_MEMBERS(Semantic, usage, index)
SPVS_MEMBERS(Attribute, semantic, location, type)
SPVS_MEMBERS(DrawField, offset, bit)
SPVS_MEMBERS(Host, spirv_version, constant_source, vertex_source, texture_source, constant_buffers,
             push_constant_offset, guest_memory, vertex_tables, vertex_textures, pixel_textures, image_arrays,
             sampler_array, prologue, epilogue, before_texture, after_texture, after_attribute, vertex_hooks,
             pixel_hooks, defers_kill, draw, resolution_scale, packs_float_constants, address_slots,
             bool_source, first_bool_id, attributes, guest_memory_buffers, binds_arrays, texture_swizzle,
             has_texture_constants, lenient, names, prepares_textures)
SPVS_MEMBERS(Features, demote, signed_zero_inf_nan_preserve, denorm_flush_to_zero, rounding_mode_rte,
             vertex_stores, rounding_mode_rtz, quad_derivatives)
SPVS_MEMBERS(Key, known_bools, bools, known_loops, loops, signed_textures, interpolator_mask, centroid_mask,
             interpolator_locations, parameter_register, register_count, primitive, position_xy_divided,
             position_z_divided, position_w_reciprocal, alpha_test, color_exponents, gamma_mask,
             legacy_arithmetic, features, allow_contraction, round_toward_zero, domain, tessellation_mode,
             expansion, vertex_kill, clip_planes, clip_planes_cull, samples, alpha_to_mask,
             alpha_test_tolerance, early_tests, sample_shading, exact_interpolation, depth, reserved,
             plain_textures, user, textures, known_vertex_byte_orders, vertex_byte_orders, linear_textures)

template <typename Visit>
void ForEachMember(xenos::DrawLayout& layout, const Visit& visit) {
  visit("image_indices", layout.image_indices);
  xenos::ForEachDrawField(layout, [&](std::string_view name, xenos::DrawField& field, uint32_t) {
    if (name != "image_indices") visit(name, field);
  });
}

// `buffer_addresses` and `kBufferAddresses` are the same name.
std::string Folded(std::string_view name) {
  if (name.size() > 1 && name[0] == 'k' && std::isupper(static_cast<unsigned char>(name[1])))
    name.remove_prefix(1);
  std::string folded;
  for (const char letter : name) {
    if (letter != '_') folded += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return folded;
}

// Overwrites what the JSON gives, and leaves the rest.
class Reader {
 public:
  explicit Reader(const fs::path& file) : files_{file} {}

  const std::vector<fs::path>& files() const { return files_; }

  // A failure leaves `place_` at the value that caused it.
  template <typename T>
  void ReadWhole(const json& value, T& object) try {
    Read(value, object);
  } catch (const Failure& failure) {
    if (place_.empty()) throw;
    throw Failure("{}: {}", place_.substr(1), failure.what());
  }

 private:
  template <typename T>
  void ReadAt(const std::string& step, const json& value, T& target) {
    place_ += step;
    Read(value, target);
    place_.resize(place_.size() - step.size());
  }

  static void Read(const json& value, bool& flag) { flag = BoolValue(value); }

  template <std::integral T>
  static void Read(const json& value, T& number) {
    number = static_cast<T>(WholeNumber(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
  }

  template <typename T>
    requires std::is_enum_v<T>
  static void Read(const json& value, T& choice) {
    constexpr auto kNames = NamesOf(T{});
    for (size_t i = 0; i < kNames.size() && value.is_string(); ++i) {
      if (Folded(kNames[i]) != Folded(value.get<std::string>())) continue;
      choice = static_cast<T>(i);
      return;
    }
    throw Failure("expected one of \"{}\"", fmt::join(kNames, "\", \""));
  }

  template <typename T, size_t kSize>
  void Read(const json& value, std::array<T, kSize>& array) {
    if (!value.is_array() || value.size() != kSize) throw Failure("expected an array of {}", kSize);
    for (size_t i = 0; i < kSize; ++i) ReadAt(fmt::format("[{}]", i), value[i], array[i]);
  }

  template <typename T>
  void Read(const json& value, std::vector<T>& list) {
    if (!value.is_array()) throw Failure("expected an array");
    list.assign(value.size(), {});
    for (size_t i = 0; i < list.size(); ++i) ReadAt(fmt::format("[{}]", i), value[i], list[i]);
  }

  // A host's only lists of words are its modules of hooks.
  void Read(const json& value, std::vector<uint32_t>& module) {
    if (!value.is_string()) throw Failure("expected the path of a .spv file");
    const std::string text = value.get<std::string>();
    files_.push_back(files_.front().parent_path() / std::u8string(text.begin(), text.end()));
    module = tools::LoadModule(files_.back());
  }

  static void Read(const json&, xenos::Hook&) { RefuseFunction(); }
  static void Read(const json&, xenos::FetchHook&) { RefuseFunction(); }
  [[noreturn]] static void RefuseFunction() {
    throw Failure("a file cannot hold a function; write it in GLSL, for vertex_hooks or pixel_hooks");
  }

  void Read(const json& value, xenos::DrawField& field) {
    field = {};
    if (value.is_null()) return;
    if (!value.contains("offset"))
      throw Failure("expected null, or an object with \"offset\" and perhaps \"bit\"");
    Read<xenos::DrawField>(value, field);
  }

  template <typename T>
    requires std::is_class_v<T>
  void Read(const json& value, T& object) {
    if (!value.is_object()) throw Failure("expected an object");
    for (const auto& item : value.items()) {
      bool is_known = false;
      ForEachMember(object, [&](std::string_view name, auto& member) {
        if (name != item.key()) return;
        is_known = true;
        ReadAt("." + item.key(), item.value(), member);
      });
      if (!is_known) throw Failure("there is no member \"{}\"", item.key());
    }
  }

  std::vector<fs::path> files_;
  std::string place_;
};

std::optional<xenos::Host> ReadyMadeHost(std::string_view name) {
  if (name == "default") return xenos::Host{};
  if (name == "xenia") return xenos::XeniaHost();
  if (name == "recompiler") return xenos::RecompilerHost();
  return std::nullopt;
}

}  // namespace

HostChoice ReadHost(const std::string& name_or_path) {
  constexpr std::string_view kReadyMade = "default, xenia or recompiler";
  if (const auto host = ReadyMadeHost(name_or_path)) return {*host};
  std::error_code unreadable;
  if (name_or_path != "-" && !fs::exists(name_or_path, unreadable) && !unreadable) {
    throw tools::FileFailure(name_or_path, fmt::format("no such file, and not {}", kReadyMade));
  }
  HostChoice choice;
  Reader reader(name_or_path);
  ReadJsonFile(name_or_path, [&](json file) {
    if (file.contains("base")) {
      const auto base = ReadyMadeHost(file["base"].is_string() ? file["base"].get<std::string>() : "");
      if (!base) throw Failure("base: expected {}", kReadyMade);
      choice.host = *base;
      file.erase("base");
    }
    choice.states_spirv_version = file.contains("spirv_version");
    reader.ReadWhole(file, choice.host);
  });
  choice.files = reader.files();
  return choice;
}

xenos::Key ReadKey(const fs::path& path) {
  xenos::Key key;
  ReadJsonFile(path, [&](const json& file) { Reader(path).ReadWhole(file, key); });
  return key;
}

}  // namespace spvs::cli
