#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "ductus/simd/aligned.hpp"
#include "penid/kernels/table.hpp"

namespace penid::detail {

/// Builds and owns what a `TreeView` describes.
class BoxTree {
 public:
  BoxTree() = default;

  /// `points` and `turned` are the same rows, as given and in the tree's coordinates.
  BoxTree(std::span<const float> points, std::span<const float> turned, std::size_t dimensions)
      : dimensions_(dimensions), indices_(points.size() / dimensions) {
    std::iota(indices_.begin(), indices_.end(), 0U);
    split(indices_, turned);
    rows_.reserve(points.size());
    leaves_.resize(ductus::round_up(size(), block) * dimensions);
    for (std::size_t slot = 0; slot < ductus::round_up(size(), block); ++slot) {
      float* column = &leaves_[slot / block * dimensions * block + slot % block];
      column[0] = TreeView::nowhere;
      for (std::size_t d = 0; slot < size() && d < dimensions; ++d) {
        rows_.push_back(points[indices_[slot] * dimensions + d]);
        column[d * block] = turned[indices_[slot] * dimensions + d];
      }
    }
    for (std::size_t entries = size(); boxes_.empty() || entries > block;) {
      add_level(entries);
      entries = (entries + block - 1) / block;
    }
  }

  [[nodiscard]] std::size_t size() const { return indices_.size(); }

  [[nodiscard]] TreeView view() const {
    TreeView tree{dimensions_,    box_dimensions_, boxes_.size(),  {},
                  leaves_.data(), rows_.data(),    indices_.data()};
    for (std::size_t level = 0; level < boxes_.size(); ++level) {
      tree.boxes[level] = boxes_[level].data();
    }
    return tree;
  }

 private:
  /// Orders the rows as a k-d tree would, with every cut between two whole subtrees.
  void split(std::span<std::uint32_t> rows, std::span<const float> turned) {
    if (rows.size() <= block) return;
    std::size_t subtree = block;
    while (subtree * block < rows.size()) subtree *= block;
    const std::size_t cut = (rows.size() + subtree - 1) / subtree / 2 * subtree;
    const std::size_t widest = widest_dimension(rows, turned);
    box_dimensions_ = std::max(box_dimensions_, widest + 1);
    const float* axis = turned.data() + widest;
    std::nth_element(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(cut), rows.end(),
                     [&](std::uint32_t a, std::uint32_t b) {
                       return axis[a * dimensions_] < axis[b * dimensions_];
                     });
    split(rows.first(cut), turned);
    split(rows.subspan(cut), turned);
  }

  [[nodiscard]] std::size_t widest_dimension(std::span<const std::uint32_t> rows,
                                             std::span<const float> turned) const {
    constexpr std::size_t sample_size = 128;
    std::size_t widest = 0;
    float widest_spread = 0;
    for (std::size_t d = 0; d < dimensions_; ++d) {
      float count = 0;
      float sum = 0;
      float squares = 0;
      for (std::size_t i = 0; i < rows.size(); i += 1 + rows.size() / sample_size, ++count) {
        const float value = turned[rows[i] * dimensions_ + d] - turned[rows[0] * dimensions_ + d];
        sum += value;
        squares += value * value;
      }
      if (const float spread = squares - sum * sum / count; spread > widest_spread) {
        widest = d;
        widest_spread = spread;
      }
    }
    return widest;
  }

  /// Draws a box round each block of the `entries` points or boxes of the level below.
  void add_level(std::size_t entries) {
    const float* below = boxes_.empty() ? leaves_.data() : boxes_.back().data();
    const std::size_t sides = boxes_.empty() ? 1 : 2;
    const std::size_t dimensions_below = boxes_.empty() ? dimensions_ : box_dimensions_;
    const std::size_t children = (entries + block - 1) / block;
    const std::size_t slots = ductus::round_up(children, block);
    ductus::AlignedVector<float> level(slots * box_dimensions_ * 2);
    for (std::size_t child = 0; child < slots; ++child) {
      float* box = &level[child / block * box_dimensions_ * 2 * block + child % block];
      box[0] = box[block] = TreeView::nowhere;
      for (std::size_t d = 0; child < children && d < box_dimensions_; ++d) {
        const std::size_t used = std::min(block, entries - child * block);
        const float* lows = below + (child * dimensions_below + d) * sides * block;
        const float* highs = lows + (sides - 1) * block;
        box[d * 2 * block] = *std::min_element(lows, lows + used);
        box[d * 2 * block + block] = *std::max_element(highs, highs + used);
      }
    }
    boxes_.push_back(std::move(level));
  }

  std::size_t dimensions_ = 0;
  std::size_t box_dimensions_ = 1;  ///< Up to the last that any cut crosses.
  std::vector<std::uint32_t> indices_;
  std::vector<float> rows_;
  ductus::AlignedVector<float> leaves_;
  std::vector<ductus::AlignedVector<float>> boxes_;
};

}  // namespace penid::detail
