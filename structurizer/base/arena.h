// Scratch memory that is handed out by bumping a pointer, taken back all at once, and kept for the next use.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <unordered_map>
#include <vector>

// Under AddressSanitizer, all of a chunk that is not handed out is poisoned, and a gap follows each
// allocation.
#if defined(__SANITIZE_ADDRESS__)
#define SPVS_POISONS_ARENA 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SPVS_POISONS_ARENA 1
#endif
#endif
#ifdef SPVS_POISONS_ARENA
#include <sanitizer/asan_interface.h>
#endif

namespace spvs {

class Arena {
 public:
  // Takes back, at its end, all that was allocated during its life. An older Vector must not grow meanwhile.
  class Scope {
   public:
    explicit Scope(Arena& arena) : arena_(arena), used_(arena.used_), next_(arena.next_), end_(arena.end_) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      if (!kept_) arena_.Rewind(used_, next_, end_);
    }

    // Takes nothing back after all.
    void Keep() { kept_ = true; }

   private:
    Arena& arena_;
    size_t used_;
    std::byte* next_;
    std::byte* end_;
    bool kept_ = false;
  };

  template <typename T>
  T* Allocate(size_t count) {
    static_assert(alignof(T) <= kAlignment);
    const size_t bytes = (count * sizeof(T) + kGap + kAlignment - 1) & ~(kAlignment - 1);
    if (bytes > static_cast<size_t>(end_ - next_)) OpenChunk(bytes);
    Unpoison(next_, count * sizeof(T));
    next_ += bytes;
    return reinterpret_cast<T*>(next_ - bytes);
  }

  template <typename T>
  std::span<T> Array(size_t count, const T& value = {}) {
    static_assert(std::is_trivially_destructible_v<T>);
    T* data = Allocate<T>(count);
    std::uninitialized_fill_n(data, count, value);
    return {data, count};
  }

  void Reset() { Rewind(0, nullptr, nullptr); }

 private:
  static constexpr size_t kAlignment = 8;
  static constexpr size_t kChunkBytes = 96 * 1024;

  struct Chunk {
    std::unique_ptr<std::byte[]> bytes;
    size_t size = 0;
  };

#ifdef SPVS_POISONS_ARENA
  static constexpr size_t kGap = 16;
  static void Poison(const std::byte* bytes, size_t size) { __asan_poison_memory_region(bytes, size); }
  static void Unpoison(const std::byte* bytes, size_t size) { __asan_unpoison_memory_region(bytes, size); }
#else
  static constexpr size_t kGap = 0;
  static void Poison(const std::byte* /*bytes*/, size_t /*size*/) {}
  static void Unpoison(const std::byte* /*bytes*/, size_t /*size*/) {}
#endif

  void Rewind(size_t used, std::byte* next, std::byte* end) {
    Poison(next, (used == used_ ? next_ : end) - next);
    for (size_t chunk = used; chunk < used_; ++chunk) Poison(chunks_[chunk].bytes.get(), chunks_[chunk].size);
    used_ = used;
    next_ = next;
    end_ = end;
  }

  [[gnu::noinline]] void OpenChunk(size_t bytes) {
    if (used_ == chunks_.size()) chunks_.emplace_back();
    Chunk& chunk = chunks_[used_];
    if (chunk.size < bytes) {
      // The chunk changes only once the memory is there, so that a host that survives std::bad_alloc can go
      // on.
      const size_t size = std::max(bytes, kChunkBytes);
      chunk = {std::make_unique_for_overwrite<std::byte[]>(size), size};
      Poison(chunk.bytes.get(), size);
    }
    ++used_;
    next_ = chunk.bytes.get();
    end_ = next_ + chunk.size;
  }

  std::vector<Chunk> chunks_;
  size_t used_ = 0;
  std::byte* next_ = nullptr;
  std::byte* end_ = nullptr;
};

template <typename T>
struct ArenaAllocator {
  using value_type = T;

  ArenaAllocator(Arena& source) : arena(&source) {}
  template <typename Other>
  ArenaAllocator(const ArenaAllocator<Other>& other) : arena(other.arena) {}

  T* allocate(size_t count) { return arena->Allocate<T>(count); }
  void deallocate(T* /*data*/, size_t /*count*/) {}
  bool operator==(const ArenaAllocator&) const = default;

  Arena* arena;
};

template <typename Key, typename Value>
using HashMap = std::unordered_map<Key, Value, std::hash<Key>, std::equal_to<>,
                                   ArenaAllocator<std::pair<const Key, Value>>>;

}  // namespace spvs
