#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "ductus/simd/vector.hpp"
#include "penid/kernels/table.hpp"

namespace penid::detail::inline DUCTUS_ISA_NAMESPACE {

namespace simd = ductus::simd;

/// One exact search. Single-precision distances only rule points out, with room for their
/// rounding; whatever they let through is measured again in double precision.
class TreeSearch {
 public:
  TreeSearch(const TreeView& tree, const TreeQuery& query, Neighbour* nearest, std::size_t wanted)
      : tree_(tree), query_(query), nearest_(nearest), wanted_(wanted) {}

  void visit_node(std::size_t level, std::size_t node) {
    const float* boxes = tree_.boxes[level] + node * tree_.dimensions * 2 * block;
    alignas(64) float bounds[block];
    sum_squares(bounds, [boxes](std::size_t dimension, std::size_t lane, simd::Floats at) {
      const float* low = boxes + dimension * 2 * block + lane;
      return at - simd::min(simd::max(at, simd::load(low)), simd::load(low + block));
    });
    while (within_limit(bounds) != 0) {
      const std::size_t child = smallest(bounds);
      bounds[child] = ruled_out;
      if (level == 0) {
        visit_leaf(node * block + child);
      } else {
        visit_node(level - 1, node * block + child);
      }
    }
  }

 private:
  static constexpr std::size_t vectors = block / simd::lanes;
  static constexpr float ruled_out = 1e32F;  // beyond every real point, short of every unused slot

  /// Sums `difference(dimension, first lane, query's coordinate)` squared, for a whole block.
  template <class Difference>
  [[gnu::always_inline]] void sum_squares(float* sums, Difference difference) const {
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
    for (; dimension + 2 <= tree_.dimensions; dimension += 2) {
      add(even, dimension);
      add(odd, dimension + 1);
    }
    if (dimension < tree_.dimensions) add(even, dimension);
#pragma GCC unroll 4
    for (std::size_t v = 0; v < vectors; ++v) simd::store(sums + v * simd::lanes, even[v] + odd[v]);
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
    std::size_t best = 0;
    for (std::size_t lane = 1; lane < block; ++lane) {
      best = distances[lane] < distances[best] ? lane : best;
    }
    return best;
  }

  void visit_leaf(std::size_t leaf) {
    const float* points = tree_.leaves + leaf * tree_.dimensions * block;
    alignas(64) float distances[block];
    sum_squares(distances, [points](std::size_t dimension, std::size_t lane, simd::Floats at) {
      return at - simd::load(points + dimension * block + lane);
    });
    for (unsigned mask = within_limit(distances); mask != 0; mask &= mask - 1) {
      const auto lane = static_cast<std::size_t>(__builtin_ctz(mask));
      if (distances[lane] < limit_) consider(leaf * block + lane);
    }
  }

  void consider(std::size_t slot) {
    const float* row = tree_.rows + slot * tree_.dimensions;
    double sum = 0;
    for (std::size_t d = 0; d < tree_.dimensions; ++d) {
      const double gap = static_cast<double>(row[d]) - static_cast<double>(query_.point[d]);
      sum += gap * gap;
    }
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
    if (found_ < wanted_) return;
    const double limit = nearest_[found_ - 1].squared_distance * query_.scale + query_.slack;
    if (limit < ruled_out) limit_ = static_cast<float>(limit);
  }

  const TreeView& tree_;
  TreeQuery query_;
  Neighbour* nearest_;
  std::size_t wanted_;
  std::size_t found_ = 0;
  float limit_ = ruled_out;
};

inline void search(const TreeView& tree, const TreeQuery& query, Neighbour* nearest,
                   std::size_t count) {
  TreeSearch(tree, query, nearest, count).visit_node(tree.levels - 1, 0);
}

}  // namespace penid::detail::inline DUCTUS_ISA_NAMESPACE
