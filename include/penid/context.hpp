#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numeric>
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

/// Raises positive chances to a power, and keeps their sum.
inline void raise(std::span<float> chances, float power) {
  const float sum = normalise(chances);
  for (float& chance : chances) chance = std::pow(chance, power) + 1e-12F;
  normalise(chances);
  for (float& chance : chances) chance *= sum;
}

/// Sharpens a page's chances, laid out as for `to_likelihoods`, until the average stroke takes a
/// side. Smoothing would otherwise give a whole faint page to one writer. Returns the power.
inline float sharpen(std::span<float> page, std::size_t hands) {
  constexpr double decided = 0.75;
  float power = 1;
  for (; power < 16; power *= 2) {
    double tops = 0;
    for (std::size_t i = 0; i < page.size(); i += hands) {
      tops += *std::max_element(&page[i], &page[i + hands - 1]);
    }
    if (tops >= decided * real(page.size() / hands)) break;
    for (std::size_t i = 0; i < page.size(); i += hands) raise(page.subspan(i, hands - 1), 2);
  }
  return power;
}

/// Learns who draws on the page and how often they swap, then smooths it. The learning takes each
/// stroke nearly at its word, or it would explain away every swap of a page in no order.
inline Smoothed smooth_page(std::span<const float> likelihoods, std::span<const Link> links) {
  constexpr int rounds = 8;
  const std::size_t hands = likelihoods.size() / links.size();
  std::vector<float> sharp(likelihoods.begin(), likelihoods.end());
  std::vector<float> takers(hands, 1);
  for (std::size_t i = 0; i < sharp.size(); i += hands) {
    const std::span<float> stroke = std::span(sharp).subspan(i, hands);
    normalise(stroke);
    raise(stroke, 3);
    std::transform(takers.begin(), takers.end(), stroke.begin(), takers.begin(), std::plus());
  }
  normalise(takers);
  Handovers handovers;
  for (int round = 0; round < rounds; ++round) {
    handovers = smooth(sharp, links, handovers, takers).handovers;
  }
  return smooth(likelihoods, links, handovers, takers);
}

/// Revises an identity by `belief`, which is laid out as `to_likelihoods` leaves it.
inline void settle(Identity& identity, std::span<const float> belief,
                   std::span<const std::string> writers, bool closed_set) {
  constexpr double beyond_doubt = 1.5;  // no neighbour can vouch for a stroke this novel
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
  std::vector<std::size_t> drawn;
  std::vector<float> likelihoods;
  std::vector<float> chances(hands);
  for (std::size_t i = 0; i < page.size(); ++i) {
    if (page[i].size() == 0) continue;
    const auto alone =
        profile.identify(page[i], {options.closed_set}, std::span(chances).first(hands - 1));
    if (!alone) return alone.error().in("stroke " + std::to_string(i));
    identities[i] = *alone;
    if (!options.context) continue;
    likelihoods.insert(likelihoods.end(), chances.begin(), chances.end());
    drawn.push_back(i);
  }
  if (drawn.size() < 2) return identities;

  // One writer's strokes err together, so each counts for less than it would alone.
  constexpr float temper = 0.7F;
  const float sharpening = detail::sharpen(likelihoods, hands);
  std::vector<StrokeView> strokes;
  for (const std::size_t i : drawn) {
    detail::to_likelihoods(std::span(likelihoods).subspan(strokes.size() * hands, hands),
                           identities[i], options.closed_set, temper);
    strokes.push_back(page[i]);
  }
  detail::Smoothed smoothed = detail::smooth_page(likelihoods, detail::links_of(strokes));
  std::span<float> beliefs = smoothed.chances;
  for (const std::size_t i : drawn) {
    detail::raise(beliefs.first(hands - 1), 1 / sharpening);  // so that confidence stays honest
    detail::settle(identities[i], beliefs.first(hands), profile.writers(), options.closed_set);
    beliefs = beliefs.subspan(hands);
  }
  return identities;
}

}  // namespace penid
