#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

namespace ductus::detail {

constexpr bool is_space(char letter) {
  return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

inline std::size_t count_newlines(std::string_view text) {
  return static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n'));
}

/// The length of the UTF-8 character that starts `text`, or 0 if it is malformed.
constexpr std::size_t utf8_length(std::string_view text) {
  const auto byte = [text](std::size_t index) { return static_cast<unsigned char>(text[index]); };
  const unsigned lead = byte(0);
  if (lead < 0x80) return 1;
  const std::size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (lead < 0xc2 || lead > 0xf4 || text.size() < length) return 0;
  const unsigned low = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
  const unsigned high = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
  if (byte(1) < low || byte(1) > high) return 0;
  for (std::size_t index = 2; index < length; ++index) {
    if ((byte(index) & 0xc0U) != 0x80) return 0;
  }
  return length;
}

/// The start of `text` in quotes, safe to show on a terminal.
inline std::string excerpt(std::string_view text) {
  std::string shown = "\"";
  while (!text.empty() && shown.size() < 32) {
    const std::size_t length = utf8_length(text);
    const bool is_control = static_cast<unsigned char>(text[0]) < 0x20;
    shown += length == 0 ? "?" : is_control ? " " : text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown + (text.empty() ? "\"" : "...\"");
}

}  // namespace ductus::detail
