#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "ductus/detail/strings.hpp"
#include "ductus/fields.hpp"

namespace ductus {
namespace detail {

inline constexpr std::string_view json_escapes = "\"\\/bfnrt";
inline constexpr std::string_view json_escaped = "\"\\/\b\f\n\r\t";

/// The code unit of the `\uXXXX` that starts `text`, if one does.
inline std::optional<unsigned> json_code_unit(std::string_view text) {
  if (text.size() < 6 || !text.starts_with("\\u")) return std::nullopt;
  unsigned unit = 0;
  const char* const end = text.data() + 6;
  if (std::from_chars(text.data() + 2, end, unit, 16).ptr != end) return std::nullopt;
  return unit;
}

/// How much of `text` can stand inside a JSON string.
inline std::size_t json_string_length(std::string_view text) {
  std::size_t at = 0;
  while (at < text.size() && text[at] != '"' && static_cast<unsigned char>(text[at]) >= 0x20) {
    std::size_t length =
        static_cast<unsigned char>(text[at]) < 0x80 ? 1 : utf8_length(text.substr(at));
    if (text[at] == '\\') {
      const bool is_short = at + 1 < text.size() && json_escapes.find(text[at + 1]) != text.npos;
      length = is_short ? 2 : json_code_unit(text.substr(at)) ? 6 : 0;
    }
    if (length == 0) break;
    at += length;
  }
  return at;
}

inline void append_utf8(std::string& text, unsigned code) {
  const unsigned tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr unsigned leads[] = {0, 0xc0, 0xe0, 0xf0};
  text += static_cast<char>(leads[tail] | code >> (6 * tail));
  for (unsigned left = tail; left-- > 0;) {
    text += static_cast<char>(0x80U | (code >> (6 * left) & 0x3fU));
  }
}

/// The text of a checked JSON string; nothing if half a surrogate pair leaves it no UTF-8 form.
inline std::optional<std::string> unescaped(std::string_view content) {
  std::string text;
  for (std::size_t slash; (slash = content.find('\\')) != content.npos;) {
    text += content.substr(0, slash);
    content.remove_prefix(slash);
    if (content[1] != 'u') {
      text += json_escaped[json_escapes.find(content[1])];
      content.remove_prefix(2);
      continue;
    }
    unsigned code = json_code_unit(content).value_or(0);
    content.remove_prefix(6);
    if (code >= 0xd800 && code < 0xe000) {
      const unsigned low = json_code_unit(content).value_or(0);
      if (code >= 0xdc00 || low < 0xdc00 || low >= 0xe000) return std::nullopt;
      code = 0x10000 + ((code - 0xd800) << 10U) + (low - 0xdc00);
      content.remove_prefix(6);
    }
    append_utf8(text, code);
  }
  text += content;
  return text;
}

/// A checked JSON value on one line. Python's `NaN` and `Infinity` become `null`.
inline std::string compacted(std::string_view value) {
  std::string text;
  while (!value.empty()) {
    std::size_t length = 1;
    if (value[0] == '"') {
      length = json_string_length(value.substr(1)) + 2;
      text += value.substr(0, length);
    } else if (value[0] == 'N' || value[0] == 'I' || value.starts_with("-I")) {
      length = value.find(value[0] == 'N' ? 'N' : 'y', 1) + 1;
      text += "null";
    } else if (!is_space(value[0])) {
      text += value[0];
    }
    value.remove_prefix(length);
  }
  return text;
}

/// A checked member of a JSON object, kept so that it is written out with the same meaning.
inline Field json_field(std::string_view key, std::string_view value) {
  Field field{unescaped(key).value_or(std::string(key)), {}};
  auto text = value[0] == '"' ? unescaped(value.substr(1, value.size() - 2)) : std::nullopt;
  field.is_text = text.has_value();
  field.value = text ? std::move(*text) : compacted(value);
  return field;
}

}  // namespace detail

/// Appends `text` as a JSON string. A byte that is not UTF-8 becomes U+FFFD.
inline void append_json_string(std::string& json, std::string_view text) {
  json += '"';
  while (!text.empty()) {
    const auto is_plain = [](char c) { return c >= ' ' && c < 0x7f && c != '"' && c != '\\'; };
    const auto plain =
        static_cast<std::size_t>(std::ranges::find_if_not(text, is_plain) - text.begin());
    json += text.substr(0, plain);
    text.remove_prefix(plain);
    if (text.empty()) break;
    const auto byte = static_cast<unsigned char>(text[0]);
    const std::size_t length = detail::utf8_length(text);
    if (length == 0) {
      json += "\xef\xbf\xbd";
    } else if (byte >= 0x20 && byte != '"' && byte != '\\') {
      json += text.substr(0, length);
    } else if (const std::size_t escape = detail::json_escaped.find(text[0]); escape != text.npos) {
      json += {'\\', detail::json_escapes[escape]};
    } else {
      json += {'\\', 'u', '0', '0', "01"[byte >> 4U], "0123456789abcdef"[byte & 15U]};
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  json += '"';
}

}  // namespace ductus
