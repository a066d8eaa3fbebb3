#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "ductus/io/table/table.hpp"
#include "ductus/io/units/convert.hpp"

// Settles what a table's columns hold where their names do not say, or where they have none.

namespace ductus::detail {

/// Where x, y, t, pressure, tilt_x and tilt_y come from. An absent one is empty.
using ChannelSources = std::array<std::span<const double>, 6>;

constexpr bool is_new_id(double before, double id) {
  return is_finite(before) && is_finite(id) ? before != id : is_finite(id);
}

inline bool is_binary(std::span<const double> values) {
  return std::ranges::all_of(values, [](double v) { return is_finite(v) && (v == 0 || v == 1); });
}

/// The column of `role`, or else the running sum of the column of `steps`.
inline std::span<const double> absolute_values(Table& table, Role role, Role steps) {
  if (const auto values = table.numbers(role); !values.empty()) return values;
  const auto values = table.numbers(steps);
  double sum = 0;
  for (double& value : values) {
    if (is_finite(value)) value = sum += value;
  }
  return values;
}

inline Error missing_coordinates(const Table& table) {
  std::string names;
  for (std::size_t index = 0; index < std::min<std::size_t>(table.columns.size(), 12); ++index) {
    names += (index == 0 ? " among " : ", ") + excerpt(table.columns[index].name);
  }
  return {"found no x and y" + names + "; name them with --columns x=NAME,y=NAME"};
}

/// Chooses the columns for a stroke's channels, and adds to `units` what their names say.
inline Result<ChannelSources> resolve_channels(Table& table, Units& units) {
  // A "p" that is only ever 0 or 1 is the pen's state, as in sketch-rnn's "dx, dy, p".
  Column* const pressure = table.find(Role::pressure);
  if (pressure != nullptr && plain_name(pressure->name) == "p" && is_binary(pressure->numbers) &&
      std::ranges::count(pressure->numbers, 1.0) > 0) {
    pressure->meaning.role = table.find(Role::x) == nullptr ? Role::stroke_end : Role::pen_down;
  }
  ChannelSources sources{absolute_values(table, Role::x, Role::dx),
                         absolute_values(table, Role::y, Role::dy),
                         absolute_values(table, Role::t, Role::dt),
                         table.numbers(Role::pressure),
                         table.numbers(Role::tilt_x),
                         table.numbers(Role::tilt_y)};
  if (sources[0].empty() || sources[1].empty()) return missing_coordinates(table);

  const Column* time = table.find(table.numbers(Role::t).empty() ? Role::dt : Role::t);
  if (time != nullptr && units.ms_per_tick == 0) units.ms_per_tick = time->meaning.ms_per_tick;
  if (!sources[3].empty()) {
    const std::string name = lowered(pressure->name);
    const bool is_percent =
        contains(name, "%") || contains(name, "percent") || contains(name, "pct");
    const auto is_large = [](double value) { return is_finite(value) && value > 1; };
    if (is_percent && std::ranges::any_of(sources[3], is_large)) units.full_pressure = 100;
    units.is_force = contains(name, "force");
  }
  for (const double full : table.numbers(Role::max_pressure)) {
    if (is_finite(full)) units.full_pressure = std::max(units.full_pressure, full);
  }

  const auto has_reading = [](auto values) {
    return std::ranges::any_of(values, [](double v) { return is_finite(v) && v != 0; });
  };
  if (has_reading(sources[4]) || has_reading(sources[5])) {
    units.pose = Pose::tilt;
    return sources;
  }
  sources[4] = table.numbers(Role::azimuth);
  sources[5] = table.numbers(Role::altitude);
  if (units.pose == Pose::tilt) units.pose = Pose::azimuth_altitude;
  const auto tilt = table.numbers(Role::tilt);
  if (sources[4].empty()) {
    sources[4] = table.numbers(Role::orientation);
    sources[5] = tilt;
    units.pose = Pose::android;
  } else if (sources[5].empty() && std::ranges::any_of(tilt, [](double v) { return v > 90; })) {
    sources[5] = tilt;  // Wintab's altitude, under the name that handwriting studies give it
  }
  return sources;
}

/// Tells what the columns that number things really number.
inline void resolve_identities(Table& table) {
  Column* ink = table.find(Role::ink);
  if (ink != nullptr && table.rows > 2 && ink->runs.size() == table.rows) {
    *std::exchange(ink, nullptr) = {{}, {Role::ignored}};  // "sample" counts the rows
  }

  if (const auto index = table.numbers(Role::index); !index.empty()) {
    Column& column = *table.find(Role::index);
    const bool has_strokes = table.find(Role::stroke) != nullptr;
    std::size_t repeats = 0;
    for (std::size_t row = 1; row < index.size(); ++row) {
      repeats += is_new_id(index[row - 1], index[row]) ? 0U : 1U;
    }
    if (2 * repeats < index.size() - 1) {
      // It counts the points, so a stroke starts wherever it starts again.
      double before = index[0];
      double stroke = 0;
      for (double& value : index) {
        if (is_finite(value) && std::exchange(before, value) > value && value == 0) ++stroke;
        value = stroke;
      }
      column.meaning.role = has_strokes || stroke == 0 ? Role::ignored : Role::stroke;
    } else if (!has_strokes) {
      column.meaning.role = repeats + 1 == index.size() ? Role::ignored : Role::stroke;
    } else if (ink == nullptr) {
      column.meaning.role = Role::ink;
      for (std::size_t row = 0; row < index.size(); ++row) {
        if (is_finite(index[row])) column.set_text(row, to_text(index[row]), true);
      }
    }
  }

  // Strokes whose rows take turns are fingers that are down together.
  const auto ids = table.numbers(Role::stroke);
  std::size_t changes = 0;
  std::size_t returns = 0;
  for (std::size_t row = 1; row < ids.size(); ++row) {
    if (!is_new_id(ids[row - 1], ids[row])) continue;
    ++changes;
    const auto recent = ids.first(row).last(std::min<std::size_t>(row, 5));
    returns += std::ranges::find(recent, ids[row]) != recent.end() ? 1U : 0U;
  }
  if (returns > 2 && 2 * returns > changes && table.find(Role::pointer) == nullptr) {
    table.find(Role::stroke)->meaning.role = Role::pointer;
  }
}

}  // namespace ductus::detail
