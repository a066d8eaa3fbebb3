#pragma once

#include <algorithm>
#include <charconv>
#include <limits>
#include <optional>
#include <string_view>
#include <system_error>

#include "ductus/number.hpp"

namespace ductus::detail {

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Reads a number such as `-1`, `+.5`, `2.` or `1e-3` at `cursor`, in any locale, and moves past
/// it. One too large for a double reads as the largest. If there is none, returns false and moves
/// nothing.
inline bool scan_number(const char*& cursor, const char* end, double& value) {
  const bool negative = cursor != end && *cursor == '-';
  const char* const first = cursor + (negative || (cursor != end && *cursor == '+') ? 1 : 0);
  if (first == end || !(is_digit(*first) || *first == '.')) return false;
  double size = 0;
  const auto [last, error] = std::from_chars(first, end, size);
  if (last == first) return false;
  if (error != std::errc{} && std::find(first, last, '-') == last)
    size = std::numeric_limits<double>::max();
  value = negative ? -size : size;
  cursor = last;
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

}  // namespace ductus::detail
