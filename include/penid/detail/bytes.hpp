#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include "ductus/number.hpp"

namespace penid::detail {

static_assert(std::endian::native == std::endian::little, "profiles are little-endian");

template <class T>
std::string_view bytes_of(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

/// FNV-1a over 64-bit words, the last padded with zeros, with a rotation that carries high bits
/// back down. Every step is invertible, so any damage within one word changes the result.
inline std::uint64_t checksum(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325U ^ bytes.size();
  const auto mix = [&hash](const char* from, std::size_t count) {
    std::uint64_t word = 0;
    std::memcpy(&word, from, count);
    hash = std::rotl((hash ^ word) * 0x100000001b3U, 29);
  };
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) mix(bytes.data(), 8);
  if (!bytes.empty()) mix(bytes.data(), bytes.size());
  return hash;
}

struct ByteWriter {
  std::string bytes;

  template <class T>
  void number(T value) {
    bytes += bytes_of(std::span<const T>(&value, 1));
  }
  void count(std::size_t value) { number(static_cast<std::uint32_t>(value)); }
  void floats(std::span<const float> values) { bytes += bytes_of(values); }
  void text(std::string_view value) {
    count(value.size());
    bytes += value;
  }
};

/// Past the end, or at a float that is not finite, it reads zeros and remembers the failure.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool failed() const { return failed_; }
  [[nodiscard]] std::size_t left() const { return rest_.size(); }

  template <class T>
  T number() {
    T value{};
    copy_to(&value, sizeof value);
    return value;
  }
  std::size_t count() { return number<std::uint32_t>(); }
  std::string_view text() { return take(count()); }
  void floats(std::span<float> values) {
    copy_to(values.data(), values.size_bytes());
    for (const float value : values) failed_ |= !ductus::is_finite(value);
  }

 private:
  std::string_view take(std::size_t size) {
    failed_ |= size > rest_.size();
    const std::string_view taken = rest_.substr(0, failed_ ? 0 : size);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  void copy_to(void* to, std::size_t size) {
    const std::string_view taken = take(size);
    std::copy(taken.begin(), taken.end(), static_cast<char*>(to));
  }

  std::string_view rest_;
  bool failed_ = false;
};

}  // namespace penid::detail
