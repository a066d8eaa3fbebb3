#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ductus/io/json/read.hpp"
#include "ductus/io/parsed.hpp"
#include "ductus/io/text/layout.hpp"
#include "ductus/io/text/rows.hpp"

// Tables with a whole ink in each row, as JSON in one cell. Kaggle has Quick, Draw! in this form.

namespace ductus::detail {

struct DrawingColumn {
  char separator = ',';
  std::size_t header_row = 0;
  std::size_t place = 0;
};

/// A column with a usual name for points, below any title, and JSON in the row below that.
inline std::optional<DrawingColumn> find_drawing_column(std::string_view text) {
  if (!contains(text.substr(0, std::size_t{1} << 16U), "[")) return std::nullopt;
  for (const char separator : separators.substr(0, separators.find(' '))) {
    RowReader rows(text, separator);
    std::size_t place = max_columns + 1;
    for (std::size_t row = 0; row < max_title_rows && rows.next(); ++row) {
      const auto cells = rows.cells();
      if (place < cells.size() && is_whole_json(cells[place])) {
        return DrawingColumn{separator, row - 1, place};
      }
      const auto named = std::ranges::find_if(cells, holds_points);
      place =
          named == cells.end() ? max_columns + 1 : static_cast<std::size_t>(named - cells.begin());
    }
  }
  return std::nullopt;
}

/// The other cells become keys of the row's ink. A broken row costs only that ink.
inline Result<> read_drawings(std::string_view text, DrawingColumn column, Collector& collector,
                              const ColumnMap& map, const ReadOptions& options) {
  RowReader rows(text, column.separator);
  for (std::size_t row = 0; row <= column.header_row; ++row) rows.next();
  const std::vector<std::string> header(rows.cells().begin(), rows.cells().end());
  std::vector<Ink>& inks = collector.parsed().inks;
  const auto read_row = [&](std::span<const std::string_view> cells) -> Result<> {
    if (cells.size() <= column.place || filled(cells).size() > header.size()) {
      return Error{"it has " + std::to_string(cells.size()) + " cells, not " +
                   std::to_string(header.size())};
    }
    const std::size_t first = inks.size();
    const bool is_drawing = lowered(header[column.place]) == "drawing";
    Result<> read =
        JsonReader(JsonCursor(cells[column.place]), collector, map, options).read(is_drawing);
    if (read && inks.size() != first + 1) read = Error{"it does not hold one ink"};
    for (std::size_t place = 0; read && place < std::min(cells.size(), header.size()); ++place) {
      const std::string& key = header[place];
      if (place == column.place || cells[place].empty() || key.empty() || key == "strokes")
        continue;
      read = collector.make_room_for_text(key);
      if (read) read = keep_ink_field({key, std::string(cells[place]), true}, inks.back());
    }
    if (!read) inks.resize(first);
    return read;
  };
  while (rows.next()) {
    if (const Result<> read = read_row(rows.cells()); !read) {
      if (auto room = collector.skip_line(rows.line(), read.error()); !room) return room;
    }
  }
  return {};
}

}  // namespace ductus::detail
