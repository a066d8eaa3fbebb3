#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "ductus/ink.hpp"
#include "ductus/io/channels.hpp"
#include "ductus/io/parsed.hpp"
#include "ductus/io/table/pen_state.hpp"
#include "ductus/io/table/resolve.hpp"
#include "ductus/io/table/table.hpp"
#include "ductus/io/units/convert.hpp"

namespace ductus::detail {

/// Cuts a table's rows into inks and strokes.
class TableCutter {
 public:
  TableCutter(Table& table, Collector& collector) : table_(table), collector_(collector) {}

  /// Adds the inks to the collector, in the units of `Stroke`, and returns them.
  Result<std::span<Ink>> cut(Units units, const ReadOptions& options) {
    if (table_.rows == 0) return Error{"there are no points"};
    const auto sources = resolve_channels(table_, units);
    if (!sources) return sources.error();
    sources_ = *sources;
    resolve_identities(table_);
    pointers_ = table_.numbers(Role::pointer);
    padding_ = table_.numbers(Role::padding);
    writers_ = table_.find(Role::writer);
    mark_stroke_starts();
    const bool is_divided = !table_.groups.empty() || table_.find(Role::stroke) != nullptr;
    steps_ = pen_steps(table_, options.format, is_divided);

    std::vector<Ink>& inks = collector_.parsed().inks;
    const std::size_t first = inks.size();
    const std::vector<std::size_t> bounds = ink_bounds();
    for (std::size_t index = 0; index + 1 < bounds.size(); ++index) {
      if (auto added = add_ink(bounds[index], bounds[index + 1]); !added) return added.error();
    }
    const std::span<Ink> added = std::span(inks).subspan(first);
    if (added.empty()) return Error{"the pen is never down"};
    if (auto done = convert_units(added, units, options); !done) return done.error();
    return added;
  }

 private:
  void mark_stroke_starts() {
    starts_.resize(table_.rows + 1);
    for (const Table::Group& group : table_.groups) starts_[group.row] = true;
    const auto ids = table_.numbers(Role::stroke);
    for (std::size_t row = 1; row < ids.size(); ++row) {
      if (is_new_id(ids[row - 1], ids[row])) starts_[row] = true;
    }
    if (writers_ == nullptr) return;
    for (const Column::Run& run : writers_->runs) starts_[run.row] = true;
  }

  std::vector<std::size_t> ink_bounds() {
    std::vector<std::size_t> bounds = table_.ink_starts;
    bounds.insert(bounds.end(), {0, table_.rows});
    // Without an ink column, a new label is a new ink, and so is a new writer of a labelled one.
    const bool is_labelled = table_.find(Role::label) != nullptr;
    const bool is_numbered = table_.find(Role::ink) != nullptr;
    for (const Column& column : table_.columns) {
      const Role role = column.meaning.role;
      const bool is_sample = role == Role::writer && is_labelled && !is_numbered;
      if (role != Role::ink && role != Role::label && !is_sample) continue;
      for (const Column::Run& run : column.runs) bounds.push_back(run.row);
    }
    std::ranges::sort(bounds);
    bounds.erase(std::unique(bounds.begin(), bounds.end()), bounds.end());
    return bounds;
  }

  Result<> add_ink(std::size_t begin, std::size_t end) {
    auto strokes = rows_of_strokes(begin, end);
    if (!strokes) return strokes.error();
    if (strokes->empty()) return {};
    Ink& ink = collector_.add({});
    if (auto described = describe(ink, begin, end); !described) return described;
    ink.strokes.reserve(strokes->size());
    std::size_t previous_end = 0;
    for (const std::vector<std::size_t>& rows : *strokes) {
      Stroke& stroke = ink.strokes.emplace_back();
      for (std::size_t channel = 0; channel < sources_.size(); ++channel) {
        if (sources_[channel].empty()) continue;
        std::vector<double>& values = stroke.*stroke_channels[channel].values;
        values.resize(rows.size());
        std::ranges::transform(rows, values.begin(), [&](auto r) { return sources_[channel][r]; });
      }
      stroke.simultaneous = rows.front() < std::exchange(previous_end, rows.back());
      auto& groups = table_.groups;
      const auto after = std::ranges::upper_bound(groups, rows.front(), {}, &Table::Group::row);
      if (after != groups.begin()) stroke.fields = std::exchange(after[-1].fields, {});
      stroke.writer = stroke.fields.get("writer").value_or("");
      const Column::Run* writer = writers_ != nullptr ? writers_->run_at(rows.front()) : nullptr;
      if (writer == nullptr || !ink.writer.empty()) continue;
      if (auto room = collector_.make_room_for_text(writer->text); !room) return room;
      stroke.writer = writer->text;
    }
    return {};
  }

  Result<std::vector<std::vector<std::size_t>>> rows_of_strokes(std::size_t begin,
                                                                std::size_t end) {
    constexpr std::size_t none = ~std::size_t{0};
    std::vector<std::vector<std::size_t>> strokes;
    std::map<double, std::size_t> open_strokes;
    std::size_t* open = nullptr;
    const auto x = sources_[0];
    const auto y = sources_[1];
    for (std::size_t row = begin; row < end; ++row) {
      if (!padding_.empty() && is_set(padding_[row])) break;
      if (open == nullptr || !pointers_.empty()) {
        const double pointer = pointers_.empty() || !is_finite(pointers_[row]) ? 0 : pointers_[row];
        open = &open_strokes.try_emplace(pointer, none).first->second;
        if (open_strokes.size() > max_strokes) return over_limit(max_strokes, "pointers");
      }
      // A row without a position breaks the line, as it does in a plot.
      const bool is_placed = is_finite(x[row]) || is_finite(y[row]);
      const Step step = is_placed || steps_[row] == Step::ignore ? steps_[row] : Step::hover;
      if (step == Step::hover || step == Step::start || starts_[row]) *open = none;
      if (step == Step::hover || step == Step::ignore) continue;
      if (*open == none) {
        if (step == Step::move || step == Step::lift) continue;
        if (auto room = collector_.make_room(); !room) return room.error();
        *open = strokes.size();
        strokes.emplace_back().reserve(16);
      }
      std::vector<std::size_t>& rows = strokes[*open];
      if (step != Step::lift || x[row] != x[rows.back()] || y[row] != y[rows.back()]) {
        rows.push_back(row);
      }
      if (step == Step::lift || step == Step::last) *open = none;
    }
    return strokes;
  }

  /// Keeps each text that is the same on all of the ink's rows.
  Result<> describe(Ink& ink, std::size_t begin, std::size_t end) {
    if (table_.find(Role::buttons) != nullptr || table_.find(Role::event) != nullptr) {
      ink.points = PointKind::sampled;
    }
    for (const Column& column : table_.columns) {
      const Role role = column.meaning.role;
      const Column::Run* run = column.run_at(begin);
      if (role < Role::ink || run == nullptr || run != column.run_at(end - 1)) continue;
      if (run->text.empty() || column.name.empty() || column.name == "strokes") continue;
      if (auto room = collector_.make_room_for_text(run->text); !room) return room;
      const auto kind = column.name == "points" ? point_kind_named(run->text) : std::nullopt;
      if (kind) {
        ink.points = *kind;
      } else if (role == Role::writer) {
        ink.writer = run->text;
      } else if (column.name != "points" && column.name != "writer") {
        const std::string key = role == Role::ink     ? "id"
                                : role == Role::label ? "label"
                                                      : column.name;
        const bool is_taken = (key == "id" || key == "label") && ink.fields.get(key);
        if (!is_taken) ink.fields.entries.push_back({key, run->text, !run->is_json});
      }
    }
    return {};
  }

  Table& table_;
  Collector& collector_;
  ChannelSources sources_{};
  std::span<const double> pointers_;
  std::span<const double> padding_;
  const Column* writers_ = nullptr;
  std::vector<bool> starts_;
  std::vector<Step> steps_;
};

inline Result<std::span<Ink>> cut_table(Table& table, Collector& collector, const Units& units,
                                        const ReadOptions& options) {
  return TableCutter(table, collector).cut(units, options);
}

}  // namespace ductus::detail
