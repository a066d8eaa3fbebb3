#pragma once

// The paper's first experiment: in which features do the writers differ from sitting to sitting?

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "penid/detail/corpus.hpp"
#include "penid/detail/t_test.hpp"
#include "penid/features.hpp"

namespace penid {

inline constexpr std::array<std::string_view, 6> tested_features{
    "pressure", "pressure sd", "tilt_x", "tilt_x sd", "tilt_y", "tilt_y sd"};

/// Welch's t-tests between two writers, on each sitting's mean of a feature.
struct FeatureTest {
  std::string writer;
  std::optional<std::string> other;  ///< None for all the other writers together.

  /// For each of `tested_features`. None without two sittings a side that have the channel.
  std::array<std::optional<double>, tested_features.size()> p_values{};
};

namespace detail {

using SittingMeans = std::array<std::vector<double>, tested_features.size()>;

inline std::vector<SittingMeans> sitting_means(const Corpus& corpus) {
  constexpr std::size_t paper_numbers[] = {5, 4, 3, 2, 1, 0};
  const std::vector<Feature> features = list_features(Method::paper);
  std::map<std::pair<std::size_t, std::size_t>, SittingMeans> strokes;
  for (const auto& [labelled, writer, sitting] : corpus.entries) {
    const Channels channels = channels_of(labelled.stroke);
    const Features values = features_of(Method::paper, without_lift(labelled.stroke), channels);
    for (std::size_t f = 0; f < tested_features.size(); ++f) {
      if (!includes(channels, features[paper_numbers[f]].channel)) continue;
      strokes[{writer, sitting}][f].push_back(values[paper_numbers[f]]);
    }
  }
  std::vector<SittingMeans> means(corpus.writers.size());
  for (const auto& [whose, values] : strokes) {
    for (std::size_t f = 0; f < values.size(); ++f) {
      if (!values[f].empty()) means[whose.first][f].push_back(mean_of(values[f]));
    }
  }
  return means;
}

}  // namespace detail

/// Tests each writer against all the others, and then, for up to 20 writers, each pair. Sittings
/// are as for `evaluate`. Fails if an ink is invalid, or with under two writers. Thread-safe.
inline Result<std::vector<FeatureTest>> test_features(std::span<const Ink> inks) {
  const auto corpus = detail::read_corpus(inks);
  if (!corpus) return corpus.error();
  const std::vector<detail::SittingMeans> means = detail::sitting_means(*corpus);
  std::vector<FeatureTest> tests;
  const auto test = [&](std::size_t writer, std::optional<std::size_t> other) {
    FeatureTest& added = tests.emplace_back(FeatureTest{corpus->writers[writer], {}});
    if (other) added.other = corpus->writers[*other];
    for (std::size_t f = 0; f < tested_features.size(); ++f) {
      std::vector<double> theirs;
      for (std::size_t w = 0; w < means.size(); ++w) {
        if (other ? w != *other : w == writer) continue;
        theirs.insert(theirs.end(), means[w][f].begin(), means[w][f].end());
      }
      added.p_values[f] = detail::welch_p_value(means[writer][f], theirs);
    }
  };
  for (std::size_t a = 0; a < means.size(); ++a) test(a, std::nullopt);
  for (std::size_t a = 0; a < means.size() && means.size() <= 20; ++a) {
    for (std::size_t b = a + 1; b < means.size(); ++b) test(a, b);
  }
  return tests;
}

}  // namespace penid
