#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ductus/io/parsed.hpp"
#include "ductus/io/table/cut.hpp"
#include "ductus/io/table/table.hpp"

namespace ductus::detail {

/// Whether `line` starts with a UNIPEN keyword, such as ".PEN_DOWN".
constexpr bool is_unipen_keyword(std::string_view line) {
  return line.size() > 1 && line[0] == '.' && line[1] >= 'A' && line[1] <= 'Z';
}

/// Reads a UNIPEN file as one ink. A keyword's arguments run on to the next keyword.
class UnipenReader {
 public:
  UnipenReader(Collector& collector, const ReadOptions& options)
      : collector_(collector), options_(options) {}

  Result<> read(std::string_view text) {
    const char line_break = contains(text, "\n") ? '\n' : '\r';
    for (std::size_t number = 1; !text.empty(); ++number) {
      std::string_view line = trimmed(take_until(text, line_break));
      if (is_unipen_keyword(line)) {
        if (auto started = start(take_word(line)); !started) return started;
      }
      line = trimmed(line);
      if (line.empty()) continue;
      Result<> read = keyword_ == ".PEN_DOWN" ? read_points(line) : read_arguments(line);
      if (read) continue;
      if (table_.rows > max_points) return read;
      table_.truncate(table_.rows);
      filled_ = 0;
      if (auto room = collector_.skip_line(number, read.error()); !room) return room;
    }
    if (filled_ != 0) return Error{"the last point is cut short"};
    return finish();
  }

 private:
  /// What the file tells of the time before a stroke.
  struct Gap {
    std::size_t values_in_air = 0;
    double elided_ms = 0;
  };

  Result<> start(std::string_view keyword) {
    if (filled_ != 0) return Error{"a point lacks some of the values that .COORD lists"};
    keyword_ = keyword;
    if (keyword == ".COORD") order_.clear();
    if (keyword == ".SEGMENT") ++segments_;
    if (keyword != ".PEN_DOWN") return {};
    gaps_.push_back(std::exchange(gap_, {}));
    return table_.start_group();
  }

  void add_coordinate(std::string_view name) {
    const Role role = name == "X"   ? Role::x
                      : name == "Y" ? Role::y
                      : name == "T" ? Role::t
                      : name == "P" ? Role::pressure
                                    : Role::ignored;
    if (role != Role::ignored && table_.find(role) == nullptr) table_.add_column(name, {role});
    order_.push_back(role);
  }

  Result<> read_arguments(std::string_view line) {
    const double number = to_number(line).value_or(0);
    if (keyword_ == ".COORD") {
      while (!line.empty() && order_.size() < max_columns) add_coordinate(take_word(line));
    } else if (keyword_ == ".PEN_UP") {
      while (!take_word(line).empty()) ++gap_.values_in_air;
    } else if (keyword_ == ".DT") {
      gap_.elided_ms += number;
    } else if (keyword_ == ".POINTS_PER_SECOND") {
      rate_hz_ = number;
    } else if (keyword_ == ".X_POINTS_PER_MM" || keyword_ == ".X_POINTS_PER_INCH") {
      x_resolution_ = keyword_.ends_with("MM") ? number * 25.4 : number;
    } else if (keyword_ == ".Y_POINTS_PER_MM" || keyword_ == ".Y_POINTS_PER_INCH") {
      y_resolution_ = keyword_.ends_with("MM") ? number * 25.4 : number;
    } else if (keyword_ == ".WRITER_ID") {
      if (table_.find(Role::writer) == nullptr) table_.add_column("writer", {Role::writer});
      table_.find(Role::writer)->set_text(table_.rows, line);
    } else if (keyword_ == ".SEGMENT" && line.ends_with('"')) {
      take_until(line, '"');
      label_ = line.substr(0, std::max<std::size_t>(line.size(), 1) - 1);
    }
    return {};
  }

  Result<> read_points(std::string_view line) {
    if (order_.empty()) {
      // The .COORD is in a header file, so the first point has to tell how many values there are.
      for (std::string_view rest = line; !take_word(rest).empty() && order_.size() < max_columns;) {
        add_coordinate(order_.empty() ? "X" : order_.size() == 1 ? "Y" : "");
      }
    }
    while (!line.empty()) {
      const std::string_view word = take_word(line);
      const std::optional<double> value = to_number(word);
      if (!value) return Error{excerpt(word) + " is not a number"};
      if (Column* column = table_.find(order_[filled_])) column->set(table_.rows, *value);
      if (++filled_ < order_.size()) continue;
      filled_ = 0;
      if (auto room = table_.end_row(); !room) return room;
    }
    return {};
  }

  Result<> finish() {
    if (x_resolution_ > 0 && y_resolution_ > 0) {
      for (double& y : table_.numbers(Role::y)) y *= x_resolution_ / y_resolution_;
    }
    const auto inks = cut_table(table_, collector_, {.y_grows_upward = true}, options_);
    if (!inks) return inks.error();
    Ink& ink = inks->front();
    if (segments_ == 1 && !label_.empty()) ink.fields.set_text("label", std::string(label_));
    const bool is_timed = !ink.strokes.front().t.empty();
    apply_rate(ink, rate_hz_);
    if (!is_timed && ink.points == PointKind::clocked) add_gaps(ink);
    return {};
  }

  /// Keeps the clock running over each gap that the file accounts for.
  void add_gaps(Ink& ink) const {
    const std::vector<Table::Group>& groups = table_.groups;
    std::size_t stroke = 0;
    double gap_ms = 0;
    for (std::size_t group = 0; group < groups.size() && stroke < ink.strokes.size(); ++group) {
      const std::size_t points_in_air =
          gaps_[group].values_in_air / std::max<std::size_t>(order_.size(), 2);
      gap_ms += static_cast<double>(points_in_air) * 1000 / rate_hz_ + gaps_[group].elided_ms;
      if (group + 1 < groups.size() && groups[group + 1].row == groups[group].row) continue;
      if (stroke > 0 && gap_ms > 0) {
        const double start = ink.strokes[stroke - 1].t.back() + 1000 / rate_hz_ + gap_ms;
        for (double& t : ink.strokes[stroke].t) t = rounded(start + t, 3);
      }
      gap_ms = 0;
      ++stroke;
    }
  }

  Collector& collector_;
  const ReadOptions& options_;
  Table table_;
  std::vector<Role> order_;
  std::vector<Gap> gaps_;  ///< One for each of the table's groups.
  Gap gap_;
  std::size_t filled_ = 0;
  std::string_view keyword_;
  std::string_view label_;
  std::size_t segments_ = 0;
  double rate_hz_ = 0;
  double x_resolution_ = 0;
  double y_resolution_ = 0;
};

}  // namespace ductus::detail
