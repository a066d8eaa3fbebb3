#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "ductus/io/parsed.hpp"
#include "ductus/io/table/cut.hpp"
#include "ductus/io/table/unnamed.hpp"

// .svc and SVC2004 text: the number of rows, then rows of x, y, time and button, and in the longer
// form azimuth, altitude and pressure, all as Wintab reports them.

namespace ductus::detail {

inline bool is_svc(const Table& table, bool is_counted, Format format) {
  const std::size_t width = table.columns.size();
  const bool fits = width == 7 || (width >= 4 && (is_counted || is_svc_format(format)));
  return fits && table.rows > 0 && is_binary(table.columns[3].numbers);
}

inline Result<std::span<Ink>> cut_svc(Table& table, std::optional<double> stated_rows,
                                      Collector& collector, ReadOptions options) {
  std::vector<Error>& errors = collector.parsed().errors;
  const auto rows = static_cast<double>(table.rows + errors.size());
  if (stated_rows && rows + 1 < *stated_rows) {
    errors.push_back({"the file is cut short: it has " + to_text(rows) + " of its " +
                      to_text(*stated_rows) + " rows"});
  }
  assign_roles(table, {Role::x, Role::y, Role::t, Role::pen_down, Role::azimuth, Role::altitude,
                       Role::pressure});
  if (table.columns.size() < 7) assign_roles(table, {Role::x, Role::y, Role::t, Role::pen_down});
  const auto pressure = table.numbers(Role::pressure);
  if (!is_svc_format(options.format)) {
    const bool starts = zeros_start_strokes(table.columns[3].numbers, pressure);
    options.format = starts ? Format::svc2004 : Format::svc;
  }
  // These tablets have at least 1,024 levels, however lightly one person writes.
  const Units units{.least_full_pressure = 1023, .y_grows_upward = true};
  auto inks = cut_table(table, collector, units, options);
  if (inks) inks->front().points = PointKind::sampled;
  return inks;
}

}  // namespace ductus::detail
