#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "penid/channels.hpp"
#include "penid/detail/signal.hpp"

namespace penid::detail {

/// A stroke resampled at a steady rate, so that features do not depend on the pen's own rate.
/// It lives on the stack. Without a time channel, the samples are taken to be one step apart.
class Trace {
 public:
  static constexpr double usual_step_ms = 8;
  static constexpr std::size_t capacity = 256;  ///< A longer stroke gets longer steps.

  /// `stroke` has at least one point, and all of `channels`. Any other channel is flat.
  Trace(const StrokeView& stroke, Channels channels) {
    const bool timed = includes(channels, Channels::time);
    const std::size_t last = stroke.size() - 1;
    const auto clock = [&](std::size_t point) {
      return timed ? stroke.t[point] - stroke.t[0] : usual_step_ms * real(point);
    };
    duration_ms_ = std::max(clock(last), 0.0);
    const double steps = std::clamp(std::round(duration_ms_ / usual_step_ms), 2.0, capacity - 1.0);
    size_ = static_cast<std::size_t>(steps) + 1;
    step_ms_ = std::max(duration_ms_ / steps, usual_step_ms / 2);

    std::size_t from = 0;
    for (std::size_t i = 0; i < size_; ++i) {
      const double now = duration_ms_ * real(i) / steps;
      while (from < last && i > 0 && (clock(from + 1) <= now || i + 1 == size_)) ++from;
      const std::size_t to = std::min(from + 1, last);
      const double span = clock(to) - clock(from);
      const double part = span > 0 ? std::clamp((now - clock(from)) / span, 0.0, 1.0) : 0;
      const auto read = [&](Signal s) { return s[from] + part * (s[to] - s[from]); };
      x_[i] = read(stroke.x) - stroke.x[0];
      y_[i] = read(stroke.y) - stroke.y[0];
      pressure_[i] = includes(channels, Channels::pressure) ? read(stroke.pressure) : 0;
      tilt_x_[i] = includes(channels, Channels::tilt) ? read(stroke.tilt_x) : 0;
      tilt_y_[i] = includes(channels, Channels::tilt) ? read(stroke.tilt_y) : 0;
    }
    for (std::size_t i = 0; i + 1 < size_; ++i) {
      vx_[i] = (x_[i + 1] - x_[i]) / step_ms_;
      vy_[i] = (y_[i + 1] - y_[i]) / step_ms_;
      speed_[i] = std::sqrt(vx_[i] * vx_[i] + vy_[i] * vy_[i]);
    }
  }

  [[nodiscard]] double duration_ms() const { return duration_ms_; }
  [[nodiscard]] double step_ms() const { return step_ms_; }

  // At least three values each; the position starts at the origin.
  [[nodiscard]] Signal x() const { return {x_.data(), size_}; }
  [[nodiscard]] Signal y() const { return {y_.data(), size_}; }
  [[nodiscard]] Signal pressure() const { return {pressure_.data(), size_}; }
  [[nodiscard]] Signal tilt_x() const { return {tilt_x_.data(), size_}; }
  [[nodiscard]] Signal tilt_y() const { return {tilt_y_.data(), size_}; }

  // One value a step, in units per millisecond.
  [[nodiscard]] Signal vx() const { return {vx_.data(), size_ - 1}; }
  [[nodiscard]] Signal vy() const { return {vy_.data(), size_ - 1}; }
  [[nodiscard]] Signal speed() const { return {speed_.data(), size_ - 1}; }

 private:
  std::array<double, capacity> x_, y_, pressure_, tilt_x_, tilt_y_, vx_, vy_, speed_;
  std::size_t size_;
  double duration_ms_;
  double step_ms_;
};

}  // namespace penid::detail
