#pragma once

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "ductus/detail/decimal.hpp"
#include "ductus/io/table/table.hpp"

// The numbers that a table's texts stand for.

namespace ductus::detail {

/// Removes a whole number and the `mark` that follows it, and returns the number.
inline std::optional<int> take_part(std::string_view& text, std::string_view mark) {
  std::uint16_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const std::string_view rest = text.substr(static_cast<std::size_t>(end - text.data()));
  if (error != std::errc{} || !rest.starts_with(mark)) return std::nullopt;
  text = rest.substr(mark.size());
  return value;
}

/// The milliseconds of an ISO 8601 time, "2024-05-01T12:00:03.25Z", of a time without its date, or
/// of a duration: "00:03,25" or "0 days 00:00:03.25". A time zone is taken to be the same
/// throughout.
inline std::optional<double> clock_time(std::string_view text) {
  double days = take_part(text, " days ").value_or(0);
  if (const auto year = take_part(text, "-")) {
    const int month = take_part(text, "-").value_or(0);
    const int day = take_part(text, text.find('T') < 3 ? "T" : " ").value_or(0);
    const auto date = std::chrono::year(*year) / month / day;
    if (std::max(month, day) > 31 || !date.ok()) return std::nullopt;
    days = static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count());
  }
  const auto first = take_part(text, ":");
  const auto second = take_part(text, ":");
  std::string pointed(text);
  std::ranges::replace(pointed, ',', '.');
  text = pointed;
  double seconds = 0;
  // Without a fraction, "12:30" could be hours and minutes.
  if (!first || (!second && !contains(text, ".")) || !take_number(text, seconds))
    return std::nullopt;
  if (!text.empty() && !contains("Z+-", text.substr(0, 1)) && text != " UTC") return std::nullopt;
  const int minutes = second ? *first * 60 + *second : *first;
  return (days * 24 * 60 + minutes) * 60'000 + seconds * 1000;
}

/// What a text stands for in a numeric column: a number, a missing one, a date, a flag such as
/// "true", or the name of a stroke.
inline std::optional<double> cell_value(Column& column, std::string_view text) {
  if (const auto number = to_number(text)) return number;
  const Role role = column.meaning.role;
  const std::string word = lowered(text);
  if (word.empty() || is_among(word, "nan null none na n/a #n/a undefined -")) return unknown;
  if (role >= Role::pointer) return static_cast<double>(std::hash<std::string_view>()(text) >> 12U);
  if (const auto time = role == Role::t ? clock_time(text) : std::nullopt) {
    column.meaning.ms_per_tick = 1;
    return time;
  }
  if (role == Role::pressure && text.ends_with('%')) {
    const auto percent = to_number(trimmed(text.substr(0, text.size() - 1)));
    return percent ? std::optional(*percent / 100) : std::nullopt;
  }
  if (role < Role::buttons) return std::nullopt;
  if (is_among(word, "true yes")) return 1;
  if (is_among(word, "false no")) return 0;
  const double in_contact = role == Role::pen_up ? 0 : 1;
  if (is_among(word, "down pendown pen_down")) return in_contact;
  if (is_among(word, "up penup pen_up hover")) return 1 - in_contact;
  return std::nullopt;
}

/// What a column holds, given that its first value is `text` and no number. A short name may
/// mislead: "p" may be a participant, "state" a place, and "id" the ink's name.
inline Role role_given_text(const Meaning& meaning, std::string_view text) {
  if (meaning.role == Role::index && !text.empty()) return Role::ink;
  const bool is_optional = meaning.role >= Role::pressure && meaning.role < Role::pointer;
  Column column{{}, meaning};
  if (!is_optional || meaning.rank == 0 || cell_value(column, text)) return meaning.role;
  return meaning.role == Role::pen_down ? Role::event : Role::other;
}

}  // namespace ductus::detail
