#pragma once

// The default method's features. None depends on where or when the stroke was drawn.
// Changing them changes `model_recipe` (model.hpp), so that stored profiles learn afresh.

#include <array>
#include <cmath>
#include <cstddef>
#include <string_view>

#include "penid/detail/feature.hpp"
#include "penid/detail/signal.hpp"
#include "penid/detail/trace.hpp"

namespace penid::detail {

inline constexpr std::size_t style_feature_count = 127;

/// Whether it is a channel's plain mean, which tells most about the hand.
inline bool is_level(const Feature& feature) {
  return feature.name == "tilt_x" || feature.name == "tilt_y" || feature.name == "pressure" ||
         feature.name == "speed";
}

/// Calls `emit(Feature, value)` once for each feature of a trace.
template <class Emit>
class StyleFeatures {
 public:
  StyleFeatures(const Trace& trace, Emit emit) : trace_(trace), emit_(emit) {}

  void emit_all() {
    channel_ = Channels::none;
    outline();
    headings();
    channel_ = Channels::time;
    pace();
    channel_ = Channels::pressure;
    force();
    channel_ = Channels::tilt;
    const Summary across(trace_.tilt_x());
    const Summary along(trace_.tilt_y());
    lean(across, "tilt_x", Drift::tilt_x);
    lean(along, "tilt_y", Drift::tilt_y);
    add("tilt_x with tilt_y", correlation(across, along));
  }

 private:
  static constexpr double landing_ms[] = {0, 8, 16, 32, 64};
  static constexpr double quarters[] = {0.25, 0.5, 0.75};

  static double norm(double x, double y) { return std::sqrt(x * x + y * y); }

  void add(std::string_view name, double value, Drift drift = Drift::none) {
    emit_(Feature{name, channel_, drift}, value);
  }

  void outline() {
    const double length = speed_.mean * trace_.step_ms() * real(speed_.values.size());
    add("length", fourth_root(length), Drift::size);
    add("width", fourth_root(width_), Drift::size);
    add("height", fourth_root(height_), Drift::size);
    add("aspect", ratio(width_, width_ + height_));
    add("straightness", ratio(norm(x_.values.back(), y_.values.back()), length));
    add("openness", ratio(size_, length));
    for (const double fraction : {0.0, 0.2, 0.4, 0.6, 0.8, 1.0}) {
      add("outline", ratio(part_way(x_.values, fraction) - x_.mean, size_));
      add("outline", ratio(part_way(y_.values, fraction) - y_.mean, size_));
    }
  }

  void headings() {
    struct Heading {
      double cos = 0;
      double sin = 0;
    };
    std::array<Heading, 4> harmonics{};  // of the direction of travel, weighted by length
    Heading before;
    double net_turn = 0;
    double all_turn = 0;
    double fast_turn = 0;
    double area = 0;
    const std::size_t steps = speed_.values.size();
    for (std::size_t i = 0; i < steps; ++i) {
      const double speed = speed_.values[i];
      const Heading now{ratio(vx_.values[i], speed), ratio(vy_.values[i], speed)};
      Heading power{speed, 0};
      for (Heading& sum : harmonics) {
        power = {power.cos * now.cos - power.sin * now.sin,
                 power.cos * now.sin + power.sin * now.cos};
        sum = {sum.cos + power.cos, sum.sin + power.sin};
      }
      const double turn = before.cos * now.sin - before.sin * now.cos;
      net_turn += turn;
      all_turn += std::abs(turn);
      fast_turn += std::abs(turn) * speed;
      area += x_.values[i] * vy_.values[i] - y_.values[i] * vx_.values[i];
      before = now;
    }
    const double travel = speed_.mean * real(steps);
    for (const Heading& sum : harmonics) {
      add("slant", ratio(sum.cos, travel));
      add("slant", ratio(sum.sin, travel));
    }
    add("net turning", signed_root(net_turn));
    add("turning", signed_root(all_turn));
    add("turning rate", signed_root(all_turn / real(steps)));
    add("curvature", signed_root(ratio(fast_turn, travel)));
    add("enclosed area", signed_root(ratio(area * trace_.step_ms(), size_ * size_)));
    for (const double step : {0.0, 3.0, real(steps) - 4, real(steps) - 1}) {
      const Heading velocity{after_start(vx_.values, step), after_start(vy_.values, step)};
      add("hooks", ratio(velocity.cos, norm(velocity.cos, velocity.sin)));
      add("hooks", ratio(velocity.sin, norm(velocity.cos, velocity.sin)));
    }
  }

  void pace() {
    const Signal speed = speed_.values;
    add("speed", fourth_root(speed_.mean), Drift::size);
    add("duration", fourth_root(trace_.duration_ms()));
    add("top speed", fourth_root(speed_.high), Drift::size);
    add("slowest moment", signed_root(ratio(speed_.low, speed_.mean)));
    add("speed variation", signed_root(ratio(speed_.deviation, speed_.mean)));
    add("time of top speed", speed_.peak());
    for (const double ms : landing_ms) {
      add("speed at touch-down", fourth_root(after_start(speed, ms / trace_.step_ms())),
          Drift::size);
      add("speed at lift", fourth_root(before_end(speed, ms / trace_.step_ms())), Drift::size);
    }
    for (const double fraction : quarters) {
      add("speed profile", signed_root(ratio(part_way(speed, fraction), speed_.mean)));
    }
    const Roughness rough = roughness_of(speed);
    const Roughness tremor = tremor_of(middle_of(speed));
    add("acceleration", fourth_root(rough.slope), Drift::size);
    add("jerk", fourth_root(rough.bend), Drift::size);
    add("steady acceleration", signed_root(tremor.slope), Drift::size);
    add("steady jerk", signed_root(tremor.bend), Drift::size);
    add("speed reversals", rough.reversals);
    double acceleration = 0;
    for (const Signal velocity : {vx_.values, vy_.values}) {
      const double slope = roughness_of(velocity).slope;
      acceleration += slope;
      add("acceleration by axis", fourth_root(slope), Drift::size);
      add("jerk by axis", signed_root(tremor_of(velocity).bend), Drift::size);
    }
    add("rhythm", fourth_root(ratio(acceleration, speed_.mean)));
    const Summary middle(middle_of(speed));
    add("mid-stroke speed", fourth_root(middle.mean), Drift::size);
    add("mid-stroke speed variation", signed_root(ratio(middle.deviation, middle.mean)));
  }

  void force() {
    const Signal force = pressure_.values;
    add("pressure", pressure_.mean, Drift::pressure);
    add("top pressure", pressure_.high, Drift::pressure);
    add("lightest pressure", pressure_.low, Drift::pressure);
    add("pressure variation", signed_root(pressure_.deviation));
    add("time of top pressure", pressure_.peak());
    for (const double ms : landing_ms) {
      add("pressure at touch-down", after_start(force, ms / trace_.step_ms()), Drift::pressure);
      add("pressure at lift", before_end(force, ms / trace_.step_ms()), Drift::pressure);
    }
    for (const double fraction : quarters) {
      add("pressure profile", ratio(part_way(force, fraction), pressure_.mean));
    }
    for (const double step : {0.0, 1.0}) {
      add("pressure rise", signed_root(after_start(force, step + 1) - after_start(force, step)));
      add("pressure fall", signed_root(before_end(force, step + 1) - before_end(force, step)));
    }
    const Roughness rough = roughness_of(force);
    const Roughness tremor = tremor_of(middle_of(force));
    add("pressure slope", fourth_root(rough.slope));
    add("pressure roughness", fourth_root(rough.bend));
    add("steady pressure slope", tremor.slope);
    add("pressure tremor", tremor.bend);
    add("pressure reversals", rough.reversals);
    const Summary middle(middle_of(force));
    add("mid-stroke pressure", middle.mean, Drift::pressure);
    add("mid-stroke pressure variation", signed_root(middle.deviation));
    for (const Summary* motion : {&speed_, &vx_, &vy_, &x_, &y_}) {
      add("pressure with motion", correlation(pressure_, *motion));
    }
  }

  void lean(const Summary& tilt, std::string_view name, Drift drift) {
    const Roughness rough = roughness_of(tilt.values);
    add(name, tilt.mean, drift);
    add("tilt variation", signed_root(tilt.deviation));
    add("tilt change", signed_root(tilt.values.back() - tilt.values.front()));
    add("tilt slope", signed_root(rough.slope));
    add("tilt roughness", signed_root(rough.bend));
    add("tilt for the size", fourth_root(ratio(tilt.deviation, size_)));
    // Fingers pivot the pen as it moves, and an arm does not: a ridge fit of tilt on position.
    const double with_x = correlation(tilt, x_);
    const double with_y = correlation(tilt, y_);
    const double spread = norm(x_.deviation, y_.deviation);
    const double sx = ratio(x_.deviation, spread);
    const double sy = ratio(y_.deviation, spread);
    const double xx = sx * sx + 0.05;
    const double yy = sy * sy + 0.05;
    const double xy = correlation(x_, y_) * sx * sy;
    const double gain = ratio(tilt.deviation, spread * (xx * yy - xy * xy));
    add("pivoting", signed_root(gain * (with_x * sx * yy - with_y * sy * xy)));
    add("pivoting", signed_root(gain * (with_y * sy * xx - with_x * sx * xy)));
    add("tilt with position", with_x);
    add("tilt with position", with_y);
    add("tilt with pressure", correlation(tilt, pressure_));
  }

  const Trace& trace_;
  Emit emit_;
  Channels channel_ = Channels::none;
  Summary x_{trace_.x()};
  Summary y_{trace_.y()};
  Summary vx_{trace_.vx()};
  Summary vy_{trace_.vy()};
  Summary speed_{trace_.speed()};
  Summary pressure_{trace_.pressure()};
  double width_ = x_.high - x_.low;
  double height_ = y_.high - y_.low;
  double size_ = norm(width_, height_);
};

}  // namespace penid::detail
