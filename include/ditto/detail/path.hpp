#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "ductus/ink.hpp"

namespace ditto::detail {

/// The length that stands in for the ink's unit: its diagonal or, on a page of small strokes, twice
/// that of a typical stroke. More points on the same lines do not change it.
inline double ink_size(ductus::InkView ink) {
  constexpr double far = 1e300;
  double left = far, right = -far, top = far, bottom = -far;
  double diagonals = 0, squares = 0;
  for (std::size_t s = 0; s < ink.size(); ++s) {
    const ductus::StrokeView stroke = ink[s];
    if (stroke.size() == 0) continue;
    double x0 = far, x1 = -far, y0 = far, y1 = -far;
    for (std::size_t i = 0; i < stroke.size(); ++i) {
      x0 = std::min(x0, stroke.x[i]);
      x1 = std::max(x1, stroke.x[i]);
      y0 = std::min(y0, stroke.y[i]);
      y1 = std::max(y1, stroke.y[i]);
    }
    const double square = (x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0);
    diagonals += std::sqrt(square);
    squares += square;
    left = std::min(left, x0);
    right = std::max(right, x1);
    top = std::min(top, y0);
    bottom = std::max(bottom, y1);
  }
  const double diagonal = left > right ? 0 : std::hypot(right - left, bottom - top);
  if (diagonal < 1e-140) return 1;  // A dot, or so nearly one that squares underflow.
  return squares > 0 ? std::clamp(2 * squares / diagonals, diagonal / 200, diagonal) : diagonal;
}

/// One move of the hand, in units of `ink_size`. A stroke's first step is the move through the air.
struct Step {
  float dx, dy;
  float chord;  ///< The length of (dx, dy).
  float arc;    ///< The length of the ink along the way.
};

/// An ink as the steps that a network reads, with no trace of its place or unit.
class Path {
 public:
  static constexpr double shape_steps_per_size = 32;
  static constexpr double max_shape_steps = 2e6;  ///< Longer shapes take longer steps.

  /// Takes one step for each point or, `as_shape`, steps of equal length along each stroke,
  /// wherever its anchor points happen to be.
  void trace(ductus::InkView ink, bool as_shape) {
    const double size = ink_size(ink);
    const double arc = as_shape ? spacing(ink, size / shape_steps_per_size, max_shape_steps) : 0;
    per_size_ = 1 / size;
    steps_.clear();
    places_.resize(as_shape ? ink.point_count() : 0);
    starts_.resize(ink.size() + 1);
    for (std::size_t s = 0, point = 0; s < ink.size(); ++s) {
      const ductus::StrokeView stroke = ink[s];
      if (stroke.size() > 0 && steps_.empty()) {
        x_ = stroke.x[0];
        y_ = stroke.y[0];
      }
      if (stroke.size() > 0 && as_shape) step_evenly(stroke, arc, &places_[point]);
      for (std::size_t i = 0; i < stroke.size() && !as_shape; ++i)
        move_to(stroke.x[i], stroke.y[i]);
      point += stroke.size();
      starts_[s + 1] = steps_.size();
    }
  }

  /// The `wanted` length of a step, or longer if the ink would take more than `most` of them.
  static double spacing(ductus::InkView ink, double wanted, double most) {
    double total = 0;
    for (std::size_t s = 0; s < ink.size(); ++s) total += length(ink[s]);
    return std::max(wanted, total / most);
  }

  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  [[nodiscard]] std::size_t stroke_count() const { return starts_.size() - 1; }
  /// A stroke's steps are those from `start(stroke)` up to `start(stroke + 1)`.
  [[nodiscard]] std::size_t start(std::size_t stroke) const { return starts_[stroke]; }
  /// The step, with its fraction, that reaches a point. Points are counted through the whole ink.
  [[nodiscard]] double place(std::size_t point) const {
    return places_.empty() ? static_cast<double>(point) : places_[point];
  }

 private:
  static double segment(const ductus::StrokeView& stroke, std::size_t end) {
    const double dx = stroke.x[end] - stroke.x[end - 1];
    const double dy = stroke.y[end] - stroke.y[end - 1];
    return std::sqrt(dx * dx + dy * dy);
  }

  static double length(const ductus::StrokeView& stroke) {
    double sum = 0;
    for (std::size_t i = 1; i < stroke.size(); ++i) sum += segment(stroke, i);
    return sum;
  }

  void move_to(double x, double y, double arc = 0) {
    const auto dx = static_cast<float>((x - x_) * per_size_);
    const auto dy = static_cast<float>((y - y_) * per_size_);
    const float chord = std::sqrt(dx * dx + dy * dy);
    steps_.push_back({dx, dy, chord, std::max(chord, static_cast<float>(arc * per_size_))});
    x_ = x;
    y_ = y;
  }

  void step_evenly(const ductus::StrokeView& stroke, double usual_arc, double* places) {
    const double first = places[0] = static_cast<double>(steps_.size());
    move_to(stroke.x[0], stroke.y[0]);
    const double total = length(stroke);
    // Rounding up from 0.4814, not a half, keeps tidy drawings off the edge between two counts.
    const double count = std::max(1.0, std::floor(total / usual_arc + 0.5186));
    const double arc = total / count;
    double covered = 0, next = 1;
    for (std::size_t i = 1; i < stroke.size(); ++i) {
      const double reach = segment(stroke, i);
      for (; next < count && next * arc < covered + reach; ++next) {
        const double part = (next * arc - covered) / reach;
        move_to(stroke.x[i - 1] + part * (stroke.x[i] - stroke.x[i - 1]),
                stroke.y[i - 1] + part * (stroke.y[i] - stroke.y[i - 1]), arc);
      }
      covered += reach;
      const double share = total > 0
                               ? covered / total
                               : static_cast<double>(i) / static_cast<double>(stroke.size() - 1);
      places[i] = first + count * std::min(share, 1.0);
    }
    move_to(stroke.x.back(), stroke.y.back(), arc);
  }

  std::vector<Step> steps_;
  std::vector<std::size_t> starts_;
  std::vector<double> places_;
  double per_size_ = 1, x_ = 0, y_ = 0;
};

}  // namespace ditto::detail
