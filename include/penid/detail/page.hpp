#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "penid/detail/sample.hpp"
#include "penid/features.hpp"

namespace penid::detail {

/// The distinct strokes of a page that can be compared with each other, and their features.
struct Page {
  Channels channels = Channels::none;
  std::vector<StrokeView> strokes;
  std::vector<Features> features;

  /// Where each of the ink's strokes is among `strokes`. A pasted copy is no new evidence, so it
  /// shares its original's place. None for a stroke without points, or that lacks a channel.
  std::vector<std::optional<std::size_t>> places;
};

/// The channels that are worth leaving out the strokes without them. Pressure and tilt tell so much
/// that they are if two strokes in three have them; time is if nine in ten do.
inline Channels common_channels(std::span<const Channels> live, std::size_t drawn) {
  Channels common = Channels::none;
  std::size_t kept = drawn;
  for (const Channels channel : {Channels::tilt, Channels::pressure, Channels::time}) {
    const auto having = static_cast<std::size_t>(std::ranges::count_if(
        live, [&](Channels channels) { return includes(channels, common | channel); }));
    if (having == 0 || 3 * having < 2 * drawn) continue;
    if (channel == Channels::time && 10 * having < 9 * kept) continue;
    common = common | channel;
    kept = having;
  }
  return common;
}

inline Result<Page> read_page(InkView ink) {
  if (auto valid = ductus::validate(ink); !valid) return valid.error();
  std::vector<Channels> live(ink.size());
  std::size_t drawn = 0;
  for (std::size_t i = 0; i < ink.size(); ++i) {
    live[i] = channels_of(ink[i]);
    drawn += ink[i].size() > 0 ? 1 : 0;
  }
  Page page{common_channels(live, drawn), {}, {}, {}};
  page.features.reserve(drawn);
  page.places.resize(ink.size());
  std::unordered_map<std::uint64_t, std::size_t> originals;
  for (std::size_t i = 0; i < ink.size(); ++i) {
    if (ink[i].size() == 0 || !includes(live[i], page.channels)) continue;
    const StrokeView stroke = without_lift(ink[i]);
    const std::uint64_t hash = make_sample({stroke, page.channels}, 0).hash;
    const auto [original, is_new] = originals.try_emplace(hash, page.strokes.size());
    page.places[i] = original->second;
    if (!is_new) continue;
    page.strokes.push_back(ink[i]);
    page.features.push_back(features_of(Method::learned, stroke, page.channels));
  }
  return page;
}

/// One feature over a page that has strokes: its distance from the median, in standard deviations
/// as the mean such distance estimates them. Empty if the feature is constant.
inline std::vector<float> standard_scores(const Page& page, std::size_t feature) {
  std::vector<float> values;
  values.reserve(page.features.size());
  for (const Features& features : page.features) values.push_back(features[feature]);
  std::vector<float> ordered = values;
  const auto middle = ordered.begin() + static_cast<std::ptrdiff_t>(ordered.size() / 2);
  std::nth_element(ordered.begin(), middle, ordered.end());
  const float median = *middle;
  double spread = 0;
  for (const float value : values) spread += 1.25 * std::abs(value - median) / real(values.size());
  if (is_rounding(spread, median)) return {};
  for (float& value : values) value = static_cast<float>((value - median) / spread);
  return values;
}

}  // namespace penid::detail
