#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ductus/ink.hpp"
#include "ductus/io/channels.hpp"
#include "ductus/io/json/ink_json.hpp"
#include "ductus/io/parsed.hpp"
#include "ductus/io/table/roles.hpp"
#include "ductus/io/text/numerals.hpp"
#include "ductus/io/text/rows.hpp"
#include "ductus/io/text/write_csv.hpp"

namespace ductus::detail {

inline bool is_ink_csv(std::span<const std::string> header) {
  const auto has = [&](std::string_view name) {
    return std::ranges::find(header, plain_name(name), plain_name) != header.end();
  };
  return has("ink") && has("stroke") && (has("estimated") || has("ink_keys"));
}

/// Reads the CSV that `append_ink_csv` writes, and like ink JSON alters no value. A spreadsheet may
/// have moved or removed columns, or edited an id, a label or a writer.
class InkCsvReader {
 public:
  InkCsvReader(RowReader& rows, std::span<const std::string> header, Collector& collector,
               DecimalMark mark)
      : rows_(rows), header_(header), collector_(collector), numerals_(mark) {
    std::string_view names = trimmed(ink_csv_header);
    for (std::size_t& place : places_) {
      const auto found = std::ranges::find(header, plain_name(take_until(names, ',')), plain_name);
      place = found == header.end() ? max_columns + 1
                                    : static_cast<std::size_t>(found - header.begin());
    }
  }

  Result<> read() {
    while (rows_.next()) {
      if (std::ranges::equal(rows_.cells(), header_)) {
        ink_number_.reset();
      } else if (const Result<> read = read_values(); !read) {
        if (auto room = collector_.skip_line(rows_.line(), read.error()); !room) return room;
      } else if (const Result<> added = add_row(); !added) {
        return added.error().in("line " + std::to_string(rows_.line()));
      }
    }
    return numerals_.check(rows_.separator());
  }

 private:
  /// In the order of `ink_csv_header`.
  enum Cell : std::size_t {
    ink_cell,
    stroke_cell,
    x_cell,
    estimated_cell = x_cell + stroke_channels.size(),
    simultaneous_cell,
    id_cell,
    label_cell,
    writer_cell,
    ink_keys_cell,
    stroke_keys_cell,
    cell_count
  };

  [[nodiscard]] std::string_view cell(std::size_t which) const {
    return places_[which] < rows_.cells().size() ? rows_.cells()[places_[which]] : "";
  }

  [[nodiscard]] std::string_view text(Cell which) const {
    const std::string_view raw = cell(which);
    return raw.starts_with('\'') && needs_apostrophe(raw.substr(1)) ? raw.substr(1) : raw;
  }

  [[nodiscard]] bool flag(Cell which) const {
    return cell(which) == "1" || (cell(which).size() == 4 && lowered(cell(which)) == "true");
  }

  Result<> read_values() {
    for (std::size_t channel = 0; channel < values_.size(); ++channel) {
      const std::string_view number = cell(x_cell + channel);
      values_[channel].reset();
      if (number.empty()) continue;
      double& value = values_[channel].emplace(unknown);
      if (number == "NaN" || numerals_.read(number, value, rows_.line())) continue;
      return Error{std::string(stroke_channels[channel].name) + " is " + excerpt(number) +
                   ", not a number"};
    }
    if (values_[0].has_value() != values_[1].has_value())
      return Error{"it has only one of x and y"};
    if (!to_number(cell(ink_cell))) return Error{"ink is not a number"};
    return {};
  }

  Result<> add_row() {
    if (ink_number_ != cell(ink_cell)) {
      if (auto started = start_ink(); !started) return started;
    }
    if (cell(stroke_cell).empty() && !values_[0]) return {};
    Ink& ink = collector_.parsed().inks.back();
    if (ink.strokes.empty() || stroke_number_ != cell(stroke_cell)) {
      if (auto started = start_stroke(ink); !started) return started;
    }
    if (!values_[0]) return {};
    if (++points_ > max_points) return over_limit(max_points, "rows");
    Stroke& stroke = ink.strokes.back();
    const std::size_t point = stroke.size();
    for (std::size_t channel = 0; channel < values_.size(); ++channel) {
      std::vector<double>& values = stroke.*stroke_channels[channel].values;
      if (!values_[channel] && values.empty()) continue;
      values.resize(point, unknown);
      values.push_back(values_[channel].value_or(unknown));
    }
    if (!cell(estimated_cell).empty() || !stroke.estimated.empty()) {
      stroke.estimated.resize(point + 1);
      stroke.estimated.back() = flag(estimated_cell) ? 1 : 0;
    }
    return {};
  }

  Result<> start_ink() {
    ink_number_ = cell(ink_cell);
    Ink& ink = collector_.add({});
    auto read =
        read_keys(ink_keys_cell, [&](Field key) { return keep_ink_field(std::move(key), ink); });
    for (const auto& [which, key] : {std::pair(id_cell, "id"), std::pair(label_cell, "label")}) {
      if (!cell(which).empty() && ink.fields.get(key) != text(which)) {
        ink.fields.set_text(key, std::string(text(which)));
      }
    }
    return read && cell(stroke_cell).empty() ? collector_.make_room() : read;
  }

  Result<> start_stroke(Ink& ink) {
    stroke_number_ = cell(stroke_cell);
    Stroke& stroke = ink.strokes.emplace_back();
    stroke.simultaneous = flag(simultaneous_cell);
    auto read = read_keys(stroke_keys_cell, [&](Field key) {
      keep_field(std::move(key), stroke.fields, stroke.writer);
      return Result<>();
    });
    const std::string_view writer = text(writer_cell);
    if (!writer.empty() && ink.writer_of(stroke) != writer) stroke.writer = writer;
    return read ? collector_.make_room() : read;
  }

  template <class Keep>
  Result<> read_keys(Cell which, Keep&& keep) {
    if (cell(which).empty()) return {};
    JsonCursor json(cell(which));
    json.members([&](std::string_view key) {
      if (auto room = collector_.make_room_for_text(key); !room) return json.fail(room.error());
      if (which == ink_keys_cell ? key == "strokes" : is_stroke_key(key))
        return json.expected("another key");
      if (auto kept = keep(json_field(key, json.skip())); !kept) json.fail(kept.error());
    });
    return json.failed() ? json.error().in(header_[places_[which]]) : Result<>();
  }

  RowReader& rows_;
  std::span<const std::string> header_;
  Collector& collector_;
  Numerals numerals_;
  std::array<std::size_t, cell_count> places_{};
  std::array<std::optional<double>, stroke_channels.size()> values_{};
  std::optional<std::string> ink_number_;
  std::string stroke_number_;
  std::size_t points_ = 0;
};

}  // namespace ductus::detail
