#pragma once

#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <limits>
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

/// Appends the shortest text that reads back as the finite `value`, in any locale.
inline void append_number(std::string& text, double value) {
  std::array<char, 32> digits;
  text.append(digits.data(),
              std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
}

inline std::string to_text(double value) {
  std::string text;
  append_number(text, value);
  return text;
}

}  // namespace ductus
