#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "penid/detail/habits.hpp"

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

struct Outliers {
  /// Without the strokes that have no points, or that lack one of `channels`.
  std::vector<Outlier> ranked;
  Channels channels = Channels::none;  ///< What the page was judged on, besides position.
};

/// A page with fewer distinct strokes, taps aside, is ranked, but none of them is called unusual.
inline constexpr std::size_t fewest_strokes_for_outliers = 20;

namespace detail {

inline std::vector<Difference> differences_from(const Habits& habits, std::size_t stroke,
                                                std::span<const Neighbour> others) {
  constexpr std::size_t most = 3;
  std::vector<Difference> all;
  for (std::size_t h = 0; h < habits.names.size(); ++h) {
    double gap = habits.points[stroke][h];
    for (const Neighbour& other : others) {
      gap -= habits.points[other.index][h] / real(others.size());
    }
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

/// A tap shows the pen landing and nothing more, so it is unlike a line by anyone.
inline bool is_tap(const StrokeView& stroke, Channels channels) {
  constexpr std::size_t enough_points = 8;
  constexpr double enough_ms = 100;
  if (stroke.size() >= enough_points) return false;
  return stroke.size() < 4 || !includes(channels, Channels::time) ||
         stroke.t.back() - stroke.t.front() < enough_ms;
}

/// Fits an exponential tail to the highest scores, leaving out the very top where outliers would
/// stretch it, and allows both for the fit's own error and for the number of strokes.
inline void set_p_values(std::vector<Outlier*> ranked) {
  if (ranked.size() < fewest_strokes_for_outliers) return;
  std::ranges::sort(ranked, std::greater(), &Outlier::score);
  const std::size_t tail = std::min<std::size_t>(ranked.size() / 3, 60);
  const std::size_t suspects = 2 + tail / 20;
  double spacings = 1e-3;
  for (std::size_t rank = suspects; rank < tail; ++rank) {
    spacings += real(rank + 1) * (ranked[rank]->score - ranked[rank + 1]->score);
  }
  for (Outlier* outlier : std::span(ranked).first(tail)) {
    const double excess = outlier->score - ranked[tail]->score;
    outlier->p_value =
        std::min(1.0, real(tail) * std::pow(1 + excess / spacings, -real(tail - suspects)));
  }
}

/// The score and the differences of each of the page's strokes, in its order.
DUCTUS_PER_ISA inline Result<std::vector<Outlier>> score_strokes(const Page& page) {
  std::vector<Outlier> scored(page.strokes.size());
  if (scored.size() < 2) return scored;
  const Habits habits(page);
  const auto index = HabitIndex::build(habits.points);
  if (!index) return index.error();
  // Each stroke finds itself, and then five others.
  std::vector<std::array<Neighbour, 6>> neighbours(scored.size());
  const std::size_t others = std::min(scored.size(), neighbours[0].size()) - 1;
  const double noise = 0.08 * squared_length(habits.weights) + 0.5;  // squared; closer is no closer
  std::vector<double> remoteness;
  for (std::size_t i = 0; i < scored.size(); ++i) {
    double sum = 0;
    for (const Neighbour& other : index->nearest(habits.points[i], neighbours[i])) {
      sum += other.squared_distance;
    }
    remoteness.push_back(std::log(sum / real(others) + noise));
  }
  const double typical = mean_of(remoteness);
  for (std::size_t i = 0; i < scored.size(); ++i) {
    constexpr double allowance = 0.7;  // for lying among strokes that are themselves far apart
    const auto around = std::span(neighbours[i]).subspan(1, others);
    scored[i].score = remoteness[i] - typical;
    for (const Neighbour& other : around) {
      scored[i].score -= allowance * (remoteness[other.index] - typical) / real(others);
    }
    scored[i].differences = differences_from(habits, i, around);
  }
  return scored;
}

}  // namespace detail

/// Ranks a page's strokes, the least like the rest first. A tap is ranked, but is never unusual.
/// Fails if the ink or the rate is invalid. Thread-safe.
DUCTUS_PER_ISA inline Result<Outliers> find_outliers(InkView ink,
                                                     const OutlierOptions& options = {}) {
  const double rate = options.false_alarm_rate;
  if (!ductus::is_finite(rate) || rate <= 0 || rate >= 1) {
    return Error{"the false-alarm rate must be between 0 and 1"};
  }
  const auto page = detail::read_page(ink);
  if (!page) return page.error();
  auto scored = detail::score_strokes(*page);
  if (!scored) return scored.error();
  std::vector<Outlier*> tested;
  for (std::size_t i = 0; i < scored->size(); ++i) {
    if (!detail::is_tap(page->strokes[i], page->channels)) tested.push_back(&(*scored)[i]);
  }
  detail::set_p_values(std::move(tested));

  Outliers found{{}, page->channels};
  for (std::size_t i = 0; i < ink.size(); ++i) {
    const std::optional<std::size_t> place = page->places[i];
    if (!place) continue;
    Outlier& outlier = found.ranked.emplace_back((*scored)[*place]);
    outlier.stroke = i;
    outlier.unusual = outlier.p_value <= rate;
  }
  std::ranges::stable_sort(found.ranked, std::greater(), &Outlier::score);
  return found;
}

}  // namespace penid
