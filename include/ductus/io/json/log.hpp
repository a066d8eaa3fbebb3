#pragma once

#include <cstddef>
#include <string_view>

#include "ductus/io/json/lists.hpp"
#include "ductus/io/parsed.hpp"
#include "ductus/io/table/cut.hpp"
#include "ductus/io/table/unnamed.hpp"

namespace ductus::detail {

/// Whether `text` has a point alone on one of its first lines, and another line after that.
inline bool is_json_log(std::string_view text) {
  for (int index = 0; index < 3; ++index) {
    const std::string_view line = trimmed(take_until(text, '\n'));
    text = trimmed(text);
    if (opens_json(text) && is_whole_json(line) && is_json_row(JsonCursor(line))) return true;
  }
  return false;
}

/// A log with one point on each line. A broken line costs only that point.
inline Result<> read_json_log(std::string_view text, Collector& collector, const ColumnMap& map,
                              const ReadOptions& options) {
  Table table;
  bool is_unnamed = false;
  for (std::size_t number = 1; !text.empty(); ++number) {
    JsonCursor json(take_until(text, '\n'));
    if (json.at_end()) continue;
    JsonTableReader lists(json, table, map);
    const std::size_t row = table.rows;
    if (row > 0 && is_unnamed != (json.peek() == '[')) json.expected("a point like the first");
    lists.row();
    if (!json.at_end()) json.expected("the end of the line");
    if (row == 0) is_unnamed = lists.is_unnamed();
    if (!json.failed()) continue;
    if (auto room = collector.skip_line(number, json.error()); !room) return room;
    table.truncate(row);
    if (row == 0) table = {};
  }
  const auto inks = is_unnamed ? cut_unnamed(table, collector, map, options)
                               : cut_table(table, collector, {}, options);
  return inks ? Result<>() : inks.error();
}

}  // namespace ductus::detail
