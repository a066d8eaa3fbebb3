#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>

#include "ductus/ink.hpp"
#include "ductus/number.hpp"
#include "ductus/result.hpp"

namespace ductus {

/// The most points that one ink may hold.
inline constexpr std::size_t max_points = 10'000'000;

/// The largest size of a value in any channel. Squares and sums of such values stay finite.
inline constexpr double max_magnitude = 1e100;

namespace detail {

[[gnu::noinline]] inline Result<> check_length(const char* name, std::size_t length,
                                               std::size_t points) {
  if (length == points) return {};
  return Error{"point " + std::to_string(std::min(length, points)) + ": " + name + " has " +
               std::to_string(length) + " values but x has " + std::to_string(points)};
}

[[gnu::noinline]] inline Result<> check_channel(const char* name, std::span<const double> values,
                                                std::size_t points, bool may_be_unknown = false) {
  if (auto fits = check_length(name, values.size(), points); !fits) return fits;
  for (std::size_t point = 0; point < points; ++point) {
    const bool finite = is_finite(values[point]);
    if (finite ? std::abs(values[point]) <= max_magnitude : may_be_unknown) continue;
    return Error{"point " + std::to_string(point) + ": " + name +
                 (finite ? " is beyond " + to_text(max_magnitude) : " is not a finite number")};
  }
  return {};
}

}  // namespace detail

/// Checks that the channels are equally long and finite; only a time may be `unknown`.
/// The error names the point, counting from 0.
inline Result<> validate(const StrokeView& stroke) {
  using detail::check_channel;
  const std::size_t points = stroke.size();
  Result<> valid = check_channel("x", stroke.x, points);
  if (valid) valid = check_channel("y", stroke.y, points);
  if (valid && !stroke.t.empty()) valid = check_channel("t", stroke.t, points, true);
  if (valid && !stroke.pressure.empty()) valid = check_channel("pressure", stroke.pressure, points);
  if (valid && !stroke.tilt_x.empty()) valid = check_channel("tilt_x", stroke.tilt_x, points);
  if (valid && !stroke.tilt_y.empty()) valid = check_channel("tilt_y", stroke.tilt_y, points);
  if (valid && !stroke.estimated.empty()) {
    valid = detail::check_length("estimated", stroke.estimated.size(), points);
  }
  return valid;
}

/// Checks every stroke, and `max_points`. The error names the stroke and the point, counting from
/// 0. An ink without strokes and a stroke without points are both valid.
inline Result<> validate(InkView ink) {
  if (const std::size_t points = ink.point_count(); points > max_points) {
    return Error{"the ink has " + std::to_string(points) + " points; the limit is " +
                 std::to_string(max_points)};
  }
  for (std::size_t stroke = 0; stroke < ink.size(); ++stroke) {
    if (const auto valid = validate(ink[stroke]); !valid) {
      return Error{"stroke " + std::to_string(stroke) + ", " + valid.error().message};
    }
  }
  return {};
}

}  // namespace ductus
