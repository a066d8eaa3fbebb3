#pragma once

#include <cstddef>
#include <string_view>

#include "ductus/io/json/cursor.hpp"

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

/// Whether `text` is one array or object, to judge by its brackets.
inline bool is_whole_json(std::string_view text) {
  if (!opens_json(text)) return false;
  BracketCounter brackets;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (brackets.closes(text[at])) return at + 1 == text.size();
  }
  return false;
}

/// Whether `text` starts an object that is a whole ink, and not a stroke or a point.
inline bool is_ink_object(std::string_view text) {
  JsonCursor json(text);
  bool found = false;
  json.members([&](std::string_view key) {
    found = (key == "strokes" || key == "drawing") && json.peek() == '[';
    if (found) json.fail({});
    json.skip();
  });
  return found;
}

}  // namespace ductus::detail
