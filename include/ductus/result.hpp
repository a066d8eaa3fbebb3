#pragma once

#include <array>
#include <cassert>
#include <cstdio>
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

namespace detail {

/// A short error, by `printf`'s rules. It compiles much faster than a sum of strings does.
template <class... Values>
[[gnu::cold, gnu::noinline]] Error failure(const char* pattern, Values... values) {
  if constexpr (sizeof...(Values) == 0) {
    return {pattern};
  } else {
    std::array<char, 200> text{};
    std::snprintf(text.data(), text.size(), pattern, values...);
    return failure(text.data());
  }
}

}  // namespace detail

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
