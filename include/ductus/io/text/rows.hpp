#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ductus/detail/strings.hpp"
#include "ductus/io/limits.hpp"

namespace ductus::detail {

/// Splits delimited text into rows of cells, as in RFC 4180, and passes over empty rows.
/// A space as the separator stands for any run of spaces and tabs.
class RowReader {
 public:
  RowReader(std::string_view text, char separator)
      : at_(text.data()), end_(at_ + text.size()), separator_(separator) {}

  /// Moves to the next row that has anything in it. False at the end.
  bool next() {
    while (at_ != end_) {
      read_row();
      if (!std::ranges::all_of(cells_, &std::string_view::empty)) return true;
    }
    return false;
  }

  /// Valid until `next`. A cell without quotes is trimmed. There are at most `max_columns` + 1.
  [[nodiscard]] std::span<const std::string_view> cells() const { return cells_; }
  [[nodiscard]] std::size_t line() const { return line_; }
  [[nodiscard]] char separator() const { return separator_; }

 private:
  static constexpr bool is_break(char letter) { return letter == '\n' || letter == '\r'; }

  void skip_blanks() {
    while (at_ != end_ && (*at_ == ' ' || (*at_ == '\t' && separator_ != '\t'))) ++at_;
  }

  void read_row() {
    cells_.clear();
    unquoted_.clear();
    line_ = next_line_++;
    for (;;) {
      skip_blanks();
      if (separator_ == ' ' && (at_ == end_ || is_break(*at_))) break;
      const std::string_view cell = read_cell();
      if (cells_.size() <= max_columns) cells_.push_back(cell);
      if (at_ == end_ || is_break(*at_)) break;
      if (separator_ != ' ') ++at_;
    }
    if (at_ != end_ && *at_++ == '\r' && at_ != end_ && *at_ == '\n') ++at_;
  }

  std::string_view read_cell() {
    if (at_ != end_ && *at_ == '"' && can_quote_) {
      if (const char* close = closing_quote()) return read_quoted(close);
    }
    const char* const start = at_;
    const char other = separator_ == ' ' ? '\t' : separator_;
    while (at_ != end_ && *at_ != separator_ && *at_ != other && !is_break(*at_)) ++at_;
    return trimmed({start, static_cast<std::size_t>(at_ - start)});
  }

  /// A quote that no other one closes is plain text, so it cannot swallow the rows after it.
  const char* closing_quote() {
    for (const char* quote = at_ + 1; (quote = std::find(quote, end_, '"')) != end_; quote += 2) {
      if (quote + 1 != end_ && quote[1] == '"') continue;
      const auto ends_cell = [&](char c) { return c == separator_ || (c != ' ' && c != '\t'); };
      const char* const after = std::find_if(quote + 1, end_, ends_cell);
      const bool is_spaced = separator_ == ' ' && after != quote + 1;
      return after == end_ || *after == separator_ || is_break(*after) || is_spaced ? quote
                                                                                    : nullptr;
    }
    can_quote_ = false;
    return nullptr;
  }

  std::string_view read_quoted(const char* close) {
    std::string_view content(at_ + 1, static_cast<std::size_t>(close - at_ - 1));
    next_line_ += count_newlines(content);
    at_ = close + 1;
    skip_blanks();
    if (!contains(content, "\"") || cells_.size() > max_columns) return content;
    std::string& text = unquoted_.emplace_back();
    for (std::size_t at = 0; at < content.size(); at += content[at] == '"' ? 2U : 1U) {
      text += content[at];
    }
    return text;
  }

  const char* at_;
  const char* end_;
  char separator_;
  bool can_quote_ = true;
  std::size_t line_ = 0;
  std::size_t next_line_ = 1;
  std::vector<std::string_view> cells_;
  std::deque<std::string> unquoted_;
};

}  // namespace ductus::detail
