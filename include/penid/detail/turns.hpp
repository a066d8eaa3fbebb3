#pragma once

// People draw in turns. This is the hidden Markov chain of who holds the pen, which context,
// the live tracker and clustering share.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "penid/channels.hpp"
#include "penid/detail/signal.hpp"

namespace penid::detail {

/// Where and when a stroke with points starts and ends.
struct Footprint {
  double start_x, start_y, end_x, end_y;
  double size;
  double start_ms, end_ms;
  bool timed;

  explicit Footprint(const StrokeView& stroke)
      : start_x(stroke.x.front()),
        start_y(stroke.y.front()),
        end_x(stroke.x.back()),
        end_y(stroke.y.back()),
        size(extent(stroke.x) + extent(stroke.y)),
        start_ms(stroke.t.empty() ? 0 : stroke.t.front()),
        end_ms(stroke.t.empty() ? 0 : stroke.t.back()),
        timed(stroke.has_recorded_time(0) && stroke.has_recorded_time(stroke.size() - 1)) {}

 private:
  static double extent(Signal signal) {
    const auto [low, high] = std::minmax_element(signal.begin(), signal.end());
    return *high - *low;
  }
};

/// How a stroke follows the one before.
struct Link {
  enum class Pause : std::uint8_t { unknown, overlap, brief, lasting };
  enum class Jump : std::uint8_t { unknown, close, distant };
  Pause pause = Pause::unknown;
  Jump jump = Jump::unknown;

  Link() = default;

  /// A clock that restarts with each stroke, or strokes all moved to one origin, tell nothing.
  Link(const Footprint& before, const Footprint& after) {
    constexpr double brief_ms = 1000;
    constexpr double close_sizes = 2;
    if (before.timed && after.timed && after.start_ms > before.start_ms) {
      const double gap = after.start_ms - before.end_ms;
      pause = gap < 0 ? Pause::overlap : gap < brief_ms ? Pause::brief : Pause::lasting;
    }
    if (after.start_x != before.start_x || after.start_y != before.start_y) {
      const double distance =
          std::hypot(after.start_x - before.end_x, after.start_y - before.end_y);
      jump = distance <= close_sizes * (before.size + after.size) ? Jump::close : Jump::distant;
    }
  }
};

/// The chance that the pen changes hands across each kind of link: a prior guess, which gives way
/// to what the page shows. On a page in no order, it rises until neighbours count for nothing.
class Handovers {
 public:
  [[nodiscard]] float chance(Link link) const {
    constexpr float usual_odds = 0.15F;
    constexpr float by_pause[] = {1, 20, 0.3F, 3};
    constexpr float by_jump[] = {1, 0.5F, 3};
    constexpr float prior_links = 6;
    const float odds = usual_odds * by_pause[pause_of(link)] * by_jump[jump_of(link)];
    const Tally& tally = tallies_[pause_of(link)][jump_of(link)];
    return (tally.handovers + prior_links * odds / (1 + odds)) / (tally.links + prior_links);
  }

  void observe(Link link, float handover) {
    Tally& tally = tallies_[pause_of(link)][jump_of(link)];
    tally = {tally.links + 1, tally.handovers + handover};
  }

 private:
  struct Tally {
    float links = 0;
    float handovers = 0;
  };
  static std::size_t pause_of(Link link) { return static_cast<std::size_t>(link.pause); }
  static std::size_t jump_of(Link link) { return static_cast<std::size_t>(link.jump); }

  std::array<std::array<Tally, 3>, 4> tallies_{};
};

/// Scales the values to add up to 1, and returns what they added up to.
inline float normalise(std::span<float> values) {
  const float sum = std::accumulate(values.begin(), values.end(), 0.0F);
  for (float& value : values) value /= sum;
  return sum;
}

/// At a handover anyone may take the pen, even whoever had it. Their chances add up to 1.
using Takers = std::span<const float>;

inline std::vector<float> even_chances(std::size_t hands) {
  std::vector<float> chances(hands, 1 / static_cast<float>(hands));
  return chances;
}

/// Moves `belief` on to the next stroke, which has positive `likelihoods`. Returns the likelihood
/// of that stroke.
inline float advance(std::span<float> belief, float handover, Takers takers,
                     std::span<const float> likelihoods) {
  for (std::size_t hand = 0; hand < belief.size(); ++hand) {
    belief[hand] = ((1 - handover) * belief[hand] + handover * takers[hand]) * likelihoods[hand];
  }
  return normalise(belief);
}

/// The joint chance of a handover and of what follows it.
inline float with_handover(float handover, Takers takers, std::span<const float> likelihoods) {
  return handover * std::inner_product(takers.begin(), takers.end(), likelihoods.begin(), 0.0F);
}

struct Smoothed {
  std::vector<float> chances;  ///< [stroke][hand], given the whole page.
  Handovers handovers;         ///< As the page shows them; pass them back in to improve the fit.
};

/// Forward-backward. `likelihoods` is [stroke][hand]; link `i` leads to stroke `i`.
inline Smoothed smooth(std::span<const float> likelihoods, std::span<const Link> links,
                       const Handovers& handovers, Takers takers) {
  const std::size_t hands = takers.size();
  Smoothed page{std::vector<float>(likelihoods.size()), {}};
  std::vector<float> belief(takers.begin(), takers.end());
  std::vector<float> totals(links.size());
  for (std::size_t i = 0; i < links.size(); ++i) {
    totals[i] =
        advance(belief, handovers.chance(links[i]), takers, likelihoods.subspan(i * hands, hands));
    std::copy(belief.begin(), belief.end(), &page.chances[i * hands]);
  }
  std::vector<float> future(hands, 1);
  for (std::size_t i = links.size(); i-- > 0;) {
    for (std::size_t hand = 0; hand < hands; ++hand) {
      page.chances[i * hands + hand] *= future[hand];
      future[hand] *= likelihoods[i * hands + hand] / totals[i];
    }
    normalise(std::span(page.chances).subspan(i * hands, hands));
    const float handover = handovers.chance(links[i]);
    const float seen = with_handover(handover, takers, future);
    for (float& value : future) value = (1 - handover) * value + seen;
    if (i > 0) page.handovers.observe(links[i], std::min(seen, 1.0F));
  }
  return page;
}

/// The link that leads to each stroke. Every stroke has points.
inline std::vector<Link> links_of(std::span<const StrokeView> strokes) {
  std::vector<Link> links(strokes.size());
  for (std::size_t i = 1; i < strokes.size(); ++i) {
    links[i] = Link(Footprint(strokes[i - 1]), Footprint(strokes[i]));
  }
  return links;
}

}  // namespace penid::detail
