#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "penid/detail/turns.hpp"
#include "penid/profile.hpp"

namespace penid {

struct PageOptions {
  bool closed_set = false;  ///< As in `IdentifyOptions`.
  bool context = false;     ///< Let neighbouring strokes settle doubtful ones.
};

namespace detail {

/// Turns a stroke's chances by writer, in all but the last element, into likelihoods for the chain
/// of turns. The last is for a stranger. A `temper` under 1 flattens them.
inline void to_likelihoods(std::span<float> chances, const Identity& alone, bool closed_set,
                           float temper) {
  constexpr float least = 0.0005F;
  constexpr float sharpness = 3;
  const auto odds = static_cast<float>(std::pow(std::clamp(alone.novelty, 0.1, 10.0), sharpness));
  for (float& chance : chances) chance = std::pow(chance + least, temper);
  chances.back() = closed_set ? 1e-12F : odds / 2;
}

/// Revises an identity by `belief`, which is laid out as `to_likelihoods` leaves it.
inline void settle(Identity& identity, std::span<const float> belief,
                   std::span<const std::string> writers, bool closed_set) {
  constexpr double beyond_doubt = 2;  // no neighbour can vouch for a stroke this novel
  const auto members = belief.first(writers.size());
  const auto best = std::max_element(members.begin(), members.end());
  identity.likeliest = static_cast<std::size_t>(best - members.begin());
  identity.confidence = *best / std::accumulate(members.begin(), members.end(), 0.0);
  const bool named = closed_set || (belief.back() < 0.5F && identity.novelty < beyond_doubt);
  identity.writer.reset();
  if (named) identity.writer = writers[identity.likeliest];
}

}  // namespace detail

/// Identifies each stroke of a page, whose strokes are in the order of drawing. A stroke without
/// points gets no writer and a confidence of 0. Fails as `Profile::identify` does, naming the
/// stroke. Thread-safe.
DUCTUS_PER_ISA inline Result<std::vector<Identity>> identify_page(const Profile& profile,
                                                                  InkView page,
                                                                  const PageOptions& options = {}) {
  const std::size_t hands = profile.writers().size() + 1;
  std::vector<Identity> identities(page.size());
  std::vector<StrokeView> drawn;
  std::vector<float> likelihoods;
  std::vector<float> chances(hands);
  for (std::size_t i = 0; i < page.size(); ++i) {
    if (page[i].size() == 0) continue;
    const auto alone =
        profile.identify(page[i], {options.closed_set}, std::span(chances).first(hands - 1));
    if (!alone) return alone.error().in("stroke " + std::to_string(i));
    identities[i] = *alone;
    if (!options.context) continue;
    // One writer's strokes err together, so each counts for less than it would alone.
    constexpr float temper = 0.7F;
    detail::to_likelihoods(chances, *alone, options.closed_set, temper);
    likelihoods.insert(likelihoods.end(), chances.begin(), chances.end());
    drawn.push_back(page[i]);
  }
  if (drawn.size() < 2) return identities;

  constexpr int rounds = 8;
  const std::vector<detail::Link> links = detail::links_of(drawn);
  detail::Smoothed smoothed;
  for (int round = 0; round < rounds; ++round) {
    smoothed = detail::smooth(likelihoods, links, smoothed.handovers);
  }
  std::span<const float> beliefs = smoothed.chances;
  for (std::size_t i = 0; i < page.size(); ++i) {
    if (page[i].size() == 0) continue;
    detail::settle(identities[i], beliefs.first(hands), profile.writers(), options.closed_set);
    beliefs = beliefs.subspan(hands);
  }
  return identities;
}

}  // namespace penid
