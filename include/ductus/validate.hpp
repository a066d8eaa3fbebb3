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

[[gnu::cold]] inline Error wrong_length(const char* name, std::size_t length, std::size_t points) {
  return failure("point %zu: %s has %zu values but x has %zu", std::min(length, points), name,
                 length, points);
}

[[gnu::noinline]] inline Result<> check_channel(const char* name, std::span<const double> values,
                                                std::size_t points, bool may_be_unknown = false) {
  if (values.size() != points) return wrong_length(name, values.size(), points);
  for (std::size_t point = 0; point < points; ++point) {
    const bool finite = is_finite(values[point]);
    if (finite ? std::abs(values[point]) <= max_magnitude : may_be_unknown) continue;
    return failure(
        finite ? "point %zu: %s is beyond 1e+100" : "point %zu: %s is not a finite number", point,
        name);
  }
  return {};
}

}  // namespace detail

/// Checks that the channels are equally long and finite; only a time may be `unknown`.
/// The error names the point, counting from 0.
inline Result<> validate(const StrokeView& stroke) {
  constexpr const char* names[] = {"x", "y", "t", "pressure", "tilt_x", "tilt_y"};
  const std::span<const double> channels[] = {stroke.x,        stroke.y,      stroke.t,
                                              stroke.pressure, stroke.tilt_x, stroke.tilt_y};
  constexpr std::size_t time = 2;  // It and those after it are optional.
  for (std::size_t n = 0; n < std::size(channels); ++n) {
    if (n >= time && channels[n].empty()) continue;
    Result<> valid = detail::check_channel(names[n], channels[n], stroke.size(), n == time);
    if (!valid) return valid;
  }
  if (stroke.estimated.empty() || stroke.estimated.size() == stroke.size()) return {};
  return detail::wrong_length("estimated", stroke.estimated.size(), stroke.size());
}

/// Checks every stroke, and `max_points`. The error names the stroke and the point, counting from
/// 0. An ink without strokes and a stroke without points are both valid.
[[gnu::noinline]] inline Result<> validate(InkView ink) {
  if (const std::size_t points = ink.point_count(); points > max_points) {
    return detail::failure("the ink has %zu points; the limit is %zu", points, max_points);
  }
  for (std::size_t stroke = 0; stroke < ink.size(); ++stroke) {
    if (const auto valid = validate(ink[stroke]); !valid) {
      return detail::failure("stroke %zu, %s", stroke, valid.error().message.c_str());
    }
  }
  return {};
}

}  // namespace ductus
