#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "ductus/detail/decimal.hpp"
#include "ductus/detail/strings.hpp"
#include "ductus/io/json/string.hpp"
#include "ductus/io/limits.hpp"
#include "ductus/number.hpp"
#include "ductus/result.hpp"

namespace ductus::detail {

/// Walks through JSON text without building a tree. The first error sticks and ends every loop, so
/// callers check once, at the end.
class JsonCursor {
 public:
  /// `first_line` is where the text starts in its file.
  explicit JsonCursor(std::string_view text, std::size_t first_line = 1)
      : begin_(text.data()), at_(begin_), end_(begin_ + text.size()), first_line_(first_line) {}

  [[nodiscard]] bool failed() const { return error_.has_value(); }
  [[nodiscard]] Error error() const { return error_.value_or(Error{}); }
  [[nodiscard]] std::string_view rest() const {
    return {at_, static_cast<std::size_t>(end_ - at_)};
  }

  void fail(Error error) {
    if (!error_) error_ = std::move(error);
    at_ = end_;
  }

  /// Says where the error happened, if there is one.
  void blame(const std::string& place) {
    if (error_) error_->message.insert(0, place);
  }

  void expected(const char* wanted) {
    if (failed()) return;
    const std::string_view before(begin_, static_cast<std::size_t>(at_ - begin_));
    const std::size_t lines = count_newlines(before);
    std::string place = "column " + std::to_string(before.size() - before.rfind('\n'));
    if (lines > 0) place = "line " + std::to_string(first_line_ + lines) + ", " + place;
    fail({std::string("expected ") + wanted + " at " + place + ", but " +
          (at_ == end_ ? "the JSON ends there" : "found " + excerpt(rest()))});
  }

  /// The next character that is not white space; 0 at the end.
  char peek() {
    while (at_ != end_ && *at_ <= ' ' && is_space(*at_)) ++at_;
    return at_ == end_ ? '\0' : *at_;
  }

  bool at_end() { return peek() == '\0' && at_ == end_; }

  bool take(char wanted) {
    if (peek() != wanted) return false;
    ++at_;
    return true;
  }

  bool take(std::string_view word) {
    if (peek() != word[0] || !rest().starts_with(word)) return false;
    at_ += word.size();
    return true;
  }

  /// A number. `null` is `unknown`, and so is Python's `NaN`.
  double number() {
    double value = 0;
    peek();
    return scan_number(at_, end_, value) ? value : named_number();
  }

  bool boolean() {
    if (take("true") || take('1')) return true;
    if (!take("false") && !take('0') && !take("null")) expected("true or false");
    return false;
  }

  /// What stands between a string's quotes, checked but still escaped.
  std::string_view string() {
    if (!take('"')) expected("a string");
    const std::string_view content = rest().substr(0, json_string_length(rest()));
    at_ += content.size();
    if (at_ != end_ && *at_ == '"') {
      ++at_;
      return content;
    }
    expected("UTF-8 text and a closing quote");
    return {};
  }

  /// Within an array of numbers, reads those that a comma follows directly, as most do, until `out`
  /// reaches `out_end`. Returns where `out` got to.
  double* numbers_before_commas(double* out, const double* out_end) {
    const char* at = at_;
    for (; out != out_end && scan_number(at, end_, *out) && end_ - at > 1 && *at == ','; ++out) {
      at_ = at += at[1] == ' ' ? 2 : 1;
    }
    return out;
  }

  /// Calls `read()` at each element of an array.
  template <class Read>
  void elements(Read&& read) {
    if (!enter('[', "an array")) return;
    if (!take(']')) {
      do read();
      while (take(','));
      if (!take(']')) expected("',' or ']'");
    }
    --depth_;
  }

  /// Calls `read(key)` at the value of each member of an object. The key is still escaped.
  template <class Read>
  void members(Read&& read) {
    if (!enter('{', "an object")) return;
    if (!take('}')) {
      do {
        const std::string_view key = string();
        if (!take(':')) return expected("':'");
        read(key);
      } while (take(','));
      if (!take('}')) expected("',' or '}'");
    }
    --depth_;
  }

  /// Moves to the value of the first member of an object that is `wanted(key)`. False if none is.
  /// It is for looking ahead with a copy of the cursor.
  template <class Wanted>
  bool find_member(Wanted&& wanted) {
    if (!take('{')) return false;
    do {
      if (peek() != '"') return false;
      const std::string_view key = string();
      if (!take(':')) return false;
      if (wanted(key)) return true;
      skip();
    } while (take(','));
    return false;
  }

  /// Checks and passes one value of any type, and returns its text.
  std::string_view skip() {
    const char first = peek();
    const char* const start = at_;
    if (first == '{') {
      members([this](std::string_view) { skip(); });
    } else if (first == '[') {
      elements([this] { skip(); });
    } else if (first == '"') {
      string();
    } else if (!take("true") && !take("false")) {
      skip_number();
    }
    return failed() ? "null" : std::string_view(start, static_cast<std::size_t>(at_ - start));
  }

 private:
  /// Insists on JSON's own spelling, for text that may be written out again as it is.
  void skip_number() {
    peek();
    const char* const start = at_;
    if (!is_digit(peek()) && (!rest().starts_with('-') || rest().starts_with("-I"))) {
      named_number();
      return;
    }
    number();
    if (failed()) return;
    const char* const digits = start + (*start == '-' ? 1 : 0);
    const char* const point = std::find_if_not(digits, at_, is_digit);
    const bool bare_point =
        point != at_ && *point == '.' && (point + 1 == at_ || !is_digit(point[1]));
    if (point == digits || bare_point || (*digits == '0' && point - digits > 1)) {
      at_ = start;
      expected("a JSON number");
    }
  }

  bool enter(char bracket, const char* what) {
    if (!take(bracket)) expected(what);
    if (++depth_ > max_nesting) fail(over_limit(max_nesting, "levels of nesting"));
    return !failed();
  }

  double named_number() {
    if (take("Infinity") || take("-Infinity")) return std::numeric_limits<double>::max();
    if (!take("null") && !take("NaN")) expected("a number");
    return unknown;
  }

  const char* begin_;
  const char* at_;
  const char* end_;
  std::size_t first_line_;
  std::size_t depth_ = 0;
  std::optional<Error> error_;
};

}  // namespace ductus::detail
