#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "ditto/detail/job.hpp"
#include "ditto/detail/timeline.hpp"
#include "ditto/detail/variation.hpp"
#include "ditto/options.hpp"
#include "ditto/timing.hpp"
#include "ditto/velocity.hpp"
#include "ductus/result.hpp"

namespace ditto::detail {

/// Turns a network's outputs into a `Timing`.
class Decoder {
 public:
  ductus::Result<> decode(const Job& job, const Options& options, Timing& timing) {
    read_steps(job);
    Span span = lay_out(job.ink, job.path, typical_, false);
    const double low = lay_out(job.ink, job.path, quick_, false).total_ms();
    const double high = lay_out(job.ink, job.path, slow_, false).total_ms();
    const bool clocked = job.points == PointKind::clocked;

    // A clock fixes the pen-down time, so only the gaps can give.
    const double fixed_ms = clocked ? span.pen_down_ms : 0;
    double free_ms = span.total_ms() - fixed_ms;
    if (options.seed) {
      Variation variation(*options.seed, job.path);
      free_ms = variation.duration(low - fixed_ms, free_ms, high - fixed_ms);
      variation.perturb(job.path, typical_, !clocked);
      span = lay_out(job.ink, job.path, typical_, false);
    }
    const double had_ms = clocked ? span.in_air_ms : span.total_ms();
    if (options.duration_ms) {
      if (span.total_ms() == 0)
        return ductus::detail::failure(
            "an ink of one point, or none, cannot take the given duration");
      free_ms = *options.duration_ms - fixed_ms;
      if (clocked && (free_ms < -0.5 || (had_ms == 0 && free_ms > 0.5))) {
        return ductus::detail::failure(
            "at that rate the strokes take %.0f ms, which no gaps can bring to the given duration",
            fixed_ms);
      }
    }
    if ((options.seed || options.duration_ms) && had_ms > 0) {
      for_each_step(job.path, [&, scale = std::max(free_ms, 0.0) / had_ms](auto step, bool in_air) {
        if (in_air || !clocked) typical_[step] *= scale;
      });
    }

    write_points(job, options, timing);
    timing.points = job.points;
    timing.interval_ms = Interval{to_microsecond(low), to_microsecond(high)};
    if (options.duration_ms) timing.interval_ms = Interval{timing.duration_ms, timing.duration_ms};
    if (job.is_paper) timing.interval_ms.reset();
    return {};
  }

 private:
  static float bounded(float value, float low, float high) {
    return ductus::is_finite(value) ? std::clamp(value, low, high) : low;
  }

  /// Each step's milliseconds in a typical performance, and at the two ends of the interval.
  void read_steps(const Job& job) {
    constexpr double quickest_lift_ms = 50;
    constexpr double paper_spread = 1.2;  // Only seeded variation uses it.
    // No multitouch ink was free to train on, so the network does not know what it does not know.
    const float doubt = job.has_fingers() ? 2 : 1;
    for (auto* steps : {&typical_, &quick_, &slow_}) steps->resize(job.steps());
    for_each_step(job.path, [&](std::size_t step, bool in_air) {
      const float* out = &job.outputs[step * network_outputs];
      double ms = job.hints.unit_ms(in_air), below = 1, above = 1;
      if (job.points == PointKind::clocked && !in_air) {
        // The clock has said it.
      } else if (job.is_paper) {
        ms = paper_unit_ms * bounded(out[0], 0.01F, 1e4F);
        below = above = paper_spread;
      } else {
        ms *= std::exp(bounded(out[log_time], -8, 6));
        below = std::exp(doubt * std::exp(bounded(out[spread_below], -20, 1)));
        above = std::exp(doubt * std::exp(bounded(out[spread_above], -20, 1)));
      }
      if (in_air) ms = std::max(ms, quickest_lift_ms);
      typical_[step] = ms;
      quick_[step] = ms / below;
      slow_[step] = ms * above;
    });
    // A shape's dot has a step for its dwell, but a lone point has no second time to show it.
    for (std::size_t s = 0; s < job.ink.size() && job.hints.shape; ++s) {
      const std::size_t dwell = job.path.start(s) + 1;
      if (job.ink[s].size() == 1) typical_[dwell] = quick_[dwell] = slow_[dwell] = 0;
    }
  }

  void write_points(const Job& job, const Options& options, Timing& timing) {
    times_.resize(job.steps());
    lay_out(job.ink, job.path, typical_, job.points != PointKind::clocked, times_);
    timing.t.resize(job.ink.point_count());
    timing.speed.resize(timing.t.size());
    timing.stroke_starts.resize(job.ink.size() + 1);
    timing.stroke_starts[0] = 0;
    timing.duration_ms = 0;
    for (std::size_t point = 0; point < timing.t.size(); ++point) {
      const double place = job.path.place(point);
      const auto step = static_cast<std::size_t>(place);
      const double part = place - static_cast<double>(step);
      const double ms = times_[step] + (part > 0 ? part * (times_[step + 1] - times_[step]) : 0);
      timing.t[point] = to_microsecond(ms);
      timing.duration_ms = std::max(timing.duration_ms, timing.t[point]);
    }
    for (std::size_t s = 0; s < job.ink.size(); ++s) {
      const ductus::StrokeView stroke = job.ink[s];
      const auto speed = std::span(timing.speed).subspan(timing.stroke_starts[s], stroke.size());
      timing.stroke_starts[s + 1] = timing.stroke_starts[s] + stroke.size();
      write_speeds(stroke, timing.t_of(s), speed);
      if (options.smooth_speed) smooth(speed);
    }
  }

  std::vector<double> typical_, quick_, slow_, times_;
};

}  // namespace ditto::detail
