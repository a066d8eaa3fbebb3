#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

// Exact decimal numbers in any locale. Coordinates are short decimals, and they are most of an ink
// file, so those take a short cut: an integer and a power of ten that a double holds exactly give a
// correctly rounded quotient.

namespace ductus::detail {

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// `digits` / 10^`decimals`, for up to 19 decimals.
inline double shift_point(std::int64_t digits, std::size_t decimals) {
  // Volatile, so that -ffast-math cannot multiply by a rounded reciprocal.
  static const volatile double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,
                                           1e7,  1e8,  1e9,  1e10, 1e11, 1e12, 1e13,
                                           1e14, 1e15, 1e16, 1e17, 1e18, 1e19};
  return static_cast<double>(digits) / powers[decimals];
}

/// The value of a well-formed number without a sign; the largest double if it is larger.
inline double convert_decimal(const char* first, const char* last) {
  constexpr double largest = std::numeric_limits<double>::max();
#ifdef __cpp_lib_to_chars
  double value = 0;
  if (std::from_chars(first, last, value).ec == std::errc{}) return value;
  return std::find(first, last, '-') == last ? largest : 0.0;
#else
  // libc++ cannot read a double with from_chars. Without a point, strtod ignores the locale.
  const char* mark = std::find_if(first, last, [](char c) { return c == 'e' || c == 'E'; });
  const char* point = std::find(first, mark, '.');
  const char* fraction = point == mark ? mark : point + 1;
  const long power = mark == last ? 0 : std::atol(std::string(mark + 1, last).substr(0, 9).c_str());
  const std::string plain = std::string(first, point).append(fraction, mark) + 'e' +
                            std::to_string(power - (mark - fraction));
  return std::min(std::strtod(plain.c_str(), nullptr), largest);
#endif
}

/// Reads a number such as `-1`, `+.5`, `2.` or `1e-3` at `cursor`, and moves past it.
/// If there is none, returns false and moves nothing.
[[gnu::always_inline]] inline bool scan_number(const char*& cursor, const char* end,
                                               double& value) {
  const char* at = cursor;
  const bool negative = at != end && *at == '-';
  if (negative || (at != end && *at == '+')) ++at;
  const char* const first = at;
  std::uint64_t digits = 0;
  const auto take_digits = [&] {
    const char* const start = at;
    for (; at != end && is_digit(*at); ++at)
      digits = digits * 10 + static_cast<unsigned>(*at - '0');
    return static_cast<std::size_t>(at - start);
  };
  const std::size_t whole = take_digits();
  std::size_t decimals = 0;
  if (at != end && *at == '.') {
    ++at;
    decimals = take_digits();
  }
  if (whole + decimals == 0) return false;

  bool is_short = whole + decimals <= 19 && digits <= std::uint64_t{1} << 53U;
  if (at != end && (*at == 'e' || *at == 'E')) {
    const char* power = at + 1;
    if (power != end && (*power == '-' || *power == '+')) ++power;
    if (power != end && is_digit(*power)) {
      at = std::find_if_not(power, end, is_digit);
      is_short = false;
    }
  }
  const double size = is_short ? shift_point(static_cast<std::int64_t>(digits), decimals)
                               : convert_decimal(first, at);
  value = negative ? -size : size;
  cursor = at;
  return true;
}

/// As `scan_number`, from the start of `text`, which loses what was read.
inline bool take_number(std::string_view& text, double& value) {
  const char* cursor = text.data();
  if (!scan_number(cursor, text.data() + text.size(), value)) return false;
  text.remove_prefix(static_cast<std::size_t>(cursor - text.data()));
  return true;
}

/// The number that is the whole of `text`.
inline std::optional<double> to_number(std::string_view text) {
  double value = 0;
  if (take_number(text, value) && text.empty()) return value;
  return std::nullopt;
}

/// The room that `print_number` needs.
inline constexpr std::size_t max_number_length = 32;

/// Writes the shortest digits that read back as the finite `value`, and returns their end.
inline char* print_number(char* out, double value) {
  char* const end = out + max_number_length;
  const double size = std::abs(value);
  if (size >= 1e15) return std::to_chars(out, end, value).ptr;
  auto whole = static_cast<std::int64_t>(size);
  unsigned thousandths = 0;
  if (static_cast<double>(whole) != size) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): the next line checks the result.
    const auto scaled = static_cast<std::int64_t>(size * 1000 + 0.5);
    if (size >= 1e12 || shift_point(scaled, 3) != size) return std::to_chars(out, end, value).ptr;
    thousandths = static_cast<unsigned>(scaled - whole * 1000);
  }
  *out = '-';
  out += std::bit_cast<std::uint64_t>(value) >> 63U;
  out = std::to_chars(out, out + 16, whole).ptr;
  if (thousandths == 0) return out;
  out[0] = '.';
  out[1] = static_cast<char>('0' + thousandths / 100);
  out[2] = static_cast<char>('0' + thousandths / 10 % 10);
  out[3] = static_cast<char>('0' + thousandths % 10);
  return out + 2 + static_cast<int>(thousandths % 100 != 0) + static_cast<int>(out[3] != '0');
}

}  // namespace ductus::detail
