#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "penid/detail/page.hpp"
#include "penid/knn.hpp"

namespace penid {

struct OutlierOptions {
  /// The chance that a page by one hand has any stroke called unusual. Between 0 and 1.
  double false_alarm_rate = 0.05;
};

/// A habit in which a stroke departs from the strokes most like it.
struct Difference {
  std::string_view feature;  ///< Such as "tilt_x" or "pressure at lift". Static storage.
  double deviations;         ///< In the page's standard deviations; positive is higher.
};

/// How one stroke stands among the rest of its page. Being unusual does not show who drew it.
struct Outlier {
  std::size_t stroke = 0;  ///< Its index in the page.
  double score = 0;        ///< About 0 for a typical stroke; higher is less like the rest.
  double p_value = 1;      ///< The chance that a page by one hand holds a stroke this far out.
  bool unusual = false;    ///< Otherwise inconclusive.
  std::vector<Difference> differences{};  ///< Up to three, the largest first.
};

/// A page with fewer strokes is ranked, but none of them is called unusual.
inline constexpr std::size_t fewest_strokes_for_outliers = 20;

namespace detail {

using HabitIndex = KnnIndex<16>;

/// The features that depend most on the hand and least on what it draws, as standard scores.
struct Habits {
  std::vector<std::string_view> names;
  std::vector<float> weights;
  std::vector<HabitIndex::Point> points;  ///< Of each stroke, weighted.

  explicit Habits(const Page& page) : points(page.features.size()) {
    const std::vector<Feature> features = list_features(Method::learned);
    for (std::size_t f = 0; f < features.size(); ++f) {
      const float weight = weight_of(features[f], page.channels);
      const auto scores = weight > 0 ? standard_scores(page, f) : std::vector<float>();
      if (scores.empty()) continue;
      for (std::size_t i = 0; i < points.size(); ++i) points[i][names.size()] = weight * scores[i];
      names.push_back(features[f].name);
      weights.push_back(weight);
    }
  }

 private:
  static float weight_of(const Feature& feature, Channels channels) {
    const auto is = [&](auto... wanted) { return ((feature.name == wanted) || ...) ? 1.0F : 0.0F; };
    if (!includes(channels, feature.channel)) return 0;
    if (!includes(channels, Channels::pressure) && feature.channel != Channels::tilt) {
      return is("speed", "duration", "rhythm", "steady jerk", "length", "curvature", "openness");
    }
    return 3 * is("tilt_x", "tilt_y") + 2 * is("pressure") +
           is("pressure at touch-down", "pressure at lift", "pressure variation", "speed",
              "duration");
  }
};

inline std::vector<Difference> differences_from(const Habits& habits, std::size_t stroke,
                                                std::span<const Neighbour> others) {
  constexpr std::size_t most = 3;
  std::vector<Difference> all;
  for (std::size_t h = 0; h < habits.names.size(); ++h) {
    double gap = habits.points[stroke][h];
    for (const Neighbour& other : others)
      gap -= habits.points[other.index][h] / real(others.size());
    all.push_back({habits.names[h], gap / habits.weights[h]});
  }
  std::stable_sort(all.begin(), all.end(), [](const Difference& a, const Difference& b) {
    return std::abs(a.deviations) > std::abs(b.deviations);
  });
  std::vector<Difference> largest;
  for (const Difference& difference : all) {
    const auto same = [&](const Difference& other) { return other.feature == difference.feature; };
    if (largest.size() == most || std::abs(difference.deviations) < 1) break;
    if (std::none_of(largest.begin(), largest.end(), same)) largest.push_back(difference);
  }
  return largest;
}

/// Fits an exponential tail to the highest scores, leaving out the very top where outliers would
/// stretch it, and allows both for the fit's own error and for the number of strokes.
inline void set_p_values(std::span<Outlier> ranked) {
  const std::size_t tail = std::min<std::size_t>(ranked.size() / 3, 60);
  const std::size_t suspects = 2 + tail / 20;
  double spacings = 1e-3;
  for (std::size_t rank = suspects; rank < tail; ++rank) {
    spacings += real(rank + 1) * (ranked[rank].score - ranked[rank + 1].score);
  }
  for (Outlier& outlier : ranked.first(tail)) {
    const double excess = outlier.score - ranked[tail].score;
    outlier.p_value =
        std::min(1.0, real(tail) * std::pow(1 + excess / spacings, -real(tail - suspects)));
  }
}

}  // namespace detail

/// Ranks a page's strokes, the least like the rest first. It leaves out strokes without points, and
/// those that lack a channel that the page has. Fails if the ink or the rate is invalid.
/// Thread-safe.
DUCTUS_PER_ISA inline Result<std::vector<Outlier>> find_outliers(
    InkView ink, const OutlierOptions& options = {}) {
  const double rate = options.false_alarm_rate;
  if (!ductus::is_finite(rate) || rate <= 0 || rate >= 1) {
    return Error{"the false-alarm rate must be between 0 and 1"};
  }
  const auto page = detail::read_page(ink);
  if (!page) return page.error();
  std::vector<Outlier> ranked;
  for (const std::size_t number : page->numbers) ranked.push_back({number});
  if (ranked.size() < 2) return ranked;

  const detail::Habits habits(*page);
  const auto index = detail::HabitIndex::build(habits.points);
  if (!index) return index.error();
  // Each stroke finds itself, or a copy, and then five others.
  std::vector<std::array<Neighbour, 6>> neighbours(ranked.size());
  const std::size_t others = std::min(ranked.size(), neighbours[0].size()) - 1;
  std::vector<double> remoteness;
  for (std::size_t i = 0; i < ranked.size(); ++i) {
    double sum = 0;
    for (const Neighbour& other : index->nearest(habits.points[i], neighbours[i])) {
      sum += other.squared_distance;
    }
    remoteness.push_back(std::log(sum / detail::real(others) + 1));
  }
  const double typical = detail::mean_of(remoteness);
  for (std::size_t i = 0; i < ranked.size(); ++i) {
    constexpr double allowance = 0.7;  // for lying among strokes that are themselves far apart
    const auto around = std::span(neighbours[i]).subspan(1, others);
    ranked[i].score = remoteness[i] - typical;
    for (const Neighbour& other : around) {
      ranked[i].score -= allowance * (remoteness[other.index] - typical) / detail::real(others);
    }
    ranked[i].differences = detail::differences_from(habits, i, around);
  }
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const Outlier& a, const Outlier& b) { return a.score > b.score; });
  if (ranked.size() >= fewest_strokes_for_outliers) detail::set_p_values(ranked);
  for (Outlier& outlier : ranked) outlier.unusual = outlier.p_value <= rate;
  return ranked;
}

}  // namespace penid
