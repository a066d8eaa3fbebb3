#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ditto/predictor.hpp"

namespace ditto {

/// How far one person's usual times for two designs stray from the predicted ratio: the standard
/// deviation, in log time. docs/timing.md says how it was measured.
inline constexpr double one_person_deviation = 0.35;

/// The share of people who draw the first design faster than the second, from the two predicted
/// durations. A person's own tempo affects both, so this is sharper than the two intervals.
inline double chance_faster(double first_ms, double second_ms) {
  const double log_ratio = std::log((second_ms + 1e-3) / (first_ms + 1e-3));
  return 0.5 * std::erfc(-log_ratio / (one_person_deviation * std::numbers::sqrt2));
}

/// Whether more than one person in four would find the order reversed.
inline bool too_close_to_call(double first_ms, double second_ms) {
  return std::abs(chance_faster(first_ms, second_ms) - 0.5) < 0.25;
}

struct RankedDesign {
  std::size_t design = 0;  ///< Its index among the inputs.
  std::size_t rank = 1;    ///< 1 more than the number of designs that are clearly faster.
  double duration_ms = 0;
  std::optional<Interval> interval_ms{};
};

/// Ranks gesture designs, fastest first. Each is timed as a shape at the same pace, so how quickly
/// it happened to be sketched does not count. Fails if a design is not valid or has no points.
inline ductus::Result<std::vector<RankedDesign>> compare(Predictor& predictor,
                                                         std::span<const ductus::Ink> designs,
                                                         Pace pace = Pace::medium) {
  const bool takes_pace = predictor.architecture().kind != Architecture::Kind::paper;
  const Options options{.points = PointKind::shape,
                        .pace = takes_pace || pace != Pace::medium ? pace : Pace::unknown};
  const std::vector<ductus::InkView> views(designs.begin(), designs.end());
  std::vector<Timing> timings(views.size());
  std::vector<ductus::Result<>> results(views.size());
  predictor.predict(views, options, timings, results);

  std::vector<RankedDesign> ranking;
  for (std::size_t i = 0; i < views.size(); ++i) {
    if (results[i] && timings[i].t.empty()) results[i] = ductus::Error{"it has no points"};
    if (!results[i]) return results[i].error().in("design " + std::to_string(i + 1));
    ranking.push_back({i, 1, timings[i].duration_ms, timings[i].interval_ms});
  }
  std::ranges::stable_sort(ranking, {}, &RankedDesign::duration_ms);
  std::size_t faster = 0;
  for (RankedDesign& entry : ranking) {
    while (!too_close_to_call(ranking[faster].duration_ms, entry.duration_ms)) ++faster;
    entry.rank = faster + 1;
  }
  return ranking;
}

}  // namespace ditto
