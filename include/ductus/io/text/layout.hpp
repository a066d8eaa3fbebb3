#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ductus/io/table/resolve.hpp"
#include "ductus/io/table/table.hpp"
#include "ductus/io/text/numerals.hpp"
#include "ductus/io/text/rows.hpp"

// Finds the separator and the header of delimited text, below any title.

namespace ductus::detail {

struct TextLayout {
  char separator = ',';
  std::size_t first_row = 0;            ///< How many rows come before the data.
  std::vector<std::string> header{};    ///< Empty if there is none.
  bool is_sure = false;                 ///< The header has numbers below it, or is Ductus's own.
  std::optional<double> stated_rows{};  ///< A lone number above the data, as in .svc.
};

inline constexpr std::string_view separators = "\t;|, ";
inline constexpr std::size_t max_title_rows = 100;

/// A row without the empty cells that pad its end.
inline std::span<const std::string_view> filled(std::span<const std::string_view> cells) {
  while (!cells.empty() && cells.back().empty()) cells = cells.first(cells.size() - 1);
  return cells;
}

inline std::size_t count_numbers(std::span<const std::string_view> cells) {
  return static_cast<std::size_t>(std::ranges::count_if(cells, Numerals::is_number));
}

/// The first row that names an x and a y, and has numbers below it.
inline std::optional<TextLayout> find_header(std::string_view text, char separator,
                                             const ColumnMap& map) {
  RowReader rows(text, separator);
  std::optional<TextLayout> found;
  for (std::size_t index = 0; index < max_title_rows && rows.next(); ++index) {
    if (count_numbers(rows.cells()) >= 2) {
      if (found) found->is_sure = true;
      return found;
    }
    bool has_x = false;
    bool has_y = false;
    for (const std::string_view cell : rows.cells()) {
      if (rows.cells().size() == 1) break;  // As most rows are, under the wrong separator.
      const Role role = map.meaning_of(cell).role;
      has_x = has_x || is_horizontal(role);
      has_y = has_y || is_vertical(role);
    }
    if (has_x && has_y) {
      found = {separator, index + 1, {rows.cells().begin(), rows.cells().end()}};
      found->is_sure = std::ranges::count(found->header, "ink_keys") > 0;
      if (found->is_sure) return found;
    } else if (found && index > found->first_row + 1) {
      break;
    }
  }
  // Words in a title are no header, but a real one may stand over empty or broken rows.
  return separator == ' ' ? std::nullopt : found;
}

/// The first row of numbers. The row above it is its header, if that has as many cells.
inline std::optional<TextLayout> find_numbers(std::string_view text, char separator) {
  RowReader rows(text, separator);
  TextLayout layout{separator};
  for (; layout.first_row < max_title_rows && rows.next(); ++layout.first_row) {
    const auto cells = filled(rows.cells());
    const std::size_t numbers = count_numbers(cells);
    const bool is_headed = layout.header.size() >= cells.size() && !layout.stated_rows;
    if (numbers >= 2 && (numbers == cells.size() || separator != ' ')) {
      if (!is_headed || (separator == ' ' && layout.header.size() != cells.size())) {
        layout.header.clear();
      }
      return layout;
    }
    layout.header.assign(cells.begin(), cells.end());
    layout.stated_rows = cells.size() == 1 ? to_number(cells[0]) : std::nullopt;
  }
  return std::nullopt;
}

inline Result<TextLayout> find_layout(std::string_view text, const ColumnMap& map) {
  text = text.substr(0, std::size_t{1} << 20U);
  std::string tried;
  for (const char separator : separators) {
    if (separator == ' ' || text.find(separator) != text.npos) tried += separator;
  }
  // Under the wrong separator a title or a label can look like a header.
  const auto doubt = [](const TextLayout& one) { return std::pair(!one.is_sure, one.first_row); };
  std::optional<TextLayout> best;
  for (const char separator : tried) {
    auto layout = find_header(text, separator, map);
    if (layout && (!best || doubt(*layout) < doubt(*best))) best = std::move(layout);
  }
  if (best) return *best;
  for (const char separator : tried) {
    auto layout = find_numbers(text, separator);
    // "1,5 2,5" is two decimals, not three cells.
    if (layout &&
        (!best || layout->first_row < best->first_row ||
         (separator == ' ' && best->separator == ',' && layout->first_row == best->first_row))) {
      best = std::move(layout);
    }
  }
  if (best) return *best;
  return Error{"this is not ink in a known format: it starts with " + excerpt(trimmed(text))};
}

}  // namespace ductus::detail
