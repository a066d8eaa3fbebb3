#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ductus/detail/decimal.hpp"
#include "ductus/detail/strings.hpp"
#include "ductus/io/units/readings.hpp"
#include "ductus/number.hpp"
#include "ductus/result.hpp"

namespace ductus::detail {

/// Puts the points of one trace on the document's clock, in milliseconds.
struct TraceClock {
  double origin = unknown;  ///< Of its timestamp; `unknown` leaves every time as it is.
  double offset = 0;        ///< Of the trace's start.
  double step = 0;          ///< From point to point, for a trace that has a rate and no times.
  double points = 0;

  double time_at_next(double stated) {
    if (!is_finite(origin)) return stated;
    if (step > 0) return rounded(origin + offset + step * points++, 3);
    if (!is_finite(stated)) return stated;
    // Times count from the trace's start, unless they are past it already.
    if (points++ == 0 && stated >= offset) offset = 0;
    return rounded(origin + offset + stated, 3);
  }
};

/// Decodes the text of an InkML trace. A value is explicit (`!`), a difference (`'`) or a second
/// difference (`"`), and stays so for its channel until another prefix is given.
class TraceDecoder {
 public:
  /// Starts a trace that does not continue the one before.
  void reset(std::size_t channels) {
    states_.assign(channels, {});
    values_.resize(channels);
  }

  [[nodiscard]] std::size_t channels() const { return states_.size(); }

  /// Calls `use(values)` for each point. A channel without a value is `unknown`.
  template <class Use>
  Result<> decode(std::string_view text, Use&& use) {
    for (std::size_t point = 0; !text.empty(); ++point) {
      std::string_view rest = trimmed(take_until(text, ','));
      if (rest.empty()) continue;
      std::size_t count = 0;
      for (State undeclared; !rest.empty(); ++count, skip_space(rest)) {
        const std::string_view before = rest;
        double value = unknown;
        if (!take_value(rest, count < channels() ? states_[count] : undeclared, value)) {
          return Error{"point " + std::to_string(point) + ": cannot read " + excerpt(before)};
        }
        if (count < channels()) values_[count] = value;
      }
      if (count < 2) return Error{"point " + std::to_string(point) + " has only one value"};
      for (; count < channels(); ++count) values_[count] = unknown;
      if (auto used = use(std::span<const double>(values_)); !used) return used;
    }
    return {};
  }

 private:
  struct State {
    char order = '!';
    bool has_value = false;
    double value = 0;
    double velocity = 0;
    double acceleration = 0;
  };

  static void skip_space(std::string_view& text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  }

  static bool take_value(std::string_view& text, State& state, double& value) {
    if (text[0] == '!' || text[0] == '\'' || text[0] == '"') {
      state.order = text[0];
      text = trimmed(text.substr(1));
      if (text.empty()) return false;
    }
    double given = 0;
    if (!take_number(text, given)) {
      const char mark = text[0];
      text.remove_prefix(1);
      if (mark == '?') return true;
      if (mark == '*' && !state.has_value) return true;
      if (mark == '*') {
        given = state.order == '!'    ? state.value
                : state.order == '\'' ? state.velocity
                                      : state.acceleration;
      } else if (!take_unusual(mark, text, given)) {
        return false;
      }
    }
    if (state.order != '!' && !state.has_value) return false;
    const double velocity = state.order == '!'    ? (state.has_value ? given - state.value : 0)
                            : state.order == '\'' ? given
                                                  : state.velocity + given;
    state.acceleration = velocity - state.velocity;
    state.velocity = velocity;
    value = state.value = state.order == '!' ? given : state.value + velocity;
    state.has_value = true;
    return true;
  }

  /// What follows `mark` in a boolean, a hexadecimal number, or a number apart from its sign.
  static bool take_unusual(char mark, std::string_view& text, double& value) {
    if (mark == 'T' || mark == 'F') {
      value = mark == 'T' ? 1 : 0;
      return true;
    }
    const bool is_negative = mark == '-';
    if (is_negative) skip_space(text);
    if (mark == '#' || (is_negative && text.starts_with('#'))) {
      if (is_negative) text.remove_prefix(1);
      std::uint64_t whole = 0;
      const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole, 16);
      if (error != std::errc{}) return false;
      text.remove_prefix(static_cast<std::size_t>(end - text.data()));
      value = static_cast<double>(whole);
    } else if (!is_negative || !take_number(text, value)) {
      return false;
    }
    if (is_negative) value = -value;
    return true;
  }

  std::vector<State> states_;
  std::vector<double> values_;
};

}  // namespace ductus::detail
