// What the file readers share: bounded access to a file, and errors that name a place in it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.h"
#include "spv_structurize/xenos_files.h"

namespace spvs::xenos {

inline constexpr size_t kSlotBytes = 12;

// A part of a file. Positions count from its start and are wide enough for any sum of 32-bit fields. What is
// outside it reads as zero, so a missing check cannot become a stray access.
class Bytes {
 public:
  explicit Bytes(std::span<const uint8_t> file) : data_(file) {}

  size_t size() const { return data_.size(); }
  std::span<const uint8_t> span() const { return data_; }
  std::string_view chars() const { return {reinterpret_cast<const char*>(data_.data()), size()}; }
  size_t file_offset() const { return file_offset_; }

  bool Has(uint64_t at, uint64_t count) const { return at <= size() && count <= size() - at; }

  // As much of the range as there is.
  Bytes Part(uint64_t at, uint64_t count = UINT64_MAX) const;

  uint32_t Word(uint64_t at, ByteOrder order = ByteOrder::kBig) const {
    if (!Has(at, 4)) return 0;
    const uint8_t* b = &data_[at];
    return order == ByteOrder::kBig ? uint32_t{b[0]} << 24 | b[1] << 16 | b[2] << 8 | b[3]
                                    : uint32_t{b[3]} << 24 | b[2] << 16 | b[1] << 8 | b[0];
  }

  std::vector<uint32_t> Words(ByteOrder order = ByteOrder::kBig) const;

  template <typename... Parts>
  Error Malformed(uint64_t at, const Parts&... cause) const {
    return MakeError(ErrorCode::kMalformed, "offset ", Hex(file_offset_ + at), ": ", cause...);
  }

  static std::string Hex(uint64_t value);

 private:
  std::span<const uint8_t> data_;
  size_t file_offset_ = 0;
};

// The words as the console keeps them.
std::vector<uint8_t> ConsoleBytes(std::span<const uint32_t> words);

// The hash by which Xenia names big-endian microcode, and the one that it used until December 2020.
uint64_t XeniaHash(std::span<const uint8_t> microcode);
uint64_t OldXeniaHash(std::span<const uint8_t> microcode);

// The hash by which static recompilers know a container.
uint64_t ContainerHash(std::span<const uint8_t> container);

}  // namespace spvs::xenos
