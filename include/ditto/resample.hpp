#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include "ditto/options.hpp"
#include "ditto/timing.hpp"
#include "ductus/ink.hpp"
#include "ductus/result.hpp"
#include "ductus/validate.hpp"

namespace ditto {
namespace detail {

inline ductus::Stroke resampled(const ductus::Stroke& stroke, double period_ms) {
  using ductus::Stroke;
  Stroke out{.simultaneous = stroke.simultaneous, .writer = stroke.writer, .fields = stroke.fields};
  out.fields.erase("predicted_speed");
  if (stroke.size() == 0) return out;
  const double last = stroke.t.back();
  std::size_t from = 0;
  for (double tick = 0; out.t.empty() || out.t.back() < last; ++tick) {
    double t = stroke.t[0] + to_microsecond(tick * period_ms);
    if (t > last - 1e-3 && tick > 0) t = last;
    while (tick > 0 && from + 1 < stroke.size() && stroke.t[from + 1] <= t) ++from;
    const std::size_t to = std::min(from + 1, stroke.size() - 1);
    const double part =
        t > stroke.t[from] ? (t - stroke.t[from]) / (stroke.t[to] - stroke.t[from]) : 0;
    for (const auto channel :
         {&Stroke::x, &Stroke::y, &Stroke::pressure, &Stroke::tilt_x, &Stroke::tilt_y}) {
      const std::vector<double>& values = stroke.*channel;
      if (!values.empty()) (out.*channel).push_back(std::lerp(values[from], values[to], part));
    }
    out.t.push_back(t);
  }
  out.estimated.assign(out.size(), 1);
  return out;
}

}  // namespace detail

/// The ink as a device would report it at `rate_hz`: a point at each tick from pen-down, and one at
/// pen-up. The new points are marked `estimated`. Fails unless every time is known and in order, so
/// `annotate` or `repair` the ink first. Thread-safe.
inline ductus::Result<ductus::Ink> resample(const ductus::Ink& ink, double rate_hz) {
  if (const auto valid = validate(Options{.rate_hz = rate_hz}); !valid) return valid.error();
  if (const auto valid = ductus::validate(ink); !valid) return valid.error();
  double count = 0;
  for (std::size_t s = 0; s < ink.strokes.size(); ++s) {
    const std::vector<double>& t = ink.strokes[s].t;
    const bool known = std::ranges::all_of(t, [](double ms) { return ductus::is_finite(ms); });
    if (t.size() != ink.strokes[s].size() || !known || !std::ranges::is_sorted(t)) {
      return ductus::Error{"stroke " + std::to_string(s) +
                           ": resampling needs every time, in order"};
    }
    if (!t.empty()) count += 2 + (t.back() - t.front()) * rate_hz / 1000;
  }
  if (count > static_cast<double>(ductus::max_points)) {
    return ductus::Error{"at that rate the ink would pass the limit of " +
                         std::to_string(ductus::max_points) + " points"};
  }
  ductus::Ink out{.points = PointKind::sampled, .writer = ink.writer, .fields = ink.fields};
  for (const ductus::Stroke& stroke : ink.strokes) {
    out.strokes.push_back(detail::resampled(stroke, 1000 / rate_hz));
  }
  return out;
}

}  // namespace ditto
