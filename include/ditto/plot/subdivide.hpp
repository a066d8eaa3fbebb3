#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "ditto/plot/series.hpp"

namespace ditto::detail::plot {

inline double length_of(const Stroke& stroke, std::size_t to) {
  return Point{stroke.x[to] - stroke.x[to - 1], stroke.y[to] - stroke.y[to - 1]}.length();
}

/// The same lines and recorded times, with a point every `step` or less.
inline Stroke subdivided(const Stroke& stroke, double step) {
  Stroke fine{.simultaneous = stroke.simultaneous};
  for (std::size_t to = 0; to < stroke.size(); ++to) {
    const std::size_t from = to > 0 ? to - 1 : 0;
    const int parts = to > 0 ? std::max(1, static_cast<int>(length_of(stroke, to) / step)) : 1;
    for (int part = 1; part <= parts; ++part) {
      const auto between = [&](const std::vector<double>& values) {
        return part == parts ? values[to] : std::lerp(values[from], values[to], 1.0 * part / parts);
      };
      fine.x.push_back(between(stroke.x));
      fine.y.push_back(between(stroke.y));
      if (stroke.recorded_t.size() == stroke.size()) {
        fine.recorded_t.push_back(between(stroke.recorded_t));
      }
    }
  }
  return fine;
}

/// A shape may have points at its corners alone, where times would hide how the hand speeds up and
/// slows down in between. This adds up to 20,000 points along its lines.
inline Ink subdivided(const Ink& ink) {
  double length = 0;
  for (const Stroke& stroke : ink.strokes) {
    for (std::size_t to = 1; to < stroke.size(); ++to) length += length_of(stroke, to);
  }
  const Box bounds = bounds_of(ink);
  const double step = std::max({bounds.width / 100, bounds.height / 100, length / 20'000, 1e-150});
  Ink fine{.points = ink.points, .fields = ink.fields};
  fine.strokes.reserve(ink.strokes.size());
  for (const Stroke& stroke : ink.strokes) fine.strokes.push_back(subdivided(stroke, step));
  return fine;
}

}  // namespace ditto::detail::plot
