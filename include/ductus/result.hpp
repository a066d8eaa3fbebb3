#pragma once

#include <cassert>
#include <optional>
#include <string>
#include <utility>

namespace ductus {

/// Why a call failed, in words that name the cause.
struct Error {
  std::string message;

  /// The same error, said of `place`: "stroke 2: x is empty".
  [[nodiscard]] Error in(const std::string& place) const { return {place + ": " + message}; }
};

/// A value, or the error that prevented it. Test it before using `*` or `->`.
template <class T = void>
class [[nodiscard]] Result {
 public:
  Result(const T& value) : value_(value) {}
  Result(T&& value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }

  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  T&& operator*() && { return std::move(**this); }
  T& operator*() & {
    assert(value_);
    return *value_;
  }
  const T& operator*() const& {
    assert(value_);
    return *value_;
  }

  /// Its message is empty on success.
  [[nodiscard]] const Error& error() const { return error_; }

 private:
  std::optional<T> value_;
  Error error_;
};

/// Success (`return {};`), or an error.
template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Error error) : failed_(true), error_(std::move(error)) {}

  explicit operator bool() const { return !failed_; }
  [[nodiscard]] const Error& error() const { return error_; }

 private:
  bool failed_ = false;
  Error error_;
};

}  // namespace ductus
