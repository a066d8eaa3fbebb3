#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "penid/plot/writers.hpp"

namespace penid::detail::plot {

inline std::size_t sum_of(const std::vector<std::size_t>& row) {
  return std::accumulate(row.begin(), row.end(), std::size_t{0});
}

inline std::string percent(double share) { return figure(std::round(share * 1000) / 10) + "%"; }

/// A cell is shaded by its share of the row, and holds its count where there is room.
inline void draw_cell(Svg& svg, const Box& cell, std::size_t count, std::size_t row_total) {
  const double share = count == 0 ? 0 : static_cast<double>(count) / static_cast<double>(row_total);
  svg.rectangle(cell.inset(0.5, 0.5, 0.5, 0.5), color_on(share_ramp, share));
  const std::string number = std::to_string(count);
  if (count == 0 || text_width(number) > cell.width) return;
  svg.text({cell.x + cell.width / 2, cell.y + cell.height / 2 + 4}, number, "middle",
           share > 0.55 ? "#fff" : "");
}

/// `counts` has a row and a column for each name, and is not all 0. Empty last rows are left out.
inline std::string draw_confusion(std::span<const std::string> names,
                                  std::span<const std::vector<std::size_t>> counts) {
  const std::size_t size = names.size();
  constexpr double longest_name = 140;
  double margin = 0;
  std::size_t right = 0, total = 0;
  for (std::size_t i = 0; i < size; ++i) {
    margin = std::max(margin, text_width(shortened(names[i], longest_name)));
    right += counts[i][i];
    total += sum_of(counts[i]);
  }
  std::size_t rows = size;
  while (sum_of(counts[rows - 1]) == 0) --rows;
  const double cell = std::clamp(520 / static_cast<double>(size), 24.0, 64.0);
  const Box grid{margin + 48, 44, cell * static_cast<double>(size),
                 cell * static_cast<double>(rows)};
  const Box panel{0, 0, std::max(grid.right() + 24, 340.0), grid.bottom() + margin + 88};

  Svg svg(panel.width, panel.height, "Confusion matrix");
  draw_title(svg, panel,
             percent(static_cast<double>(right) / static_cast<double>(total)) + " of " +
                 std::to_string(total) + " strokes right");
  for (std::size_t row = 0; row < size; ++row) {
    const std::size_t row_total = sum_of(counts[row]);
    const double offset = cell * static_cast<double>(row);
    for (std::size_t column = 0; row < rows && column < size; ++column) {
      draw_cell(svg, {grid.x + cell * static_cast<double>(column), grid.y + offset, cell, cell},
                counts[row][column], row_total);
    }
    const std::string name = shortened(names[row], longest_name);
    if (row < rows)
      svg.text({grid.x - 8, grid.y + offset + cell / 2 + 4}, name, "end", muted_color);
    svg.upright_text({grid.x + offset + cell / 2 + 4, grid.bottom() + 8}, name, "end", muted_color);
  }
  svg.upright_text({24, grid.y + grid.height / 2}, "true writer");
  svg.text({grid.x + grid.width / 2, grid.bottom() + margin + 30}, "predicted writer", "middle");
  draw_color_bar(svg, panel, share_ramp, "share of the row's strokes", "100%");
  return std::move(svg).finish();
}

}  // namespace penid::detail::plot
