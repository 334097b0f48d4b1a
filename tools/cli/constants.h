// The values of constants that --constants names: for every shader, or for those with a given hash.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <vector>

#include "spv_structurize/xenos.h"

namespace spvs::cli {

struct Literals {
  std::vector<xenos::FloatLiteral> floats;
  std::vector<xenos::BoolLiteral> bools;
  std::vector<xenos::LoopLiteral> loops;
  std::map<uint8_t, xenos::TextureWords> textures;
  std::map<uint8_t, uint32_t> vertex_byte_orders;
};

class KnownConstants {
 public:
  KnownConstants() = default;
  // Throws FileFailure.
  explicit KnownConstants(const std::filesystem::path& json_file);

  // A container's own literals take precedence, as they do on the console.
  void AddTo(xenos::Shader& shader, uint64_t hash) const;
  // The fetch constants replace what the key knows of them.
  void AddTo(xenos::Key& key, uint64_t hash) const;

 private:
  Literals for_all_;
  std::map<uint64_t, Literals> by_hash_;
};

}  // namespace spvs::cli
