#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ductus/ink.hpp"
#include "ductus/io/channels.hpp"
#include "ductus/io/json/cursor.hpp"
#include "ductus/io/json/string.hpp"
#include "ductus/io/limits.hpp"
#include "ductus/validate.hpp"

namespace ductus::detail {

/// Keeps a key that has no member of its own, or takes it as the writer. A writer that is a number
/// is both, so that it stays a number.
inline void keep_field(Field field, Fields& fields, std::string& writer) {
  if (field.key == "writer" && !field.value.empty()) {
    if (field.is_text || is_digit(field.value.back())) writer = field.value;
    if (field.is_text) return;
  }
  fields.entries.push_back(std::move(field));
}

/// As `keep_field`, on an ink, which may also say what kind of points it has.
inline Result<> keep_ink_field(Field field, Ink& ink) {
  if (field.key != "points" || !field.is_text) {
    keep_field(std::move(field), ink.fields, ink.writer);
  } else if (const auto kind = point_kind_named(field.value)) {
    ink.points = *kind;
  } else {
    return Error{"points is " + excerpt(field.value) + ", not sampled, clocked or shape"};
  }
  return {};
}

inline Stroke& new_stroke(Ink& ink) {
  // An ink with a second stroke usually has several more, and a stroke is costly to move.
  if (ink.strokes.size() == 1) ink.strokes.reserve(12);
  return ink.strokes.emplace_back();
}

/// One channel of a stroke, in an ink that has `points_so_far` before it.
inline void read_numbers(JsonCursor& json, std::string_view name, std::vector<double>& values,
                         std::size_t points_so_far) {
  values.clear();
  if (json.take("null")) return;
  // Filled a block at a time, so that a stroke of usual length allocates once.
  std::array<double, 512> block;
  std::size_t count = 0;
  const auto flush = [&] {
    if (points_so_far + values.size() + count > max_points) {
      return json.fail(over_limit(max_points, "points"));
    }
    values.insert(values.end(), block.data(), block.data() + count);
  };
  json.elements([&] {
    const double* const filled = json.numbers_before_commas(&block[count], &block.back());
    count = static_cast<std::size_t>(filled - block.data());
    block[count++] = json.number();
    if (count < block.size()) return;
    flush();
    count = 0;
  });
  if (!json.failed()) flush();
  if (json.failed()) {
    const std::size_t point = std::max<std::size_t>(values.size() + count, 1) - 1;
    json.blame("point " + std::to_string(point) + " of " + std::string(name) + ": ");
  }
}

/// Whether the object at the cursor is ink JSON: its strokes are objects that have a list for x.
inline bool is_ink_json(JsonCursor json) {
  if (!json.find_member([](std::string_view key) { return key == "strokes"; })) return false;
  if (!json.take('[')) return true;
  if (json.peek() != '{') return json.peek() != '[';
  bool has_points = false;
  const bool has_x = json.find_member([&](std::string_view key) {
    has_points = has_points || (key != "y" && key != "t" && json.peek() == '[');
    return key == "x";
  });
  return has_x ? json.peek() == '[' : !has_points;
}

/// `validate`, and the same for `recorded_t`.
inline Result<> validate_read(const Ink& ink) {
  if (auto valid = validate(ink); !valid) return valid;
  for (std::size_t index = 0; index < ink.strokes.size(); ++index) {
    const Stroke& stroke = ink.strokes[index];
    if (stroke.recorded_t.empty()) continue;
    if (auto valid = check_channel("recorded_t", stroke.recorded_t, stroke.size(), true); !valid) {
      return Error{"stroke " + std::to_string(index) + ", " + valid.error().message};
    }
  }
  return {};
}

/// Reads one object of ink JSON in one pass, and alters no value.
class InkJsonReader {
 public:
  explicit InkJsonReader(JsonCursor& json) : json_(json) {}

  Result<Ink> read() {
    Ink ink;
    bool has_strokes = false;
    json_.members([&](std::string_view key) {
      if (key == "strokes") {
        if (std::exchange(has_strokes, true)) return json_.fail({"strokes is given twice"});
        json_.elements([&] { add_stroke(ink); });
      } else if (auto kept = keep_ink_field(read_field(key), ink); !kept) {
        json_.fail(kept.error());
      }
    });
    if (!has_strokes) json_.fail({"the object has no strokes"});
    if (json_.failed()) return json_.error();
    return ink;
  }

 private:
  void add_stroke(Ink& ink) {
    if (ink.strokes.size() == max_strokes) return json_.fail(over_limit(max_strokes, "strokes"));
    Stroke& stroke = new_stroke(ink);
    read_stroke(stroke);
    points_ += stroke.size();
    if (json_.failed()) json_.blame("stroke " + std::to_string(ink.strokes.size() - 1) + ", ");
  }

  void read_stroke(Stroke& stroke) {
    bool has_x = false;
    bool all_estimated = false;
    json_.members([&](std::string_view key) {
      has_x = has_x || key == "x";
      for (const auto& [name, values] : stroke_channels) {
        if (key == name) return read_numbers(json_, name, stroke.*values, points_);
      }
      if (key == "simultaneous") {
        stroke.simultaneous = json_.boolean();
      } else if (key != "estimated") {
        keep_field(read_field(key), stroke.fields, stroke.writer);
      } else if (json_.peek() == '[') {
        json_.elements([&] { stroke.estimated.push_back(json_.boolean() ? 1 : 0); });
      } else {
        all_estimated = json_.boolean();
      }
    });
    if (!has_x) json_.fail({"x is missing"});
    if (all_estimated) stroke.estimated.assign(stroke.size(), 1);
  }

  Field read_field(std::string_view key) {
    if (++fields_ > max_fields) json_.fail(over_limit(max_fields, "keys"));
    return json_field(key, json_.skip());
  }

  JsonCursor& json_;
  std::size_t points_ = 0;
  std::size_t fields_ = 0;
};

}  // namespace ductus::detail
