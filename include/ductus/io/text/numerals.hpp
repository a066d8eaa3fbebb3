#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "ductus/detail/decimal.hpp"
#include "ductus/detail/strings.hpp"
#include "ductus/io/options.hpp"
#include "ductus/result.hpp"

namespace ductus::detail {

/// Reads numbers as spreadsheets write them: with a decimal point or comma, and perhaps in groups
/// of three digits. "1,234" is taken as a decimal, and `check` says whether the file agrees.
class Numerals {
 public:
  explicit Numerals(DecimalMark mark = DecimalMark::automatic) : mark_(mark) {}

  /// False if `text` is no number.
  bool read(std::string_view text, double& value, std::size_t line = 0) {
    if (std::string_view rest = text; take_number(rest, value) && rest.empty()) {
      const bool points_are_decimal = mark_ == DecimalMark::point || evidence_[0].is_decimal;
      if (points_are_decimal || text.find('.') == text.npos) return true;
    }
    const auto marked = text.empty() || text.size() > 400 ? std::nullopt : read_marked(text, line);
    value = marked.value_or(0);
    return marked.has_value();
  }

  static bool is_number(std::string_view text) {
    double value = 0;
    return Numerals().read(text, value);
  }

  /// Fails if a mark that was read as a decimal one may have grouped thousands.
  [[nodiscard]] Result<> check(char separator) const {
    for (const std::size_t mark : {0U, 1U}) {
      const Evidence& own = evidence_[mark];
      const bool is_opposed = evidence_[1 - mark].is_decimal || (mark == 1 && separator == ',');
      if (own.is_decimal || own.doubtful.empty() || !is_opposed) continue;
      return Error{"line " + std::to_string(own.line) + ": " + excerpt(own.doubtful) +
                   " could be a decimal or thousands; settle it with --decimal point or comma"};
    }
    return {};
  }

 private:
  struct Evidence {
    bool is_decimal = false;  ///< Some number can be read in no other way.
    std::string doubtful;
    std::size_t line = 0;
  };

  /// Whether `digits` is like "12,345,678", with `mark` for the commas.
  static bool is_grouped(std::string_view digits, char mark) {
    if (digits.starts_with('-') || digits.starts_with('+')) digits.remove_prefix(1);
    if (digits.size() % 4 == 0 || digits.size() < 5 || digits.front() == '0') return false;
    for (std::size_t at = 0; at < digits.size(); ++at) {
      if ((digits.size() - at) % 4 == 0 ? digits[at] != mark : !is_digit(digits[at])) return false;
    }
    return true;
  }

  std::optional<double> read_marked(std::string_view original, std::size_t line) {
    std::string text(original);
    // The minus sign, and the no-break spaces that French and Russian group digits with.
    for (const std::string_view sign : {"\xe2\x88\x92", "\xc2\xa0", "\xe2\x80\xaf"}) {
      for (std::size_t at; (at = text.find(sign)) != text.npos;) {
        text.replace(at, sign.size(), 1, sign[1] == '\x88' ? '-' : ' ');
      }
    }
    std::size_t point = text.find_last_of(".,");
    const char mark = point == text.npos ? '\0' : text[point];
    const bool is_chosen = mark_ != DecimalMark::automatic;
    const bool groups =
        is_chosen ? (mark == ',') != (mark_ == DecimalMark::comma) : text.find(mark) != point;
    if (groups) point = text.npos;
    if (point != text.npos && point + 1 == text.size() && mark == ',') return std::nullopt;

    std::string whole = text.substr(0, point);
    const std::size_t gap = whole.find_first_of(".,' ");
    if (gap != whole.npos) {
      const char group_mark = whole[gap];
      if (!is_grouped(whole, group_mark)) return std::nullopt;
      std::erase(whole, group_mark);
    }
    const auto value = to_number(point == text.npos ? whole : whole + '.' + text.substr(point + 1));
    if (!value || is_chosen || mark == '\0') return value;
    Evidence& evidence = evidence_[(mark == ',') != groups ? 1 : 0];
    if (groups || !is_grouped(text, mark)) {
      evidence.is_decimal = true;
    } else if (evidence.doubtful.empty()) {
      evidence.doubtful = original;
      evidence.line = line;
    }
    return value;
  }

  DecimalMark mark_;
  std::array<Evidence, 2> evidence_{};  ///< For the point, then the comma.
};

}  // namespace ductus::detail
