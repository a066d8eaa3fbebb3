#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ditto/baselines.hpp"
#include "ditto/detail/scorer.hpp"
#include "ditto/predictor.hpp"

namespace ditto {

struct TimingEvaluation {
  std::size_t inks = 0;     ///< Those that were scored.
  std::size_t skipped = 0;  ///< Those without a recorded time at each point, or that take no time.
  std::size_t groups = 0;   ///< Combinations of writer, `label` and `pace`.
  std::vector<MethodScore> methods;     ///< The model, then the baselines.
  std::optional<double> interval_held;  ///< The share of durations inside the 80% interval.
};

namespace detail {

/// The two speed laws say nothing of overall tempo, so they get the best one for these very inks.
inline Baseline fitted(Law law, std::span<const Recording> recordings) {
  std::vector<double> units, gaps;
  for (const Recording& recording : recordings) {
    const double length = recording.pen_down_ms(Baseline{law, 1, 0}.times(*recording.ink));
    if (length > 0) units.push_back(recording.pen_down_ms(recording.t) / length);
    const std::vector<ductus::Stroke>& strokes = recording.ink->strokes;
    for (std::size_t s = 1, point = strokes[0].size(); s < strokes.size();
         point += strokes[s++].size()) {
      if (point == 0 || strokes[s].size() == 0 || strokes[s].simultaneous) continue;
      gaps.push_back(std::max(recording.t[point] - recording.t[point - 1], 0.0));
    }
  }
  return {law, median(units, 0), median(gaps, 0)};
}

}  // namespace detail

/// Predicts timed inks from their coordinates alone, and measures the errors beside those of the
/// baselines. The fixed rate is that of `options`, else 60 Hz. Fails if an ink is not valid, or if
/// none has recorded times.
inline ductus::Result<TimingEvaluation> evaluate(Predictor& predictor,
                                                 std::span<const ductus::Ink> inks,
                                                 const Options& options = {}) {
  std::vector<detail::Recording> recordings;
  for (std::size_t i = 0; i < inks.size(); ++i) {
    const auto valid = ductus::validate(inks[i]);
    if (!valid) return valid.error().in("ink " + std::to_string(i + 1));
    if (auto recording = detail::Recording::of(inks[i]))
      recordings.push_back(std::move(*recording));
  }
  if (recordings.empty()) return ductus::Error{"no ink has a recorded time at each of its points"};
  std::vector<std::vector<ductus::StrokeView>> coordinates(recordings.size());
  std::vector<ductus::InkView> views;
  for (const detail::Recording& recording : recordings) {
    auto& strokes = coordinates[views.size()];
    for (const ductus::Stroke& stroke : recording.ink->strokes) {
      strokes.push_back({.x = stroke.x, .y = stroke.y, .simultaneous = stroke.simultaneous});
    }
    // With its times hidden, a clocked ink's rate is known only if it is given.
    const bool lost_rate = recording.ink->points == PointKind::clocked && !options.rate_hz;
    views.emplace_back(strokes, lost_rate ? PointKind::sampled : recording.ink->points);
  }
  std::vector<Timing> timings(views.size());
  std::vector<ductus::Result<>> results(views.size());
  predictor.predict(views, options, timings, results);

  detail::Scorer model;
  double held = 0;
  for (std::size_t i = 0; i < views.size(); ++i) {
    if (!results[i])
      return results[i].error().in("ink " + std::to_string(recordings[i].ink - inks.data() + 1));
    model.add(recordings[i], timings[i].t);
    const double truth = std::ranges::max(recordings[i].t);
    const auto interval = timings[i].interval_ms;
    if (interval && interval->low <= truth && truth <= interval->high) ++held;
  }
  TimingEvaluation evaluation{
      views.size(), inks.size() - views.size(), model.group_count(), {model.score("model")}, {}};
  if (timings[0].interval_ms) evaluation.interval_held = held / static_cast<double>(views.size());

  const auto add_baseline = [&](const std::string& name, const Baseline& baseline) {
    detail::Scorer scorer;
    for (const auto& recording : recordings) scorer.add(recording, baseline.times(*recording.ink));
    evaluation.methods.push_back(scorer.score(name));
  };
  const double rate_hz = options.rate_hz.value_or(60);
  add_baseline("fixed rate, " + ductus::to_text(rate_hz) + " Hz", {.unit_ms = 1000 / rate_hz});
  add_baseline("constant speed", detail::fitted(Law::constant_speed, recordings));
  add_baseline("power law", detail::fitted(Law::power_law, recordings));
  return evaluation;
}

}  // namespace ditto
