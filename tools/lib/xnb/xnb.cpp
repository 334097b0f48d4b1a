// A packed .xnb is a header and a run of LZX frames. libmspack offers no call for bare LZX, but a cabinet's
// data blocks are those same frames, so they are put in a one-file cabinet ([MS-CAB]) and extracted.
#include "xnb/xnb.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "xnb/cabinet.h"

namespace spvs::tools {
namespace {

constexpr size_t kFlagsOffset = 5;
constexpr size_t kUnpackedSizeOffset = 10;
constexpr size_t kHeaderSize = 14;
constexpr uint8_t kLzxFlag = 0x80;
constexpr uint32_t kFullFrameSize = 32768;

struct Frame {
  View<uint8_t> packed;
  uint32_t unpacked_size;
};

// Reads frames until they hold `unpacked_size` bytes. What follows them is padding.
Result<std::vector<Frame>> ReadFrames(View<uint8_t> file, size_t unpacked_size) {
  const auto half = [&](size_t at) { return uint32_t{file[at]} << 8 | file[at + 1]; };
  std::vector<Frame> frames;
  for (size_t at = kHeaderSize, total = 0; total < unpacked_size; total += frames.back().unpacked_size) {
    const bool states_size = at < file.size() && file[at] == 0xFF;
    const size_t data = at + (states_size ? 5 : 2);
    if (data > file.size() || half(data - 2) > file.size() - data) {
      return Error{ErrorCode::kMalformed, fmt::format("offset {:#x}: the file ends inside an LZX frame", at)};
    }
    const uint32_t size = states_size ? half(at + 1) : kFullFrameSize;
    const size_t expected = std::min<size_t>(kFullFrameSize, unpacked_size - total);
    if (size != expected) {
      return Error{
          ErrorCode::kMalformed,
          fmt::format("offset {:#x}: the LZX frame unpacks to {} bytes, not {}", at, size, expected)};
    }
    frames.push_back({{file.data() + data, half(data - 2)}, size});
    at = data + half(data - 2);
  }
  return frames;
}

std::vector<uint8_t> WrapInCabinet(const std::vector<Frame>& frames, uint32_t unpacked_size) {
  constexpr uint32_t kFileEntryOffset = 44;
  constexpr uint32_t kDataOffset = 62;
  constexpr uint32_t kLzxWith64KiBWindow = 16 << 8 | 3;
  std::vector<uint8_t> cabinet = {'M', 'S', 'C', 'F'};
  const auto put = [&](int width, std::initializer_list<size_t> values) {
    for (const size_t value : values) {
      for (int i = 0; i < width; ++i) cabinet.push_back(static_cast<uint8_t>(value >> (8 * i)));
    }
  };
  size_t size = kDataOffset;
  for (const Frame& frame : frames) size += 8 + frame.packed.size();

  put(4, {0, size, 0, kFileEntryOffset, 0});  // CFHEADER,
  put(2, {0x0103, 1, 1, 0, 0, 0});            // version 1.3, with one folder and one file.
  put(4, {kDataOffset});                      // CFFOLDER
  put(2, {frames.size(), kLzxWith64KiBWindow});
  put(4, {unpacked_size, 0});  // CFFILE,
  put(2, {0, 0, 0, 0, 'x'});   // named "x".
  for (const Frame& frame : frames) {
    put(4, {0});  // CFDATA, with no checksum.
    put(2, {frame.packed.size(), frame.unpacked_size});
    cabinet.insert(cabinet.end(), frame.packed.begin(), frame.packed.end());
  }
  return cabinet;
}

}  // namespace

bool IsPackedXnb(View<uint8_t> file) {
  return file.size() > kFlagsOffset && std::memcmp(file.data(), "XNBx", 4) == 0 &&
         (file[kFlagsOffset] & kLzxFlag) != 0;
}

Result<std::vector<uint8_t>> UnpackXnb(View<uint8_t> file) {
  if (!IsPackedXnb(file) || file.size() < kHeaderSize) {
    return Error{ErrorCode::kMalformed, "offset 0: no whole header of a packed Xbox 360 .xnb file"};
  }
  uint32_t unpacked_size = 0;
  for (int i = 0; i < 4; ++i) unpacked_size |= uint32_t{file[kUnpackedSizeOffset + i]} << (8 * i);
  if (unpacked_size > kMaxUnpackedXnbSize) {
    return Error{ErrorCode::kLimitExceeded,
                 fmt::format("offset {:#x}: the file unpacks to {} bytes, past the limit of {}",
                             kUnpackedSizeOffset, unpacked_size, kMaxUnpackedXnbSize)};
  }
  const auto frames = ReadFrames(file, unpacked_size);
  if (!frames) return frames.error();
  return ExtractCabinet(WrapInCabinet(*frames, unpacked_size));
}

}  // namespace spvs::tools
