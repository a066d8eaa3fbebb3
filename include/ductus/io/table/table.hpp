#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ductus/fields.hpp"
#include "ductus/io/limits.hpp"
#include "ductus/io/table/roles.hpp"
#include "ductus/number.hpp"

namespace ductus::detail {

/// `ReadOptions::columns`, understood.
struct ColumnMap {
  std::vector<std::pair<std::string, Meaning>> by_name;
  std::vector<Meaning> by_position;

  static Result<ColumnMap> parse(std::string_view text) {
    ColumnMap map;
    while (!text.empty()) {
      std::string_view name = take_until(text, ',');
      const bool is_named = contains(name, "=");
      const std::string_view role = trimmed(take_until(name, '='));
      Meaning meaning = role == "-" ? Meaning{Role::ignored} : role_named(role);
      if (meaning.role == Role::other) {
        return Error{"--columns: " + excerpt(role) +
                     " is not x, y, t, pressure, tilt_x, tilt_y, stroke, pen_down, ink, label, "
                     "writer or another known role"};
      }
      meaning.rank = 0;
      if (is_named) map.by_name.emplace_back(trimmed(name), meaning);
      if (!is_named) map.by_position.push_back(meaning);
    }
    if (map.by_name.empty() || map.by_position.empty()) return map;
    return Error{"--columns takes names (x=A,y=B) or an order (x,y,t), not both"};
  }

  [[nodiscard]] Meaning meaning_of(std::string_view name) const {
    for (const auto& [mapped, meaning] : by_name) {
      if (lowered(mapped) == lowered(name)) return meaning;
    }
    Meaning meaning = role_named(name);
    ++meaning.rank;
    return meaning;
  }
};

/// One column of a table. Text is held once for each run of rows that share it.
struct Column {
  struct Run {
    std::size_t row = 0;
    std::string text;
    bool is_json = false;
  };

  std::string name;
  Meaning meaning;
  std::vector<double> numbers{};
  std::vector<Run> runs{};
  std::string_view
      last_json{};  ///< The source of the last text, which the next row tends to repeat.

  [[nodiscard]] bool is_numeric() const { return meaning.role < Role::event; }

  void set(std::size_t row, double value) {
    if (numbers.size() != row) numbers.resize(row, unknown);
    numbers.push_back(value);
  }

  void set_text(std::size_t row, std::string_view text, bool is_json = false) {
    if (meaning.role == Role::ignored || (!runs.empty() && runs.back().text == text)) return;
    runs.push_back({row, std::string(text), is_json});
    // A column that describes inks cannot change this often.
    if (meaning.role == Role::other && runs.size() > 64 + row / 4) *this = {name, {Role::ignored}};
  }

  /// The run that holds `row`, or none.
  [[nodiscard]] const Run* run_at(std::size_t row) const {
    const auto after = std::ranges::upper_bound(runs, row, {}, &Run::row);
    return after == runs.begin() ? nullptr : &after[-1];
  }
};

/// Samples in rows, as most formats store them, before they are cut into strokes.
class Table {
 public:
  /// A row where the format itself starts a stroke.
  struct Group {
    std::size_t row = 0;
    Fields fields{};
  };

  std::vector<Column> columns;
  std::vector<Group> groups;
  std::vector<std::size_t> ink_starts;  ///< Rows where the format itself starts an ink.
  std::size_t rows = 0;

  /// Of the columns that claim a role, the best named keeps it.
  Column& add_column(std::string_view name, Meaning meaning) {
    if (Column* rival = find(meaning.role)) {
      Meaning& loser = meaning.rank < rival->meaning.rank ? rival->meaning : meaning;
      loser.role = loser.role >= Role::index ? Role::other : Role::ignored;
    }
    return columns.emplace_back(Column{std::string(name), meaning});
  }

  /// The column of that name in any letter case, which is added if it is new; none past
  /// `max_columns`.
  Column* column_named(std::string_view name, const ColumnMap& map) {
    // Rows nearly always name their values in the same order.
    if (++last_named_ >= columns.size()) last_named_ = 0;
    if (columns.empty() || columns[last_named_].name != name) {
      if (columns.size() == max_columns) return nullptr;
      last_named_ = places_.try_emplace(lowered(name), columns.size()).first->second;
      if (last_named_ == columns.size()) add_column(name, map.meaning_of(name));
    }
    return &columns[last_named_];
  }

  Column* find(Role role) {
    if (role >= Role::other) return nullptr;
    const auto found = std::ranges::find(columns, role, [](auto& c) { return c.meaning.role; });
    return found == columns.end() ? nullptr : &*found;
  }

  /// One number a row, or none if no row has one.
  std::span<double> numbers(Role role) {
    Column* const column = find(role);
    if (column == nullptr) return {};
    if (std::ranges::none_of(column->numbers, [](double value) { return is_finite(value); })) {
      return {};
    }
    column->numbers.resize(rows, unknown);
    return column->numbers;
  }

  Result<> end_row() {
    if (++rows > max_points) return over_limit(max_points, "rows");
    return {};
  }

  /// Forgets `row` and all after it.
  void truncate(std::size_t row) {
    rows = row;
    for (Column& column : columns) {
      column.last_json = {};
      column.numbers.resize(std::min(row, column.numbers.size()));
      while (!column.runs.empty() && column.runs.back().row >= row) column.runs.pop_back();
    }
  }

  Result<> start_group() {
    if (groups.size() == max_strokes) return over_limit(max_strokes, "strokes");
    groups.push_back({rows});
    return {};
  }

 private:
  std::map<std::string, std::size_t> places_;
  std::size_t last_named_ = 0;
};

}  // namespace ductus::detail
