#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>

#include "ductus/io/options.hpp"
#include "ductus/io/table/cut.hpp"
#include "ductus/io/table/resolve.hpp"
#include "ductus/io/table/table.hpp"

// Tells what bare rows of numbers hold from their values, or says that it cannot.

namespace ductus::detail {

/// Offsets change sign and size from row to row; positions creep.
inline bool look_like_offsets(std::span<const double> x, std::span<const double> y) {
  double size = 0;
  double change = 0;
  bool has_negative = false;
  for (const auto values : {x, y}) {
    for (std::size_t row = 0; row < values.size(); ++row) {
      has_negative = has_negative || values[row] < 0;
      size += std::abs(values[row]);
      change += std::abs(values[row] - values[row == 0 ? 0 : row - 1]);
    }
  }
  return has_negative && change > 0.2 * size;
}

/// A time, a pressure, or `Role::other` if it could be either or something else.
inline Role guess_channel(const Table& table, std::span<const double> values) {
  std::size_t rises = 0;
  std::size_t falls = 0;
  std::size_t steps = 0;
  bool counts = true;  // as a stroke's number does
  auto group = table.groups.begin();
  for (std::size_t row = 1; row < values.size(); ++row) {
    while (group != table.groups.end() && group->row < row) ++group;
    const double step = values[row] - values[row - 1];
    if ((group != table.groups.end() && group->row == row) || !is_finite(step)) continue;
    ++steps;
    rises += step > 0 ? 1 : 0;
    falls += step < 0 ? 1 : 0;
    counts = counts && (step == 0 || step == 1);
  }
  const bool is_share =
      std::ranges::all_of(values, [](double v) { return !is_finite(v) || (v >= 0 && v <= 1); });
  const bool climbs = rises > 10 * falls && !(counts && rises < steps);
  if (!is_share) return climbs || steps == 0 ? Role::t : Role::other;
  if (climbs) return rises >= 8 && falls == 0 ? Role::t : Role::other;
  return is_binary(values) && rises + falls > 0 ? Role::other : Role::pressure;
}

inline bool is_stroke5(const Table& table) {
  if (table.columns.size() != 5) return false;
  const auto flags = std::span(table.columns).last(3);
  if (!std::ranges::all_of(flags, is_binary, &Column::numbers)) return false;
  for (std::size_t row = 0; row < table.rows; ++row) {
    if (flags[0].numbers[row] + flags[1].numbers[row] + flags[2].numbers[row] != 1) return false;
  }
  return true;
}

inline bool is_stroke3(const Table& table, Format format) {
  if (table.columns.size() != 3 || !is_binary(table.columns[2].numbers)) return false;
  if (format == Format::stroke3) return true;
  return table.rows > 0 && table.columns[2].numbers.back() == 1 &&
         look_like_offsets(table.columns[0].numbers, table.columns[1].numbers);
}

inline void assign_roles(Table& table, std::initializer_list<Role> roles) {
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    table.columns[index].meaning = {index < roles.size() ? roles.begin()[index] : Role::ignored};
  }
}

/// Gives roles to columns of numbers that have no names. Each must have one number a row.
/// Returns what that says of the points.
inline Result<PointKind> name_columns(Table& table, const ColumnMap& map, Format format) {
  if (table.rows == 0) return Error{"there are no points"};
  const std::size_t width = table.columns.size();
  if (!map.by_position.empty()) {
    if (map.by_position.size() > width) {
      return Error{"--columns lists more than the " + std::to_string(width) + " values in a row"};
    }
    assign_roles(table, {});
    for (std::size_t index = 0; index < map.by_position.size(); ++index) {
      table.columns[index].meaning = map.by_position[index];
    }
    return PointKind::automatic;
  }
  if (is_stroke5(table)) {
    assign_roles(table, {Role::dx, Role::dy, Role::ignored, Role::stroke_end, Role::padding});
    return PointKind::shape;
  }
  if (is_stroke3(table, format)) {
    assign_roles(table, {Role::dx, Role::dy, Role::stroke_end});
    return PointKind::shape;
  }
  if (format == Format::stroke3) return Error{"a row of stroke-3 is dx, dy and then 0 or 1"};
  if (width < 2) return Error{"a point needs an x and a y"};
  if (width == 3 && is_binary(table.columns[2].numbers) && table.groups.size() < 2 &&
      table.rows > 1) {
    return Error{
        "these rows could be sketch-rnn offsets or positions; settle it with --format stroke3, or "
        "with --columns x,y,t or x,y,pressure or x,y,stroke_end or x,y,pen_down"};
  }
  const auto is_date = [](double value) { return is_finite(value) && value > 1e9; };
  if (std::ranges::all_of(table.columns[0].numbers, is_date)) {
    return Error{"each point seems to start with its time; settle it with --columns, as in t,x,y"};
  }
  assign_roles(table, {Role::x, Role::y});
  for (std::size_t index = 2; index < width; ++index) {
    const Role role = guess_channel(table, table.columns[index].numbers);
    if (role == Role::other || table.find(role) != nullptr) {
      return Error{"what value " + std::to_string(index + 1) +
                   " of each point holds is in doubt; settle it with --columns, as in --columns "
                   "x,y,t or x,y,pressure or x,y,stroke"};
    }
    table.columns[index].meaning.role = role;
  }
  return PointKind::automatic;
}

/// As `cut_table`, for columns without names.
inline Result<std::span<Ink>> cut_unnamed(Table& table, Collector& collector, const ColumnMap& map,
                                          const ReadOptions& options) {
  const Result<PointKind> points = name_columns(table, map, options.format);
  if (!points) return points.error();
  for (Column& column : table.columns) {
    if (column.is_numeric() || column.meaning.role == Role::ignored) continue;
    column.name = "id";
    for (std::size_t row = 0; row < table.rows; ++row) {
      if (is_finite(column.numbers[row])) column.set_text(row, to_text(column.numbers[row]), true);
    }
  }
  auto inks = cut_table(table, collector, {}, options);
  if (inks) std::ranges::for_each(*inks, [&](Ink& ink) { ink.points = *points; });
  return inks;
}

}  // namespace ductus::detail
