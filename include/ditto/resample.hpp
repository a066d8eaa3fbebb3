#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include "ditto/annotate.hpp"
#include "ditto/options.hpp"
#include "ditto/predictor.hpp"
#include "ditto/timing.hpp"
#include "ductus/ink.hpp"
#include "ductus/result.hpp"
#include "ductus/validate.hpp"

namespace ditto {
namespace detail {

inline constexpr std::array measured_channels{
    &ductus::Stroke::x,      &ductus::Stroke::y,      &ductus::Stroke::pressure,
    &ductus::Stroke::tilt_x, &ductus::Stroke::tilt_y, &ductus::Stroke::recorded_t};

/// Appends the point that lies `part` of the way from one of a stroke's points to the next.
inline void append_between(const ductus::Stroke& stroke, std::size_t from, double part,
                           ductus::Stroke& out) {
  const std::size_t to = std::min(from + 1, stroke.size() - 1);
  for (const auto channel : measured_channels) {
    const std::vector<double>& values = stroke.*channel;
    if (values.size() != stroke.size()) continue;
    (out.*channel).push_back(part > 0 ? std::lerp(values[from], values[to], part) : values[from]);
  }
}

/// The stroke without its points, or any other key that had a value for each.
inline ductus::Stroke emptied(const ductus::Stroke& stroke) {
  ductus::Stroke out{
      .simultaneous = stroke.simultaneous, .writer = stroke.writer, .fields = stroke.fields};
  std::erase_if(out.fields.entries, [&](const ductus::Field& field) {
    const auto values = static_cast<std::size_t>(std::ranges::count(field.value, ',')) + 1;
    return !field.is_text && field.value.starts_with('[') && values == stroke.size();
  });
  return out;
}

inline ductus::Stroke resampled(const ductus::Stroke& stroke, double period_ms) {
  ductus::Stroke out = emptied(stroke);
  if (stroke.size() == 0) return out;
  const double last = stroke.t.back();
  std::size_t from = 0;
  for (double tick = 0; out.t.empty() || out.t.back() < last; ++tick) {
    double t = stroke.t[0] + to_microsecond(tick * period_ms);
    if (t > last - 1e-3 && tick > 0) t = last;
    while (tick > 0 && from + 1 < stroke.size() && stroke.t[from + 1] <= t) ++from;
    const double since = t - stroke.t[from];
    append_between(stroke, from, since > 0 ? since / (stroke.t[from + 1] - stroke.t[from]) : 0,
                   out);
    out.t.push_back(t);
  }
  out.estimated.assign(out.size(), 1);
  return out;
}

}  // namespace detail

/// A valid shape with anchors added along its long segments, and with only its `recorded_t` for
/// times. It takes the same time as the original, and has points enough to show how speed varies
/// between the corners.
inline ductus::Ink subdivided(const ductus::Ink& shape, double most_added = 1e6) {
  const double finest = detail::ink_size(shape) / (3 * detail::Path::shape_steps_per_size);
  const double spacing = detail::Path::spacing(shape, finest, most_added);
  ductus::Ink out{.points = PointKind::shape, .writer = shape.writer, .fields = shape.fields};
  for (const ductus::Stroke& stroke : shape.strokes) {
    ductus::Stroke& finer = out.strokes.emplace_back(detail::emptied(stroke));
    for (std::size_t i = 0; i < stroke.size(); ++i) {
      const std::size_t to = std::min(i + 1, stroke.size() - 1);
      const double length = std::hypot(stroke.x[to] - stroke.x[i], stroke.y[to] - stroke.y[i]);
      const double parts = std::max(1.0, std::round(length / spacing));
      for (double part = 0; part < parts; ++part)
        detail::append_between(stroke, i, part / parts, finer);
    }
  }
  return out;
}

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

/// Predicts the ink's timing and resamples it, keeping the changes of speed between a shape's
/// anchors. Fails as `Predictor::predict` and `resample` do.
inline ductus::Result<ductus::Ink> perform(Predictor& predictor, ductus::Ink ink, double rate_hz,
                                           const Options& options = {}) {
  auto timing = predictor.predict(ink, options);
  if (timing && timing->points == PointKind::shape) {
    annotate(ink, *timing);  // moves any recorded times to where they are kept
    ink = subdivided(ink);
    timing = predictor.predict(ink, options);
  }
  if (!timing) return timing.error();
  annotate(ink, *timing);
  return resample(ink, rate_hz);
}

}  // namespace ditto
