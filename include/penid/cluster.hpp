#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "penid/detail/hands.hpp"

namespace penid {

/// The most writers that `cluster` looks for, unless it is told how many there are.
inline constexpr std::size_t most_clusters = 10;

inline constexpr std::size_t max_known_writers = 64;

struct ClusterOptions {
  /// How many drew the page, up to `max_known_writers`; 0 to find out. Fewer are found only if the
  /// strokes are too few or too alike.
  std::size_t writers = 0;
};

struct Clustering {
  std::size_t writer_count = 0;

  /// Each stroke's writer, numbered from 0 in order of appearance. None for a stroke without
  /// points, or one that lacks one of `channels`.
  std::vector<std::optional<std::size_t>> clusters;

  Channels channels = Channels::none;  ///< What the page was judged on, besides position.
};

/// Tells how many people drew a page, and which strokes are whose, with nobody enrolled. Keep the
/// strokes in the order of drawing. Fails if the ink or the options are invalid. Thread-safe.
inline Result<Clustering> cluster(InkView ink, const ClusterOptions& options = {}) {
  if (options.writers > max_known_writers) {
    return Error{"a page can be split among at most " + std::to_string(max_known_writers) +
                 " writers"};
  }
  const auto page = detail::read_page(ink);
  if (!page) return page.error();
  const auto known = static_cast<Eigen::Index>(options.writers);
  const std::vector<Eigen::Index> hands = detail::find_hands(
      *page, std::max<Eigen::Index>(known, 1), known > 0 ? known : Eigen::Index{most_clusters});
  Clustering result{0, page->places, page->channels};
  std::vector<Eigen::Index> seen;
  for (std::optional<std::size_t>& number : result.clusters) {
    if (!number) continue;
    const Eigen::Index hand = hands[*number];
    number = static_cast<std::size_t>(std::find(seen.begin(), seen.end(), hand) - seen.begin());
    if (*number == seen.size()) seen.push_back(hand);
  }
  result.writer_count = seen.size();
  return result;
}

}  // namespace penid
