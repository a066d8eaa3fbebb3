#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "ductus/detail/decimal.hpp"
#include "ductus/io/table/table.hpp"

// The numbers that a table's texts stand for.

namespace ductus::detail {

/// Removes `count` digits and the one of `marks` that follows them, and returns their value.
inline std::optional<int> take_digits(std::string_view& text, std::size_t count,
                                      std::string_view marks) {
  if (text.size() <= count || marks.find(text[count]) == marks.npos) return std::nullopt;
  int value = 0;
  for (const char digit : text.substr(0, count)) {
    if (!is_digit(digit)) return std::nullopt;
    value = value * 10 + (digit - '0');
  }
  text.remove_prefix(count + 1);
  return value;
}

/// The milliseconds of an ISO 8601 time, with or without its date: "2024-05-01T12:00:03.25Z".
/// A time zone is taken to be the same throughout.
inline std::optional<double> iso_time(std::string_view text) {
  double days = 0;
  if (const auto year = take_digits(text, 4, "-")) {
    const auto month = take_digits(text, 2, "-");
    const auto day = take_digits(text, 2, "T ");
    if (!month || !day) return std::nullopt;
    const auto date = std::chrono::year(*year) / *month / *day;
    if (!date.ok()) return std::nullopt;
    days = static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count());
  }
  const auto hours = take_digits(text, 2, ":");
  const auto minutes = take_digits(text, 2, ":");
  double seconds = 0;
  if (!hours || !minutes || !take_number(text, seconds)) return std::nullopt;
  if (!text.empty() && !contains("Z+-", text.substr(0, 1)) && text != " UTC") return std::nullopt;
  return ((days * 24 + *hours) * 60 + *minutes) * 60'000 + seconds * 1000;
}

/// What a text stands for in a numeric column: a number, a missing one, a date, a flag such as
/// "true", or the name of a stroke.
inline std::optional<double> cell_value(Column& column, std::string_view text) {
  if (const auto number = to_number(text)) return number;
  const Role role = column.meaning.role;
  const std::string word = lowered(text);
  if (word.empty() || is_among(word, "nan null none na n/a #n/a undefined -")) return unknown;
  if (role >= Role::pointer) return static_cast<double>(std::hash<std::string_view>()(text) >> 12U);
  if (const auto time = role == Role::t ? iso_time(text) : std::nullopt) {
    column.meaning.ms_per_tick = 1;
    return time;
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
