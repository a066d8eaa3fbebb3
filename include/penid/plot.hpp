#pragma once

// Writers as SVG. It needs neither Eigen nor the rest of penid. See docs/web.md.

#include <algorithm>
#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "penid/plot/confusion.hpp"
#include "penid/plot/writers.hpp"

namespace penid {

/// The most rows in a plotted confusion matrix.
inline constexpr std::size_t max_plotted_writers = 300;

/// Plots each stroke in the colour of its `predicted_writer`, else its `cluster`, else its
/// `writer`, and grey if that is null or absent. Fails if an ink is invalid or has no points, past
/// `max_plotted_inks`, or if the options are out of range. Thread-safe.
inline ductus::Result<std::string> plot_writers(std::span<const ductus::Ink> inks,
                                                const ductus::PlotOptions& options = {}) {
  using namespace detail::plot;
  if (const auto valid = check(inks, options); !valid) return valid.error();
  const Palette palette(inks, options.writers);
  const Sheet sheet(inks.size(), 3, options);
  Svg svg(sheet.width(), sheet.height(), "Strokes, coloured by writer");
  for (std::size_t i = 0; i < inks.size(); ++i) {
    draw_writers(svg, sheet[i], inks[i], palette, options);
  }
  return std::move(svg).finish();
}

namespace detail::plot {

inline ductus::Result<> check_writers(std::size_t count) {
  if (count <= max_plotted_writers) return {};
  return ductus::Error{"there are " + std::to_string(count) + " writers; one matrix holds " +
                       std::to_string(max_plotted_writers)};
}

}  // namespace detail::plot

/// Plots a confusion matrix, such as an `Evaluation` holds: `counts[i][j]` strokes by writer i were
/// given to writer j. Fails if the sizes disagree, if all counts are 0, or past
/// `max_plotted_writers`. Thread-safe.
inline ductus::Result<std::string> plot_confusion(
    std::span<const std::string> writers, std::span<const std::vector<std::size_t>> counts) {
  if (const auto fits = detail::plot::check_writers(writers.size()); !fits) return fits.error();
  const auto is_whole = [&](const auto& row) { return row.size() == writers.size(); };
  if (!is_whole(counts) || !std::ranges::all_of(counts, is_whole)) {
    return ductus::Error{"the matrix needs a row and a column for each writer"};
  }
  if (std::ranges::none_of(counts, detail::plot::sum_of)) {
    return ductus::Error{"the matrix counts no strokes"};
  }
  return detail::plot::draw_confusion(writers, counts);
}

/// The same, for the strokes that have both a `writer` and a `predicted_writer`, as
/// `annotate_writers` leaves labelled ink. Any that were taken for a stranger's count as "unknown".
inline ductus::Result<std::string> plot_confusion(std::span<const ductus::Ink> inks) {
  std::vector<std::pair<std::string_view, std::string_view>> outcomes;
  std::map<std::string_view, std::size_t> rows;
  for (const ductus::Ink& ink : inks) {
    for (const ductus::Stroke& stroke : ink.strokes) {
      const auto predicted = detail::plot::value_of(stroke, "predicted_writer");
      if (!predicted || ink.writer_of(stroke).empty() || stroke.size() == 0) continue;
      outcomes.emplace_back(ink.writer_of(stroke), *predicted);
      rows[ink.writer_of(stroke)] = rows[*predicted] = 0;
    }
  }
  if (outcomes.empty()) {
    return ductus::Error{"no stroke has both a writer and a predicted_writer; identify it first"};
  }
  if (const auto fits = detail::plot::check_writers(rows.size()); !fits) return fits.error();
  std::vector<std::string> writers;
  for (auto& [name, row] : rows) {
    row = name.empty() ? rows.size() - 1 : writers.size();
    if (!name.empty()) writers.emplace_back(name);
  }
  writers.resize(rows.size(), "unknown");
  std::vector counts(rows.size(), std::vector<std::size_t>(rows.size()));
  for (const auto& [truth, predicted] : outcomes) ++counts[rows[truth]][rows[predicted]];
  return plot_confusion(writers, counts);
}

}  // namespace penid
