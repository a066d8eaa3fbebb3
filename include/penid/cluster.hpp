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

struct ClusterOptions {
  std::size_t writers = 0;  ///< How many drew the page, up to 64; 0 to find out.
};

struct Clustering {
  std::size_t writer_count = 0;

  /// Each stroke's writer, numbered from 0 in order of appearance. None for a stroke without
  /// points, or one that lacks a channel that the page has.
  std::vector<std::optional<std::size_t>> clusters;

  Channels channels = Channels::none;  ///< What the page was judged on, besides position.
};

/// Tells how many people drew a page, and which strokes are whose, with nobody enrolled. Keep the
/// strokes in the order of drawing. Fails if the ink or the options are invalid. Thread-safe.
inline Result<Clustering> cluster(InkView ink, const ClusterOptions& options = {}) {
  if (options.writers > 64) return Error{"a page can be split among at most 64 writers"};
  const auto page = detail::read_page(ink);
  if (!page) return page.error();
  const auto known = static_cast<Eigen::Index>(options.writers);
  std::vector<Eigen::Index> hands(page->numbers.size());
  if (hands.size() > 1) {
    hands = detail::find_hands(*page, std::max<Eigen::Index>(known, 1),
                               known > 0 ? known : Eigen::Index{most_clusters});
  }
  Clustering result{0, std::vector<std::optional<std::size_t>>(ink.size()), page->channels};
  std::vector<Eigen::Index> seen;
  for (std::size_t i = 0; i < hands.size(); ++i) {
    const auto number =
        static_cast<std::size_t>(std::find(seen.begin(), seen.end(), hands[i]) - seen.begin());
    if (number == seen.size()) seen.push_back(hands[i]);
    result.clusters[page->numbers[i]] = number;
  }
  result.writer_count = seen.size();
  return result;
}

}  // namespace penid
