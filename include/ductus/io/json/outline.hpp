#pragma once

#include <cstddef>
#include <string_view>

#include "ductus/io/json/cursor.hpp"
#include "ductus/io/table/roles.hpp"

// Quick looks at JSON text that may be broken or unfinished, to find where its documents end.

namespace ductus::detail {

/// Follows brackets and strings, one byte at a time.
class BracketCounter {
 public:
  /// True at the bracket that closes the outermost one.
  bool closes(char letter) {
    if (escaped_) {
      escaped_ = false;
    } else if (letter == '"') {
      in_string_ = !in_string_;
    } else if (in_string_) {
      escaped_ = letter == '\\';
    } else if (letter == '{' || letter == '[') {
      ++depth_;
    } else if (letter == '}' || letter == ']') {
      return --depth_ == 0;
    }
    return false;
  }

 private:
  std::ptrdiff_t depth_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

constexpr bool opens_json(std::string_view text) {
  return text.starts_with('{') || text.starts_with('[');
}

/// Whether `text` is JSON, and not a table under a title such as "[Session 1]".
inline bool starts_json(std::string_view text) {
  JsonCursor json(text);
  while (json.take('[')) {
  }
  const char first = json.peek();
  return text.starts_with('{') ||
         (text.starts_with('[') && (!is_letter(first) || json.take("null")));
}

/// Whether `text` is one array or object, to judge by its brackets.
inline bool is_whole_json(std::string_view text) {
  if (!starts_json(text)) return false;
  BracketCounter brackets;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (brackets.closes(text[at])) return at + 1 == text.size();
  }
  return false;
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
                  "strokes drawing points events samples data ink inks lines paths traces");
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
