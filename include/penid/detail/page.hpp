#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "penid/features.hpp"

namespace penid::detail {

/// The strokes of a page that can be compared with each other, and their features.
struct Page {
  Channels channels = Channels::none;  ///< Those that nine strokes in ten have.
  std::vector<std::size_t> numbers;    ///< Of the strokes that have points and those channels.
  std::vector<StrokeView> strokes;
  std::vector<Features> features;
};

inline Result<Page> read_page(InkView ink) {
  if (auto valid = ductus::validate(ink); !valid) return valid.error();
  std::vector<Channels> live(ink.size());
  std::size_t drawn = 0;
  for (std::size_t i = 0; i < ink.size(); ++i) {
    live[i] = channels_of(ink[i]);
    drawn += ink[i].size() > 0 ? 1 : 0;
  }
  Page page;
  for (const Channels channel : {Channels::tilt, Channels::pressure, Channels::time}) {
    const auto having = std::count_if(live.begin(), live.end(), [&](Channels channels) {
      return includes(channels, page.channels | channel);
    });
    if (static_cast<double>(having) >= 0.9 * real(drawn)) page.channels = page.channels | channel;
  }
  for (std::size_t i = 0; i < ink.size(); ++i) {
    if (ink[i].size() == 0 || !includes(live[i], page.channels)) continue;
    page.numbers.push_back(i);
    page.strokes.push_back(ink[i]);
    page.features.push_back(features_of(Method::learned, without_lift(ink[i]), page.channels));
  }
  return page;
}

/// One feature over a page that has strokes: its distance from the median, in standard deviations
/// as the mean such distance estimates them. Empty if the feature is constant.
inline std::vector<float> standard_scores(const Page& page, std::size_t feature) {
  std::vector<float> values;
  values.reserve(page.features.size());
  for (const Features& features : page.features) values.push_back(features[feature]);
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::nth_element(values.begin(), middle, values.end());
  const float median = *middle;
  double spread = 0;
  for (const float value : values) spread += 1.25 * std::abs(value - median) / real(values.size());
  if (is_rounding(spread, median)) return {};
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = static_cast<float>((page.features[i][feature] - median) / spread);
  }
  return values;
}

}  // namespace penid::detail
