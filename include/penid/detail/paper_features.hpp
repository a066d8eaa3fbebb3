#pragma once

// Figure 3 of Eoff and Hammond, "Who Dotted That 'i'?" (Graphics Interface 2009), in its order.

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "penid/channels.hpp"
#include "penid/detail/feature.hpp"
#include "penid/detail/signal.hpp"

namespace penid::detail {

/// The mean of a third of the points. In a stroke of under three points, the thirds share them.
inline double mean_of_third(Signal signal, std::size_t third) {
  const std::size_t first = third * signal.size() / 3;
  const std::size_t end = (third + 1) * signal.size() / 3;
  return mean_of(signal.subspan(first, std::max<std::size_t>(end - first, 1)));
}

struct Speeds {
  double mean = 0;
  double low = 0;
  double high = 0;
};

/// Travel while the clock stands still counts towards its next tick. With no tick, speeds are 0.
inline Speeds speeds_of(const StrokeView& stroke) {
  Speeds speeds;
  double ticks = 0;
  double travel = 0;
  double clock = stroke.t[0];
  for (std::size_t i = 1; i < stroke.size(); ++i) {
    const double dx = stroke.x[i] - stroke.x[i - 1];
    const double dy = stroke.y[i] - stroke.y[i - 1];
    travel += std::sqrt(dx * dx + dy * dy);
    if (stroke.t[i] <= clock) continue;
    const double speed = travel / (stroke.t[i] - clock);
    speeds = {speeds.mean + speed, ticks > 0 ? std::min(speeds.low, speed) : speed,
              std::max(speeds.high, speed)};
    ++ticks;
    travel = 0;
    clock = stroke.t[i];
  }
  speeds.mean = ratio(speeds.mean, ticks);
  return speeds;
}

/// Calls `emit(Feature, value)` 24 times. A channel outside `channels` gives zeros.
template <class Emit>
void emit_paper_features(const StrokeView& stroke, Channels channels, Emit emit) {
  using enum Channels;
  static constexpr double flat[] = {0};
  const Summary x(includes(channels, tilt) ? stroke.tilt_x : flat);
  const Summary y(includes(channels, tilt) ? stroke.tilt_y : flat);
  const Summary force(includes(channels, pressure) ? stroke.pressure : flat);
  const Speeds speed = includes(channels, time) ? speeds_of(stroke) : Speeds{};
  emit({"tilt_y deviation", tilt, Drift::none}, y.deviation);
  emit({"tilt_y mean", tilt, Drift::tilt_y}, y.mean);
  emit({"tilt_x deviation", tilt, Drift::none}, x.deviation);
  emit({"tilt_x mean", tilt, Drift::tilt_x}, x.mean);
  emit({"pressure deviation", pressure, Drift::pressure}, force.deviation);
  emit({"pressure mean", pressure, Drift::pressure}, force.mean);
  emit({"tilt_x maximum", tilt, Drift::tilt_x}, x.high);
  emit({"tilt_x minimum", tilt, Drift::tilt_x}, x.low);
  emit({"tilt_y maximum", tilt, Drift::tilt_y}, y.high);
  emit({"tilt_y minimum", tilt, Drift::tilt_y}, y.low);
  emit({"pressure minimum", pressure, Drift::pressure}, force.low);
  emit({"pressure maximum", pressure, Drift::pressure}, force.high);
  emit({"tilt_y first third", tilt, Drift::tilt_y}, mean_of_third(y.values, 0));
  emit({"tilt_y second third", tilt, Drift::tilt_y}, mean_of_third(y.values, 1));
  emit({"tilt_y last third", tilt, Drift::tilt_y}, mean_of_third(y.values, 2));
  emit({"tilt_x first third", tilt, Drift::tilt_x}, mean_of_third(x.values, 0));
  emit({"tilt_x second third", tilt, Drift::tilt_x}, mean_of_third(x.values, 1));
  emit({"tilt_x last third", tilt, Drift::tilt_x}, mean_of_third(x.values, 2));
  emit({"pressure first third", pressure, Drift::pressure}, mean_of_third(force.values, 0));
  emit({"pressure second third", pressure, Drift::pressure}, mean_of_third(force.values, 1));
  emit({"pressure last third", pressure, Drift::pressure}, mean_of_third(force.values, 2));
  emit({"speed mean", time, Drift::size}, speed.mean);
  emit({"speed minimum", time, Drift::size}, speed.low);
  emit({"speed maximum", time, Drift::size}, speed.high);
}

}  // namespace penid::detail
