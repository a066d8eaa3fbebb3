#pragma once

// Generated ink for the timing tests.

#include <cmath>
#include <complex>
#include <cstddef>
#include <numbers>
#include <random>
#include <vector>

#include "ditto/ditto.hpp"

namespace ditto::testing {

using Point = std::complex<double>;

inline Predictor& predictor() {
  static Predictor shared{Model::builtin()};
  return shared;
}

inline ductus::Stroke stroke_through(const std::vector<Point>& points) {
  ductus::Stroke stroke;
  for (const Point point : points) {
    stroke.x.push_back(point.real());
    stroke.y.push_back(point.imag());
  }
  return stroke;
}

/// A smooth hand moving from target to target, 250 ms apart, seen by a device with whole pixels.
inline ductus::Stroke hand_stroke(const std::vector<Point>& targets, double rate_hz = 60,
                                  double start_ms = 0) {
  constexpr double onset_ms = 250, movement_ms = 330;
  const double total_ms = onset_ms * static_cast<double>(targets.size() - 2) + movement_ms;
  ductus::Stroke stroke;
  for (int tick = 0; tick * 1000 / rate_hz < total_ms; ++tick) {
    const double t = tick * 1000 / rate_hz;
    const auto moving = static_cast<std::size_t>(std::max(0.0, (t - movement_ms) / onset_ms));
    Point at = targets[moving];
    for (std::size_t k = moving; k + 1 < std::min(targets.size(), moving + 4); ++k) {
      const double u = std::clamp((t - onset_ms * static_cast<double>(k)) / movement_ms, 0.0, 1.0);
      const double eased = u * u * u * (10 - 15 * u + 6 * u * u);
      at += (targets[k + 1] - targets[k]) * Point(eased, 0.15 * eased * (1 - eased));
    }
    stroke.x.push_back(std::round(at.real()));
    stroke.y.push_back(std::round(at.imag()));
    stroke.t.push_back(start_ms + std::round(t));
  }
  return stroke;
}

/// Three timed strokes: a Z, a bar and a tick.
inline ductus::Ink hand_drawing(double rate_hz = 60) {
  return {.strokes = {hand_stroke({{0, 0}, {200, 10}, {10, 240}, {220, 250}}, rate_hz, 5000),
                      hand_stroke({{30, 120}, {190, 125}}, rate_hz, 6200),
                      hand_stroke({{260, 150}, {300, 230}, {400, 20}}, rate_hz, 6900)}};
}

inline ductus::Ink scribble(std::size_t movements, unsigned seed = 1) {
  std::mt19937 random(seed);
  std::vector<Point> targets(movements + 1);
  for (Point& target : targets) {
    const auto bits = random();
    target = {static_cast<double>(bits % 400), static_cast<double>(bits / 400 % 400)};
  }
  return {.strokes = {hand_stroke(targets)}};
}

/// `curve` maps 0..1 to a point.
template <class Curve>
ductus::Ink plot(Curve curve, int segments) {
  std::vector<Point> points;
  for (int i = 0; i <= segments; ++i) points.push_back(curve(static_cast<double>(i) / segments));
  return {.strokes = {stroke_through(points)}};
}

inline Point circle(double u) { return std::polar(50.0, -std::numbers::pi * (0.5 + 2 * u)); }

inline ductus::Ink polyline(const std::vector<Point>& corners, int parts = 1) {
  const auto sides = static_cast<int>(corners.size()) - 1;
  const auto along = [&](double u) {
    const auto side = static_cast<std::size_t>(std::min(u * sides, sides - 1.0));
    const double part = u * sides - static_cast<double>(side);
    return corners[side] + (corners[side + 1] - corners[side]) * part;
  };
  return plot(along, sides * parts);
}

}  // namespace ditto::testing
