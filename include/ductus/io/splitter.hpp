#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <optional>
#include <string_view>

#include "ductus/detail/strings.hpp"
#include "ductus/io/input_buffer.hpp"
#include "ductus/io/json/outline.hpp"
#include "ductus/io/limits.hpp"
#include "ductus/result.hpp"

namespace ductus {

/// A piece of input that can be parsed alone: a line of NDJSON, an element of an array of inks, or
/// a whole file.
struct Document {
  std::string_view text;
  std::size_t line = 0;  ///< Where it starts, counting from 1; 0 for a whole file.
};

/// Cuts input into documents, holding little more than one at a time, so that other threads can
/// parse them with `parse_document`. Not thread-safe. The input must outlive it.
class DocumentSplitter {
 public:
  explicit DocumentSplitter(std::istream& stream) : input_(stream) {}
  explicit DocumentSplitter(std::string_view bytes) : input_(bytes) {}

  /// The next document, valid until the next call, or why it cannot be had; nothing at the end.
  std::optional<Result<Document>> next() {
    if (layout_ == Layout::undecided) choose_layout();
    if (layout_ == Layout::finished) return std::nullopt;
    if (layout_ == Layout::whole) return whole_file();
    if (layout_ == Layout::array) return next_element();
    return next_line();
  }

  /// The line where the last document or error starts; 0 for a whole file.
  [[nodiscard]] std::size_t line() const { return document_line_; }
  [[nodiscard]] std::uint64_t bytes_read() const { return input_.consumed(); }

  /// Whether `next` might wait for a line that has not arrived yet.
  bool may_wait() {
    if (layout_ == Layout::array) return false;
    if (layout_ != Layout::lines) return true;
    const auto has_line = [this] {
      const std::string_view text = input_.text();
      return text.find('\n', text.find_first_not_of(" \t\r\n")) != text.npos;
    };
    return !has_line() && !(input_.top_up() && has_line());
  }

 private:
  enum class Layout : std::uint8_t { undecided, lines, array, whole, finished };

  void choose_layout() {
    skip_byte_order_mark();
    const std::size_t start = skip_space(0);
    if (input_.at(start) == '[' && starts_ink(skip_space(start + 1))) {
      advance(start + 1);
      layout_ = Layout::array;
    } else {
      layout_ = input_.at(start) != '<' && has_json_lines(start) ? Layout::lines : Layout::whole;
    }
  }

  void skip_byte_order_mark() {
    if (input_.at(0) == '\xef' && input_.at(1) == '\xbb' && input_.at(2) == '\xbf') advance(3);
  }

  bool starts_ink(std::size_t start) {
    if (input_.at(start) != '{') return false;
    const std::size_t end = value_end(start);
    return detail::is_ink_object(input_.text().substr(start, end - start));
  }

  /// The first line may be the broken one, so a later line also settles it: within one JSON value,
  /// a whole line is never followed by an opening bracket, or by the end.
  bool has_json_lines(std::size_t start) {
    bool found = false;
    for (int index = 0; index < 16 && input_.at(start) != '\0'; ++index) {
      const std::size_t end = input_.line_end(start);
      if (index == 0 && input_.ends_at(end)) return false;
      const std::string_view line = detail::trimmed(input_.text().substr(start, end - start));
      const bool is_whole = detail::is_whole_json(line);
      const bool is_row = is_whole && detail::is_json_row(detail::JsonCursor(line));
      if (is_row && has_x(line)) return false;
      if (is_whole && !is_row && index == 0) return true;
      start = skip_space(end);
      const char following = input_.at(start);
      found = found || (is_whole && (following == '{' || following == '[' || following == '\0'));
      if (found && is_whole && !is_row) return true;
    }
    return found;
  }

  /// A log with one point a line is one document.
  static bool has_x(std::string_view row) {
    detail::JsonCursor json(row);
    return json.peek() == '[' || json.find_member([](std::string_view key) {
      return detail::is_horizontal(detail::role_named(key).role);
    });
  }

  Result<Document> whole_file() {
    while (input_.read_more()) {
    }
    layout_ = Layout::finished;
    if (input_.failed()) return unreadable();
    if (input_.is_full()) return too_large();
    const std::string_view text = input_.text();
    input_.consume(text.size());
    return Document{text, document_line_ = 0};
  }

  std::optional<Result<Document>> next_line() {
    // Files that were joined keep their byte order marks.
    for (skip_byte_order_mark(); detail::is_space(input_.at(0)); skip_byte_order_mark()) advance(1);
    document_line_ = line_;
    std::size_t end = input_.line_end(0);
    if (end == 0) {
      layout_ = Layout::finished;
      return input_.failed() ? std::optional<Result<Document>>(unreadable()) : std::nullopt;
    }
    const std::string_view text = input_.text().substr(0, end);
    input_.consume(end);
    if (end <= max_document_bytes) return Document{text, line_};
    while (input_.text().empty() && input_.read_more()) {
      input_.consume(std::min(input_.text().find('\n'), input_.text().size()));
    }
    return too_large();
  }

  Result<Document> next_element() {
    advance(skip_space(0));
    document_line_ = line_;
    const bool is_object = input_.at(0) == '{';
    const std::size_t end = is_object ? value_end(0) : 0;
    const std::size_t mark = skip_space(end);
    const char separator = input_.at(mark);
    if (end > max_document_bytes || !is_object || (separator != ',' && separator != ']')) {
      layout_ = Layout::finished;
      if (end > max_document_bytes) return too_large();
      return Error{separator == '\0' ? "the array of inks is cut short"
                                     : "the array of inks is broken here, so the rest is not read"};
    }
    if (separator == ']') layout_ = Layout::lines;
    const std::string_view text = input_.text().substr(0, end);
    advance(mark + 1);
    return Document{text, document_line_};
  }

  std::size_t value_end(std::size_t offset) {
    detail::BracketCounter brackets;
    do {
      if (const auto end = brackets.find_end(input_.text().substr(offset))) return offset + *end;
    } while (input_.read_more());
    return input_.text().size();
  }

  std::size_t skip_space(std::size_t offset) {
    while (detail::is_space(input_.at(offset))) ++offset;
    return offset;
  }

  void advance(std::size_t count) {
    line_ += detail::count_newlines(input_.text().substr(0, count));
    input_.consume(count);
  }

  static Error too_large() { return detail::over_limit(max_document_bytes, "bytes a document"); }
  static Error unreadable() { return {"the input cannot be read"}; }

  detail::InputBuffer input_;
  Layout layout_ = Layout::undecided;
  std::size_t line_ = 1;
  std::size_t document_line_ = 0;
};

}  // namespace ductus
