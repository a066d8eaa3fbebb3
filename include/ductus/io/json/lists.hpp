#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ductus/io/json/cursor.hpp"
#include "ductus/io/json/outline.hpp"
#include "ductus/io/table/cell.hpp"
#include "ductus/io/table/table.hpp"

namespace ductus::detail {

/// How a JSON value is built: so many arrays, and in them numbers, rows or other objects.
struct Nesting {
  enum class Leaf : std::uint8_t { nothing, number, row, object };

  std::size_t arrays = 0;
  Leaf leaf = Leaf::nothing;
  JsonCursor first;  ///< At the first leaf.

  explicit Nesting(const JsonCursor& json) : first(json) {
    for (;;) {
      if (first.take('[')) {
        ++arrays;
      } else if (arrays > 0 && first.take(']')) {
        if (--arrays == 0) return;
      } else if (arrays == 0 || !first.take(',')) {
        break;
      }
    }
    leaf = first.peek() != '{' ? Leaf::number : is_json_row(first) ? Leaf::row : Leaf::object;
  }
};

/// The texts under the key "columns" of the object at the cursor, if they name an x.
inline std::vector<std::string_view> column_names(JsonCursor json, const ColumnMap& map) {
  std::vector<std::string_view> names;
  if (!json.find_member([](std::string_view key) { return key == "columns"; })) return names;
  json.elements([&] {
    names.push_back(json.string());
    if (names.size() > max_columns) json.fail({});
  });
  const auto is_x = [&](std::string_view name) { return is_horizontal(map.meaning_of(name).role); };
  if (json.failed() || std::ranges::none_of(names, is_x)) names.clear();
  return names;
}

/// Reads JSON lists of points into a table.
class JsonTableReader {
 public:
  JsonTableReader(JsonCursor& json, Table& table, const ColumnMap& map)
      : json_(json), table_(table), map_(map) {}

  /// One point: `[x, y, ...]` or `{"x": ..., "y": ...}`.
  void row() {
    if (json_.peek() == '{') {
      json_.members([&](std::string_view key) { cell(column(key), table_.rows); });
    } else {
      std::size_t width = 0;
      json_.elements([&] {
        if (table_.rows == 0) add_unnamed();
        const double value = json_.number();
        if (width < table_.columns.size()) table_.columns[width].set(table_.rows, value);
        ++width;
      });
      if (width != table_.columns.size()) {
        json_.fail({"it has " + std::to_string(width) + " values, but the first has " +
                    std::to_string(table_.columns.size())});
      }
    }
    if (json_.failed()) return json_.blame("point " + std::to_string(table_.rows) + ": ");
    check(table_.end_row());
  }

  void rows() {
    json_.elements([&] { row(); });
  }

  /// Rows that are lists, with one value for each of `names`.
  void rows_under(std::span<const std::string_view> names) {
    json_.elements([&] {
      std::size_t width = 0;
      json_.elements([&] {
        if (width == names.size()) return json_.expected("no more values than columns");
        cell(column(names[width++]), table_.rows);
      });
      if (json_.failed()) return json_.blame("point " + std::to_string(table_.rows) + ": ");
      check(table_.end_row());
    });
  }

  /// One channel of an object that holds its points by column. False if `key` names none.
  bool take_column(std::string_view key, std::optional<std::size_t>& length) {
    if (json_.peek() != '[' || map_.meaning_of(key).role == Role::other) return false;
    Column* const target = column(key);
    std::size_t count = 0;
    json_.elements([&] {
      if (table_.rows + count == max_points) return json_.fail(over_limit(max_points, "points"));
      cell(target, table_.rows + count++);
    });
    if (count > 0 && length.value_or(count) != count) {
      json_.fail({"point " + std::to_string(std::min(count, *length)) + ": " + excerpt(key) +
                  " has " + std::to_string(count) + " values, but the list before it has " +
                  std::to_string(*length)});
    }
    if (count > 0) length = count;
    return true;
  }

  void start_stroke() { check(table_.start_group()); }
  [[nodiscard]] bool is_unnamed() const { return is_unnamed_; }

 private:
  void check(const Result<>& result) {
    if (!result) json_.fail(result.error());
  }

  void add_unnamed() {
    is_unnamed_ = true;
    if (table_.columns.size() == max_columns) return json_.fail(over_limit(max_columns, "columns"));
    table_.add_column({}, {});
  }

  Column* column(std::string_view key) {
    if (is_unnamed_) json_.fail({"points with and without names are mixed"});
    Column* const found = table_.column_named(key, map_);
    if (found == nullptr) json_.fail(over_limit(max_columns, "columns"));
    return found;
  }

  void cell(Column* column, std::size_t row) {
    if (json_.failed()) return;
    const char first = json_.peek();
    if (first == '"' && column->is_numeric() && column->numbers.empty() &&
        column->meaning.role != Role::index) {
      const std::string_view text = JsonCursor(json_).string();
      column->meaning.role = role_given_text(column->meaning, text);
    }
    if (column->meaning.role == Role::ignored) {
      json_.skip();
    } else if (!column->is_numeric()) {
      const std::string_view raw = json_.skip();
      if (!column->runs.empty() && raw == column->last_json) return;
      column->last_json = raw;
      const Field field = json_field({}, raw);
      column->set_text(row, field.value == "null" ? "" : field.value, !field.is_text);
    } else if (first == '"') {
      const std::string_view text = trimmed(json_.string());
      const std::optional<double> value = cell_value(*column, text);
      if (!value) return json_.fail({column->name + " is " + excerpt(text) + ", not a number"});
      column->set(row, *value);
    } else if (first == 't' || first == 'f') {
      column->set(row, json_.boolean() ? 1 : 0);
    } else {
      column->set(row, json_.number());
    }
  }

  JsonCursor& json_;
  Table& table_;
  const ColumnMap& map_;
  bool is_unnamed_ = false;
};

}  // namespace ductus::detail
