#pragma once

// Text for people to read in a terminal.

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace ductus::cli {

inline std::string fixed(double value, int decimals) {
  std::array<char, 400> digits;
  char* const first = digits.data();
  const auto format = std::chars_format::fixed;
  return {first, std::to_chars(first, first + digits.size(), value, format, decimals).ptr};
}

/// A user's text without the control characters that would steer a terminal or break a row.
inline std::string printable(std::string text) {
  const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == 0x7f; };
  std::ranges::replace_if(text, is_control, '?');
  return text;
}

class Table {
 public:
  /// `alignment` has an `l` or an `r` for each column.
  Table(const std::vector<std::string>& header, std::string alignment)
      : alignment_(std::move(alignment)), widths_(header.size()) {
    add(header);
  }

  void add(const std::vector<std::string>& cells) {
    std::vector<std::string>& row = rows_.emplace_back(cells);
    for (std::size_t column = 0; column < row.size(); ++column) {
      row[column] = printable(std::move(row[column]));
      widths_[column] = std::max(widths_[column], characters(row[column]));
    }
  }

  [[nodiscard]] std::string text() const {
    std::string text;
    for (const std::vector<std::string>& row : rows_) {
      for (std::size_t column = 0; column < row.size(); ++column) {
        const std::string padding(widths_[column] - characters(row[column]), ' ');
        text += alignment_[column] == 'l' ? row[column] + padding : padding + row[column];
        text += "  ";
      }
      text.erase(text.find_last_not_of(' ') + 1);
      text += '\n';
    }
    return text;
  }

 private:
  static std::size_t characters(const std::string& utf8) {
    const auto starts_one = [](unsigned char byte) { return (byte & 0xc0U) != 0x80U; };
    return static_cast<std::size_t>(std::ranges::count_if(utf8, starts_one));
  }

  std::string alignment_;
  std::vector<std::size_t> widths_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace ductus::cli
