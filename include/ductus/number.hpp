#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>

namespace ductus {

/// Stands for a reading that is missing at one point, such as a time. Test with `is_finite`.
inline constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

/// `std::isfinite`, from the bits, because -ffast-math folds the standard one to `true`.
constexpr bool is_finite(double value) {
  return (std::bit_cast<std::uint64_t>(value) << 1U) < (std::uint64_t{0x7ff} << 53U);
}
constexpr bool is_finite(float value) {
  return (std::bit_cast<std::uint32_t>(value) << 1U) < (std::uint32_t{0xff} << 24U);
}

namespace detail {

/// The room that `print_number` needs.
inline constexpr std::size_t max_number_length = 32;

/// Writes the shortest digits that read back as the finite `value`, and returns their end. Only the
/// very small and the very large get an exponent.
inline char* print_number(char* out, double value) {
  const bool plain = std::abs(value) >= 1e-5 && std::abs(value) < 1e15;
  const auto format = plain ? std::chars_format::fixed : std::chars_format::general;
  return std::to_chars(out, out + max_number_length, value, format).ptr;
}

/// Appends a JSON array, with `null` for what is not finite.
inline void append_json_numbers(std::string& json, std::span<const double> values) {
  std::array<char, 4096> block;
  char* out = block.data();
  json += '[';
  for (const double value : values) {
    if (out > block.data() + block.size() - max_number_length - 1) {
      json.append(block.data(), static_cast<std::size_t>(out - block.data()));
      out = block.data();
    }
    out = is_finite(value) ? print_number(out, value) : std::copy_n("null", 4, out);
    *out++ = ',';
  }
  if (!values.empty()) json.append(block.data(), static_cast<std::size_t>(out - block.data()) - 1);
  json += ']';
}

}  // namespace detail

/// Appends the shortest text that reads back as the finite `value`, in any locale.
inline void append_number(std::string& text, double value) {
  std::array<char, detail::max_number_length> digits;
  text.append(digits.data(), detail::print_number(digits.data(), value));
}

/// `append_number` into a new string.
inline std::string to_text(double value) {
  std::string text;
  append_number(text, value);
  return text;
}

}  // namespace ductus
