#include "xnb/cabinet.h"

#include <mspack.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>

namespace spvs::tools {
namespace {

// A file system in memory for libmspack: any file read is `input`, and any file written is `output`.
class MemorySystem : public mspack_system {
 public:
  MemorySystem(View<uint8_t> input, std::vector<uint8_t>& output)
      : mspack_system{}, input_(input), output_(output) {
    open = [](mspack_system* self, const char*, int) -> mspack_file* {
      return new File{{}, static_cast<MemorySystem*>(self)};
    };
    close = [](mspack_file* file) { delete static_cast<File*>(file); };
    read = Read;
    write = Write;
    seek = Seek;
    tell = [](mspack_file* file) { return static_cast<off_t>(static_cast<File*>(file)->position); };
    message = IgnoreMessage;
    // Zeroed, since a damaged stream can copy from parts of the window that it never wrote.
    alloc = [](mspack_system*, size_t size) { return std::calloc(size, 1); };
    free = [](void* memory) { std::free(memory); };
    copy = [](void* from, void* to, size_t size) { std::memcpy(to, from, size); };
  }

 private:
  struct File : mspack_file {
    MemorySystem* system;
    size_t position = 0;
  };

  static void IgnoreMessage(mspack_file* /*file*/, const char* /*format*/, ...) {}

  static int Read(mspack_file* handle, void* buffer, int size) {
    File& file = *static_cast<File*>(handle);
    const size_t count = std::min<size_t>(size, file.system->input_.size() - file.position);
    std::memcpy(buffer, file.system->input_.data() + file.position, count);
    file.position += count;
    return static_cast<int>(count);
  }

  static int Write(mspack_file* handle, void* buffer, int size) {
    std::vector<uint8_t>& output = static_cast<File*>(handle)->system->output_;
    output.insert(output.end(), static_cast<uint8_t*>(buffer), static_cast<uint8_t*>(buffer) + size);
    return size;
  }

  static int Seek(mspack_file* handle, off_t offset, int origin) {
    File& file = *static_cast<File*>(handle);
    const size_t size = file.system->input_.size();
    size_t position = offset;
    if (origin == MSPACK_SYS_SEEK_CUR) position += file.position;
    if (origin == MSPACK_SYS_SEEK_END) position += size;
    if (position > size) return -1;
    file.position = position;
    return 0;
  }

  View<uint8_t> input_;
  std::vector<uint8_t>& output_;
};

}  // namespace

Result<std::vector<uint8_t>> ExtractCabinet(View<uint8_t> cabinet) {
  std::vector<uint8_t> content;
  MemorySystem system(cabinet, content);
  const std::unique_ptr<mscab_decompressor, decltype(&mspack_destroy_cab_decompressor)> decompressor(
      mspack_create_cab_decompressor(&system), mspack_destroy_cab_decompressor);
  mscabd_cabinet* opened = decompressor ? decompressor->open(decompressor.get(), "") : nullptr;
  if (!opened) return Error{ErrorCode::kMalformed, "libmspack does not take the LZX frames"};
  const int status = decompressor->extract(decompressor.get(), opened->files, "");
  decompressor->close(decompressor.get(), opened);
  if (status != MSPACK_ERR_OK) {
    return Error{ErrorCode::kMalformed,
                 "the LZX data is damaged after " + std::to_string(content.size()) + " unpacked bytes"};
  }
  return content;
}

}  // namespace spvs::tools
