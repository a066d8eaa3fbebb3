#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ductus/io/options.hpp"
#include "ductus/io/table/resolve.hpp"
#include "ductus/io/table/table.hpp"

// Logs say in many ways whether the pen is down. Each becomes one `Step` a row.

namespace ductus::detail {

enum class Step : std::uint8_t {
  ignore,  ///< Says nothing of the pen.
  hover,   ///< In the air.
  start,   ///< The first point of a stroke.
  draw,    ///< A point, which starts a stroke if none is open.
  move,    ///< A point if a stroke is open.
  last,    ///< The last point of a stroke.
  lift,    ///< The same, unless the pen is where it was.
};

constexpr bool is_set(double flag) { return is_finite(flag) && flag != 0; }

constexpr bool is_svc_format(Format format) {
  return format == Format::svc || format == Format::svc2004;
}

inline std::optional<Step> step_named(std::string_view event, bool is_android_action) {
  const std::string name = lowered(event);
  const auto mentions = [&](std::string_view words) {
    while (!words.empty()) {
      if (contains(name, take_word(words))) return true;
    }
    return false;
  };
  if (is_android_action && is_among(name, "0 5")) return Step::start;
  if (is_android_action && is_among(name, "1 3 6")) return Step::lift;
  if (is_android_action && name == "2") return Step::move;
  if (name.starts_with("key")) return std::nullopt;
  if (mentions("hover")) return Step::hover;
  if (mentions("down start began begin press")) return Step::start;
  if (mentions("move drag rawupdate stationary")) return Step::move;
  if (name.ends_with("up") || mentions("end release cancel")) return Step::lift;
  return std::nullopt;
}

/// Nothing if the column does not name events; it then describes the ink, like any other.
inline std::vector<Step> steps_of_events(Column& events, std::size_t rows) {
  std::vector<Step> steps(rows, Step::ignore);
  const bool is_action = plain_name(events.name) == "action";
  // A browser repeats each pointer event as a mouse or a touch event.
  const auto is_pointer = [](const Column::Run& run) { return run.text.starts_with("pointer"); };
  const bool has_pointers = std::ranges::any_of(events.runs, is_pointer);
  for (std::size_t index = 0; index < events.runs.size(); ++index) {
    const std::string& name = events.runs[index].text;
    if (has_pointers && (name.starts_with("mouse") || name.starts_with("touch"))) continue;
    const std::size_t end = index + 1 < events.runs.size() ? events.runs[index + 1].row : rows;
    const Step step = step_named(name, is_action).value_or(Step::ignore);
    for (std::size_t row = events.runs[index].row; row < std::min(end, rows); ++row) {
      steps[row] = step;
    }
  }
  const auto has = [&](Step step) { return std::ranges::find(steps, step) != steps.end(); };
  if (has(Step::move)) {
    if (!has(Step::start)) std::ranges::replace(steps, Step::move, Step::draw);
  } else if (has(Step::start) && has(Step::lift)) {
    // With "down" on several rows running, the column holds the pen's state, not events.
    const auto both_down = [](Step a, Step b) { return a == Step::start && b == Step::start; };
    if (std::ranges::adjacent_find(steps, both_down) == steps.end()) return steps;
    std::ranges::replace(steps, Step::start, Step::draw);
    std::ranges::replace(steps, Step::lift, Step::hover);
  } else {
    events.meaning.role = Role::other;
    steps.clear();
  }
  return steps;
}

/// Whether the rows whose flag is `value` stand alone, as marks do, and not in runs, as states do.
inline bool are_marks(std::span<const double> flags, bool value) {
  std::size_t marked = 0;
  std::size_t repeated = 0;
  for (std::size_t row = 0; row < flags.size(); ++row) {
    if (is_set(flags[row]) != value) continue;
    ++marked;
    if (row > 0 && is_set(flags[row - 1]) == value) ++repeated;
  }
  return marked < flags.size() && 3 * repeated <= marked;
}

/// SVC2004 puts 0 on a stroke's first point, where others put it on rows in the air.
inline bool zeros_start_strokes(std::span<const double> down, std::span<const double> pressure) {
  if (is_set(down.front())) return false;
  if (std::ranges::none_of(pressure, is_set)) return are_marks(down, false);
  std::ptrdiff_t votes = 0;
  for (std::size_t row = 0; row < down.size(); ++row) {
    if (!is_set(down[row])) votes += is_set(pressure[row]) ? 1 : -1;
  }
  return votes > 0;
}

inline std::vector<Step> steps_of_flags(std::span<const double> flags, Step clear, Step set) {
  std::vector<Step> steps(flags.size());
  std::ranges::transform(flags, steps.begin(), [=](double f) { return is_set(f) ? set : clear; });
  return steps;
}

/// Nothing if no column of flags tells the pen's state.
inline std::vector<Step> steps_of_state(Table& table, Format format) {
  if (const auto ends = table.numbers(Role::stroke_end); !ends.empty()) {
    return steps_of_flags(ends, Step::draw, Step::last);
  }
  const auto up = table.numbers(Role::pen_up);
  const auto flags = up.empty() ? table.numbers(Role::pen_down) : up;
  if (flags.empty()) return {};
  // A browser's "button" is not a state: it is 0 for the tip, and -1 for no change.
  const bool is_button = up.empty() && plain_name(table.find(Role::pen_down)->name) == "button";
  if (is_button && (!is_binary(flags) || std::ranges::none_of(flags, is_set) ||
                    !table.numbers(Role::buttons).empty())) {
    return {};
  }
  const bool is_svc = is_svc_format(format);
  if (!is_svc && is_set(flags.back()) && are_marks(flags, true)) {
    return steps_of_flags(flags, Step::draw, Step::last);
  }
  if (!up.empty()) return steps_of_flags(up, Step::draw, Step::hover);
  const auto pressure = table.numbers(Role::pressure);
  const bool may_start = std::ranges::any_of(pressure, is_set) ||
                         plain_name(table.find(Role::pen_down)->name).starts_with("button");
  const bool starts =
      is_svc ? format == Format::svc2004 : may_start && zeros_start_strokes(flags, pressure);
  return steps_of_flags(flags, starts ? Step::start : Step::hover, Step::draw);
}

/// `is_divided` says that the table tells its strokes apart in some other way.
inline std::vector<Step> pen_steps(Table& table, Format format, bool is_divided) {
  Column* const events = table.find(Role::event);
  std::vector<Step> steps = events ? steps_of_events(*events, table.rows) : std::vector<Step>();
  if (steps.empty()) steps = steps_of_state(table, format);
  const bool has_state = !steps.empty();
  steps.resize(table.rows, Step::draw);

  // Some browsers report no buttons for a finger, even while it presses.
  const auto buttons = table.numbers(Role::buttons);
  const auto pressure = table.numbers(Role::pressure);
  const bool presses = std::ranges::any_of(pressure, is_set);
  if (std::ranges::any_of(buttons, is_set) || (!buttons.empty() && !has_state && !presses)) {
    for (std::size_t row = 0; row < table.rows; ++row) {
      if (!is_finite(buttons[row]) || steps[row] == Step::ignore) continue;
      const bool touches = std::fmod(buttons[row], 2) == 1;
      if (touches && steps[row] == Step::move) steps[row] = Step::draw;
      if (!touches && steps[row] != Step::lift) steps[row] = Step::hover;
    }
  } else if (!has_state && !is_divided && presses && table.rows > 2) {
    // Only pressure is left to tell, and one zero at either end is just the pen's touch or lift.
    const auto is_zero = [](double value) { return is_finite(value) && value == 0; };
    if (std::ranges::none_of(pressure.subspan(1, table.rows - 2), is_zero)) return steps;
    for (std::size_t row = 0; row < table.rows; ++row) {
      if (is_zero(pressure[row])) steps[row] = Step::hover;
    }
  }
  return steps;
}

}  // namespace ductus::detail
