#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "ductus/io/json/cursor.hpp"
#include "ductus/io/table/roles.hpp"

// Quick looks at JSON text that may be broken or unfinished, to find where its documents end.

namespace ductus::detail {

/// Follows brackets and strings through text that may still be growing.
class BracketCounter {
 public:
  /// The offset after the bracket that closes the outermost one; nothing if it is not in `text`
  /// yet. A further call, with more text, goes on where this one stopped.
  std::optional<std::size_t> find_end(std::string_view text) {
    static constexpr auto is_mark = [] {
      std::array<bool, 256> marks{};
      for (const char mark : std::string_view("\"\\[]{}"))
        marks[static_cast<unsigned char>(mark)] = true;
      return marks;
    }();
    std::size_t at = scanned_;
    while (at < text.size()) {
      const char letter = text[at++];
      if (!is_mark[static_cast<unsigned char>(letter)]) continue;
      if (letter == '"') {
        in_string_ = !in_string_;
      } else if (in_string_ || letter == '\\') {
        at += letter == '\\' ? 1 : 0;
      } else if ((depth_ += letter == '{' || letter == '[' ? 1 : -1) == 0) {
        return at;
      }
    }
    scanned_ = at;
    return std::nullopt;
  }

 private:
  std::size_t scanned_ = 0;
  std::ptrdiff_t depth_ = 0;
  bool in_string_ = false;
};

constexpr bool opens_json(std::string_view text) {
  return text.starts_with('{') || text.starts_with('[');
}

/// Whether `text` is JSON, and not a table under a title such as "[Session 1]".
inline bool starts_json(std::string_view text) {
  JsonCursor json(text);
  return text.starts_with('{') || (json.take('[') && !is_letter(json.peek()));
}

/// Whether `text` is one array or object, to judge by its brackets.
inline bool is_whole_json(std::string_view text) {
  return starts_json(text) && BracketCounter().find_end(text) == text.size();
}

inline std::size_t length_of_list(JsonCursor json) {
  std::size_t length = 0;
  json.elements([&] {
    json.skip();
    ++length;
  });
  return length;
}

/// Whether `key` is a usual name for an object's list of strokes or points.
inline bool holds_points(std::string_view key) {
  return is_among(lowered(key),
                  "strokes drawing points events samples data ink inks lines paths traces "
                  "gestures drawings sketches");
}

/// Whether `text` starts an object that is a whole ink, and not a stroke or a point.
inline bool is_ink_object(std::string_view text) {
  JsonCursor json(text);
  return json.find_member([&](std::string_view key) {
    return (key == "strokes" || key == "drawing") && json.peek() == '[';
  });
}

/// Whether the value at the cursor is one row of a log: a list of numbers, or an object with no
/// list of coordinates, points or strokes in it.
inline bool is_json_row(JsonCursor json) {
  if (json.take('[')) return is_digit(json.peek()) || json.peek() == '-';
  return json.peek() == '{' && !json.find_member([&](std::string_view key) {
    const char first = json.peek();
    if (first != '[' && first != '{') return false;
    return holds_points(key) || (first == '[' && is_horizontal(role_named(key).role));
  }) && !json.failed();
}

}  // namespace ductus::detail
