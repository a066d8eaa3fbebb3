#pragma once

#include <cstddef>
#include <cstdint>

#include "ductus/simd/vector.hpp"
#include "penid/kernels/table.hpp"

namespace penid::detail::inline DUCTUS_ISA_NAMESPACE {

namespace simd = ductus::simd;

/// One exact search. Single-precision distances only rule points out, with room for their
/// rounding; whatever they let through waits, and is measured again in double precision unless
/// nearer points have ruled it out by then.
class TreeSearch {
 public:
  TreeSearch(const TreeView& tree, const TreeQuery& query, Neighbour* nearest, std::size_t wanted)
      : tree_(tree), query_(query), nearest_(nearest), wanted_(wanted) {
    for (float& distance : least_) distance = ruled_out;
  }

  void run() {
    visit_node(tree_.levels - 1, 0);
    measure_waiting();
  }

 private:
  static constexpr std::size_t vectors = block / simd::lanes;
  static constexpr float ruled_out = 1e32F;  // beyond every real point, short of every unused slot
  static constexpr std::size_t most_waiting = 8 * block;

  struct Candidate {
    std::uint32_t slot;
    float distance;  ///< Squared, in the tree's coordinates.
  };

  void visit_node(std::size_t level, std::size_t node) {
    const float* boxes = tree_.boxes[level] + node * tree_.box_dimensions * 2 * block;
    alignas(64) float bounds[block];
    sum_squares(bounds, tree_.box_dimensions,
                [boxes](std::size_t dimension, std::size_t lane, simd::Floats at) {
                  const float* low = boxes + dimension * 2 * block + lane;
                  return at - simd::min(simd::max(at, simd::load(low)), simd::load(low + block));
                });
    // Nearest first, which tightens the limit soonest. Past the first leaf, choosing costs more
    // than it saves.
    while (within_limit(bounds) != 0) {
      const std::size_t child = smallest(bounds);
      bounds[child] = ruled_out;
      if (level == 0) {
        visit_leaf(node * block + child);
        break;
      }
      visit_node(level - 1, node * block + child);
    }
    for (unsigned mask = within_limit(bounds); mask != 0; mask &= mask - 1) {
      if (bounds[first_of(mask)] < limit_) visit_leaf(node * block + first_of(mask));
    }
  }

  /// Sums `difference(dimension, first lane, query's coordinate)` squared, for a whole block.
  template <class Difference>
  [[gnu::always_inline]] void sum_squares(float* sums, std::size_t dimensions,
                                          Difference difference) const {
    simd::Floats even[vectors];
    simd::Floats odd[vectors];
    const auto add = [&](simd::Floats* to, std::size_t dimension) {
      const simd::Floats at(query_.turned[dimension]);
#pragma GCC unroll 4
      for (std::size_t v = 0; v < vectors; ++v) {
        const simd::Floats gap = difference(dimension, v * simd::lanes, at);
        to[v] = simd::mul_add(gap, gap, to[v]);
      }
    };
#pragma GCC unroll 4
    for (std::size_t v = 0; v < vectors; ++v) even[v] = odd[v] = simd::Floats(0.0F);
    std::size_t dimension = 0;
    for (; dimension + 2 <= dimensions; dimension += 2) {
      add(even, dimension);
      add(odd, dimension + 1);
    }
    if (dimension < dimensions) add(even, dimension);
#pragma GCC unroll 4
    for (std::size_t v = 0; v < vectors; ++v) simd::store(sums + v * simd::lanes, even[v] + odd[v]);
  }

  static std::size_t first_of(unsigned mask) {
    return static_cast<std::size_t>(__builtin_ctz(mask));
  }

  [[nodiscard]] unsigned within_limit(const float* distances) const {
    unsigned mask = 0;
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < block; lane += simd::lanes) {
      mask |= simd::less_mask(simd::load(distances + lane), simd::Floats(limit_)) << lane;
    }
    return mask;
  }

  static std::size_t smallest(const float* distances) {
    simd::Floats lows = simd::load(distances);
    for (std::size_t lane = simd::lanes; lane < block; lane += simd::lanes) {
      lows = simd::min(lows, simd::load(distances + lane));
    }
    const simd::Floats lowest(-simd::reduce_max(-lows));
    unsigned higher = 0;
    for (std::size_t lane = 0; lane < block; lane += simd::lanes) {
      higher |= simd::less_mask(lowest, simd::load(distances + lane)) << lane;
    }
    return first_of(~higher);
  }

  void visit_leaf(std::size_t leaf) {
    const float* points = tree_.leaves + leaf * tree_.dimensions * block;
    alignas(64) float distances[block];
    sum_squares(distances, tree_.dimensions,
                [points](std::size_t dimension, std::size_t lane, simd::Floats at) {
                  return at - simd::load(points + dimension * block + lane);
                });
    unsigned mask = within_limit(distances);
    if (mask == 0) return;
    for (; mask != 0; mask &= mask - 1) {
      const float distance = distances[first_of(mask)];
      waiting_[waiting_count_++] = {static_cast<std::uint32_t>(leaf * block + first_of(mask)),
                                    distance};
      keep_if_least(distance);
    }
    // Rounding is bounded both ways: from this distance to the true one, and back.
    if (wanted_ <= block) tighten(widened(widened(least_[wanted_ - 1])));
    if (wanted_ > block || waiting_count_ + block > most_waiting) measure_waiting();
  }

  /// An insertion sort's step, with no branch to mispredict.
  void keep_if_least(float distance) {
    float before = 0;
    for (std::size_t i = 0; i < wanted_ && i < block; ++i) {
      const float here = least_[i];
      const float pushed = before > distance ? before : distance;
      least_[i] = here < pushed ? here : pushed;
      before = here;
    }
  }

  [[nodiscard]] double widened(double squared) const {
    return squared * query_.stretch + query_.slack;
  }

  void tighten(double limit) { limit_ = limit < limit_ ? static_cast<float>(limit) : limit_; }

  void measure_waiting() {
    std::size_t left = 0;
    for (std::size_t i = 0; i < waiting_count_; ++i) {
      waiting_[left] = waiting_[i];
      left += waiting_[i].distance < limit_;
    }
    for (std::size_t i = 0; i < left; ++i) consider(waiting_[i].slot);
    waiting_count_ = 0;
    if (found_ == wanted_) tighten(widened(nearest_[found_ - 1].squared_distance * query_.scale));
  }

  [[nodiscard]] double exact_squared_distance(const float* row) const {
    const auto square = [&](std::size_t d) {
      const double gap = static_cast<double>(row[d]) - static_cast<double>(query_.point[d]);
      return gap * gap;
    };
    double sums[4] = {};
    std::size_t d = 0;
    for (; d + 4 <= tree_.dimensions; d += 4) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < 4; ++i) sums[i] += square(d + i);
    }
    for (; d < tree_.dimensions; ++d) sums[0] += square(d);
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
  }

  void consider(std::size_t slot) {
    const double sum = exact_squared_distance(tree_.rows + slot * tree_.dimensions);
    const std::uint32_t index = tree_.indices[slot];
    const auto precedes = [&](const Neighbour& other) {
      return sum < other.squared_distance || (sum == other.squared_distance && index < other.index);
    };
    if (found_ == wanted_ && !precedes(nearest_[found_ - 1])) return;
    if (found_ < wanted_) ++found_;
    std::size_t place = found_ - 1;
    for (; place > 0 && precedes(nearest_[place - 1]); --place)
      nearest_[place] = nearest_[place - 1];
    nearest_[place] = {index, sum};
  }

  const TreeView& tree_;
  TreeQuery query_;
  Neighbour* nearest_;
  std::size_t wanted_;
  std::size_t found_ = 0;
  float limit_ = ruled_out;
  float least_[block];  ///< The least distances so far, in order.
  Candidate waiting_[most_waiting];
  std::size_t waiting_count_ = 0;
};

inline void search(const TreeView& tree, const TreeQuery& query, Neighbour* nearest,
                   std::size_t count) {
  TreeSearch(tree, query, nearest, count).run();
}

}  // namespace penid::detail::inline DUCTUS_ISA_NAMESPACE
