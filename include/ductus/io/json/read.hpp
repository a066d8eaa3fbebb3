#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "ductus/io/json/cursor.hpp"
#include "ductus/io/json/ink_json.hpp"
#include "ductus/io/json/lists.hpp"
#include "ductus/io/json/quickdraw.hpp"
#include "ductus/io/parsed.hpp"
#include "ductus/io/table/cut.hpp"
#include "ductus/io/table/unnamed.hpp"

namespace ductus::detail {

/// Reads a JSON document of any supported format, which its nesting and its keys tell.
class JsonReader {
 public:
  JsonReader(JsonCursor json, Collector& collector, const ColumnMap& map,
             const ReadOptions& options)
      : json_(std::move(json)),
        collector_(collector),
        map_(map),
        options_(options),
        may_have_strokes_(contains(json_.rest(), "kes\"")) {}

  /// `is_drawing` says that the text stands under that name, as in Quick, Draw!.
  Result<> read(bool is_drawing = false) {
    while (!json_.at_end()) {
      // An empty list is no inks, rather than one without strokes.
      JsonCursor ahead = json_;
      if (ahead.take('[') && ahead.take(']')) {
        json_.skip();
      } else {
        value(is_drawing);
      }
    }
    return json_.failed() ? json_.error() : Result<>();
  }

 private:
  using Leaf = Nesting::Leaf;

  void check(const Result<>& result) {
    if (!result) json_.fail(result.error());
  }

  /// Adds the inks of the value at the cursor. `is_drawing` says that it is under that key.
  void value(bool is_drawing) {
    // Each level is looked through before it is read, so there cannot be many.
    constexpr std::size_t max_levels = 8;
    if (++levels_ > max_levels)
      json_.fail(over_limit(max_levels, "levels of nesting around an ink"));
    if (!json_.failed()) read_by_shape(is_drawing);
    --levels_;
  }

  void read_by_shape(bool is_drawing) {
    if (may_have_strokes_ && is_ink_json(json_)) return ink_json();
    const Nesting nesting(json_);
    if (nesting.arrays == 0 && json_.peek() != '[') {
      if (json_.peek() != '{') return json_.expected("an ink or a list of points");
      return object();
    }
    if (nesting.leaf == Leaf::nothing) {
      json_.skip();
      check(collector_.make_room());
      collector_.add({});
      return;
    }
    if (holds_inks(nesting, is_drawing)) return json_.elements([&] { value(is_drawing); });
    if (nesting.leaf == Leaf::number && nesting.arrays == 1) {
      return json_.fail({"a list of bare numbers is not ink; write points as [[x, y], ...]"});
    }
    if (nesting.leaf == Leaf::number && is_quickdraw(nesting, is_drawing)) {
      return quickdraw(nesting.arrays == 2);
    }
    Table table;
    JsonTableReader lists(json_, table, map_);
    if (nesting.leaf != Leaf::object && nesting.arrays == (nesting.leaf == Leaf::row ? 1 : 2)) {
      lists.rows();
    } else {
      json_.elements([&] { stroke(lists, table); });
    }
    finish(table, lists.is_unnamed());
  }

  [[nodiscard]] bool holds_inks(const Nesting& nesting, bool is_drawing) const {
    if (nesting.leaf == Leaf::row) return nesting.arrays > 2;
    if (nesting.leaf == Leaf::number) {
      return nesting.arrays > 3 || (nesting.arrays == 3 && !is_drawing && holds_sketches());
    }
    JsonCursor first = nesting.first;
    return nesting.arrays > 1 || first.find_member([&](std::string_view key) {
      return is_among(lowered(key), "strokes drawing label name word");
    });
  }

  /// Whether the lists of rows at the cursor are sketch-rnn's sketches, and not strokes.
  [[nodiscard]] bool holds_sketches() const {
    if (options_.format == Format::quickdraw || !map_.by_position.empty()) return false;
    JsonCursor json = json_;
    json.take('[');
    Table table;
    JsonTableReader(json, table, map_).rows();
    return !json.failed() && (is_stroke5(table) || is_stroke3(table, options_.format));
  }

  [[nodiscard]] bool is_quickdraw(const Nesting& nesting, bool is_drawing) const {
    if (!map_.by_position.empty()) return false;
    if (options_.format == Format::quickdraw) return true;
    if (nesting.arrays == 3) return is_by_column(json_, is_drawing);
    JsonCursor json = json_;
    return json.take('[') && length_of_list(json) > 7;
  }

  void ink_json() {
    auto ink = InkJsonReader(json_).read();
    if (!ink) return;
    apply_chosen_units(*ink, options_);
    check(collector_.make_room(std::max<std::size_t>(ink->strokes.size(), 1)));
    collector_.add(std::move(*ink));
  }

  void quickdraw(bool is_one_stroke) {
    Ink& ink = collector_.add({});
    std::size_t points = 0;
    const auto add_stroke = [&] {
      check(collector_.make_room());
      read_columns(json_, new_stroke(ink), points);
      points += ink.strokes.back().size();
      if (json_.failed()) json_.blame("stroke " + std::to_string(ink.strokes.size() - 1) + ", ");
    };
    is_one_stroke ? add_stroke() : json_.elements(add_stroke);
    if (json_.failed()) return;
    const bool is_timed = std::ranges::any_of(ink.strokes, [](auto& s) { return !s.t.empty(); });
    if (!is_one_stroke) ink.points = is_timed ? PointKind::sampled : PointKind::shape;
    if (is_timed) check(convert_times({&ink, 1}, is_one_stroke ? 0 : 1, options_.time_unit));
  }

  /// A list of points, or an object that holds one (signature_pad) or holds columns.
  void stroke(JsonTableReader& lists, Table& table) {
    lists.start_stroke();
    if (json_.peek() != '{') return lists.rows();
    std::optional<std::size_t> length;
    json_.members([&](std::string_view key) {
      if (holds_points(key) && json_.peek() == '[') return lists.rows();
      if (lists.take_column(key, length)) return;
      if (is_horizontal(role_named(key).role)) {
        return json_.fail({"a stroke with both an x and a list of points is not a known format"});
      }
      Field field = read_field(key);
      if (json_.failed() || is_stroke_key(field.key)) return;
      table.groups.back().fields.entries.push_back(std::move(field));
    });
    table.rows += length.value_or(0);
  }

  /// An object that holds columns, or holds its inks under a usual key. Other keys pass through.
  void object() {
    const std::size_t first = collector_.parsed().inks.size();
    Table table;
    JsonTableReader lists(json_, table, map_);
    std::optional<std::size_t> length;
    Ink described;
    const std::string_view holder = holder_of_points();
    const auto names =
        holder == "data" ? column_names(json_, map_) : std::vector<std::string_view>();
    json_.members([&](std::string_view key) {
      if (key.data() == holder.data())
        return names.empty() ? value(key == "drawing") : named_rows(names);
      if (key == "columns" && !names.empty()) return static_cast<void>(json_.skip());
      if (holder.empty() && lists.take_column(key, length)) return;
      Field field = read_field(key);
      if (field.key != "strokes") check(keep_ink_field(std::move(field), described));
    });
    if (holder.empty()) {
      if (!length) {
        return json_.fail({"the object has no strokes, drawing, points, or lists x and y"});
      }
      table.rows = *length;
      finish(table, false);
      // The other columns have a value for each row, hover rows included, so they no longer fit.
      std::erase_if(described.fields.entries, [&](const Field& field) {
        return !field.is_text && field.value[0] == '[' &&
               length_of_list(JsonCursor(field.value)) == *length;
      });
    }
    const std::span<Ink> inks = std::span(collector_.parsed().inks).subspan(first);
    if (inks.size() == 1) return describe(inks.front(), std::move(described));
    for (Ink& ink : inks) inherit(ink, described);
  }

  /// Rows of values under a list of their names, as pandas writes them.
  void named_rows(std::span<const std::string_view> names) {
    Table table;
    JsonTableReader(json_, table, map_).rows_under(names);
    finish(table, false);
  }

  /// Each of an object's several inks gets the object's texts and numbers, unless it has its own.
  void inherit(Ink& ink, const Ink& outer) {
    check(collector_.make_room_for_text(outer.writer));
    if (ink.writer.empty() && !json_.failed()) ink.writer = outer.writer;
    if (ink.points == PointKind::automatic) ink.points = outer.points;
    if (outer.fields.entries.size() + ink.fields.entries.size() > max_columns) return;
    for (const Field& field : outer.fields.entries) {
      if (json_.failed() || (!field.is_text && opens_json(field.value))) continue;
      check(collector_.make_room_for_text(field.value));
      if (!ink.fields.get(field.key)) ink.fields.entries.push_back(field);
    }
  }

  /// The key, in place, whose value holds the points of the object at the cursor; empty if none.
  [[nodiscard]] std::string_view holder_of_points() const {
    JsonCursor json = json_;
    std::string_view holder;
    bool is_list = false;
    json.find_member([&](std::string_view key) {
      const char first = json.peek();
      if (first != '[' && first != '{') return false;
      const bool is_sure = first == '[' && (key == "strokes" || key == "drawing");
      if (!is_sure && first == '[' && is_horizontal(map_.meaning_of(key).role)) {
        holder = {};
        return true;
      }
      if (!is_sure && (is_list || !holds_points(key))) return false;
      holder = key;
      is_list = first == '[' && Nesting(json).leaf != Leaf::nothing;
      return is_sure;
    });
    return holder;
  }

  static void describe(Ink& ink, Ink described) {
    if (!described.writer.empty()) ink.writer = std::move(described.writer);
    if (described.points != PointKind::automatic) ink.points = described.points;
    for (Field& field : ink.fields.entries) {
      if (described.fields.entries.size() > max_columns || !described.fields.get(field.key)) {
        described.fields.entries.push_back(std::move(field));
      }
    }
    ink.fields = std::move(described.fields);
  }

  Field read_field(std::string_view key) {
    Field field = json_field(key, json_.skip());
    check(collector_.make_room_for_text(field.value));
    return field;
  }

  void finish(Table& table, bool is_unnamed) {
    if (json_.failed()) return;
    const auto is_pad = [](const Table::Group& g) { return g.fields.get("penColor").has_value(); };
    const bool is_signature_pad = std::ranges::any_of(table.groups, is_pad);
    const auto inks = is_unnamed ? cut_unnamed(table, collector_, map_, options_)
                                 : cut_table(table, collector_, {}, options_);
    if (!inks) return json_.fail(inks.error());
    if (is_signature_pad) inks->front().points = PointKind::sampled;
  }

  JsonCursor json_;
  Collector& collector_;
  const ColumnMap& map_;
  const ReadOptions& options_;
  bool may_have_strokes_;  ///< Searched for by the rare end of that key, which is quick.
  std::size_t levels_ = 0;
};

}  // namespace ductus::detail
