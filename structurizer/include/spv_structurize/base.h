// The vocabulary that every other header shares: views, errors and results.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "spv_structurize/export.h"

namespace spvs {

// A read-only view of contiguous elements; std::span for hosts on C++17.
template <typename T>
class View {
 public:
  constexpr View() = default;
  constexpr View(const T* data, size_t size) : data_(data), size_(size) {}
  template <typename Container, typename = decltype(std::declval<const Container&>().data())>
  constexpr View(const Container& container) : View(container.data(), container.size()) {}

  constexpr const T* data() const { return data_; }
  constexpr size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr const T* begin() const { return data_; }
  constexpr const T* end() const { return data_ + size_; }
  constexpr const T& operator[](size_t index) const { return data_[index]; }

 private:
  const T* data_ = nullptr;
  size_t size_ = 0;
};

enum class ErrorCode : uint8_t {
  kMalformed = 1,  // The input breaks the rules of its format.
  kUnsupported,    // The input may be well formed, but cannot be handled.
  kLimitExceeded,  // The input is past a documented limit.
  kCheckFailed,    // A checked module breaks a rule, or differs from its source.
};

struct Error {
  ErrorCode code;
  std::string message;  // Names the place and the cause.
};

// A value, or the error that prevented it. Test it before dereferencing.
template <typename T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  T& operator*() { return *value_; }
  const T& operator*() const { return *value_; }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }
  const Error& error() const { return error_; }

 private:
  std::optional<T> value_;
  Error error_{};
};

// Success, or an error. True on success.
class [[nodiscard]] Status {
 public:
  Status() = default;
  Status(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_; }
  const Error& error() const { return *error_; }

 private:
  std::optional<Error> error_;
};

}  // namespace spvs
