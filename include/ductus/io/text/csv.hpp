#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "ductus/io/parsed.hpp"
#include "ductus/io/table/cell.hpp"
#include "ductus/io/table/cut.hpp"
#include "ductus/io/table/unnamed.hpp"
#include "ductus/io/text/drawings.hpp"
#include "ductus/io/text/ink_csv.hpp"
#include "ductus/io/text/layout.hpp"
#include "ductus/io/text/svc.hpp"

namespace ductus::detail {

/// Reads CSV, TSV, .svc and other rows of text.
class TextTableReader {
 public:
  TextTableReader(std::string_view text, TextLayout layout, Collector& collector,
                  const ColumnMap& map, const ReadOptions& options)
      : rows_(text, layout.separator),
        layout_(std::move(layout)),
        collector_(collector),
        map_(map),
        options_(options),
        numerals_(options.decimal) {}

  Result<> read() {
    for (std::size_t row = 0; row < layout_.first_row; ++row) rows_.next();
    if (is_ink_csv(layout_.header) && options_.columns.empty()) {
      return InkCsvReader(rows_, layout_.header, collector_, options_.decimal).read();
    }
    while (rows_.next()) {
      if (table_.columns.empty()) {
        if (auto named = add_columns(); !named) return named;
      }
      const std::size_t row = table_.rows;
      Result<> added = add_row();
      if (added) continue;
      table_.truncate(row);
      if (row == max_points) return added;
      if (is_heading()) continue;
      if (auto room = collector_.skip_line(rows_.line(), added.error()); !room) return room;
    }
    if (auto agreed = numerals_.check(layout_.separator); !agreed) return agreed;
    const auto inks = !is_unnamed_ ? cut_table(table_, collector_, {}, options_)
                      : is_svc(table_, layout_.stated_rows.has_value(), options_.format)
                          ? cut_svc(table_, layout_.stated_rows, collector_, options_)
                          : cut_unnamed(table_, collector_, map_, options_);
    return inks ? Result<>() : inks.error();
  }

 private:
  Result<> add_columns() {
    const auto& header = layout_.header;
    const auto& order = map_.by_position;
    const std::size_t width = header.empty() ? filled(rows_.cells()).size() : header.size();
    if (width > max_columns) return over_limit(max_columns, "columns");
    is_unnamed_ = header.empty() && order.empty();
    const bool is_data = count_numbers(rows_.cells()) >= 2;
    for (std::size_t index = 0; index < width; ++index) {
      const std::string name = header.empty() ? "" : header[index];
      Meaning meaning = !order.empty()
                            ? (index < order.size() ? order[index] : Meaning{Role::ignored})
                        : is_unnamed_ ? Meaning{}
                                      : map_.meaning_of(name);
      const std::string_view sample = index < rows_.cells().size() ? rows_.cells()[index] : "";
      if (is_data && !Numerals::is_number(sample)) meaning.role = role_given_text(meaning, sample);
      if (const Column* twin = table_.find(meaning.role);
          twin != nullptr && meaning.role <= Role::y &&
          plain_name(twin->name) == plain_name(name)) {
        return Error{"two columns are named " + excerpt(name) + "; choose with --columns -,x,y"};
      }
      table_.add_column(name, meaning);
    }
    for (const auto& [name, meaning] : map_.by_name) {
      if (std::ranges::find(header, lowered(name), lowered) != header.end()) continue;
      return Error{"no column is named " + excerpt(name)};
    }
    const auto has = [&](auto is_axis) {
      return std::ranges::any_of(table_.columns, [&](auto& c) { return is_axis(c.meaning.role); });
    };
    if (!is_unnamed_ && !(has(is_horizontal) && has(is_vertical)))
      return missing_coordinates(table_);
    return {};
  }

  Result<> add_row() {
    const auto cells = rows_.cells();
    const std::size_t width = table_.columns.size();
    if (cells.size() != width &&
        (filled(cells).size() > width || (is_unnamed_ && cells.size() < width))) {
      return Error{"it has " + std::to_string(filled(cells).size()) + " cells, not " +
                   std::to_string(width)};
    }
    std::size_t coordinates = 0;
    for (std::size_t index = 0; index < std::min(width, cells.size()); ++index) {
      Column& column = table_.columns[index];
      const std::string_view cell = cells[index];
      if (!is_unnamed_ && !column.is_numeric()) {
        // A spreadsheet's merged cells leave the rows below them empty.
        if (!cell.empty() || column.meaning.role == Role::event) column.set_text(table_.rows, cell);
        continue;
      }
      double value = 0;
      if (!numerals_.read(cell, value, rows_.line())) {
        const auto meant = is_unnamed_ ? std::nullopt : cell_value(column, cell);
        if (!meant) return Error{describe(index) + " is " + excerpt(cell) + ", not a number"};
        value = *meant;
      }
      column.set(table_.rows, value);
      if (column.meaning.role <= Role::y && is_finite(value)) ++coordinates;
    }
    if (coordinates == 1) return Error{"it has only one of x and y"};
    return table_.end_row();
  }

  [[nodiscard]] std::string describe(std::size_t index) const {
    const std::string& name = table_.columns[index].name;
    return name.empty() ? "cell " + std::to_string(index + 1) : excerpt(name);
  }

  /// Takes a row that is no data for what it is: a comment, the units, or the header again.
  bool is_heading() {
    const auto cells = rows_.cells();
    if (cells[0].starts_with('#')) return true;
    if (std::ranges::equal(cells, layout_.header)) {
      table_.ink_starts.push_back(table_.rows);
      return true;
    }
    if (table_.rows > 0 || count_numbers(cells) > 0 || has_units_) return false;
    for (std::size_t index = 0; index < std::min(cells.size(), table_.columns.size()); ++index) {
      const double unit = milliseconds_in(plain_name(cells[index]));
      if (unit != 0) table_.columns[index].meaning.ms_per_tick = unit;
    }
    return has_units_ = true;
  }

  RowReader rows_;
  TextLayout layout_;
  Collector& collector_;
  const ColumnMap& map_;
  const ReadOptions& options_;
  Numerals numerals_;
  Table table_;
  bool is_unnamed_ = false;
  bool has_units_ = false;
};

inline Result<> read_text_table(std::string_view text, Collector& collector, const ColumnMap& map,
                                const ReadOptions& options) {
  if (const auto column = find_drawing_column(text)) {
    return read_drawings(text, *column, collector, map, options);
  }
  auto layout = find_layout(text, map);
  if (!layout) return layout.error();
  return TextTableReader(text, std::move(*layout), collector, map, options).read();
}

}  // namespace ductus::detail
