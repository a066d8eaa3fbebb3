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

constexpr char to_lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

constexpr bool is_letter(char letter) { return to_lower(letter) >= 'a' && to_lower(letter) <= 'z'; }

inline std::string lowered(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = to_lower(letter);
  return lower;
}

constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Removes and returns what comes before the first `separator`, and removes that too.
constexpr std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

/// Removes and returns the first run of characters that are not white space.
constexpr std::string_view take_word(std::string_view& text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  std::size_t length = 0;
  while (length < text.size() && !is_space(text[length])) ++length;
  const std::string_view word = text.substr(0, length);
  text.remove_prefix(length);
  return word;
}

/// Whether `word` is in a list of words that spaces separate.
constexpr bool is_among(std::string_view word, std::string_view list) {
  while (!list.empty()) {
    if (take_word(list) == word) return true;
  }
  return false;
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

constexpr bool is_utf8(std::string_view text) {
  for (std::size_t length = 0; !text.empty(); text.remove_prefix(length)) {
    length = utf8_length(text);
    if (length == 0) return false;
  }
  return true;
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
