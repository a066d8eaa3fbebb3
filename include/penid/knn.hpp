#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "ductus/number.hpp"
#include "ductus/result.hpp"
#include "penid/detail/box_tree.hpp"
#include "penid/detail/layer.hpp"
#include "penid/detail/principal_axes.hpp"
#include "penid/kernels/choose.hpp"

namespace penid {

/// Exact nearest neighbours by Euclidean distance: the same ones as a brute-force search in double
/// precision, ties going to the lower index. It knows nothing of ink. Immutable, so thread-safe.
template <std::size_t Dimensions>
class KnnIndex {
 public:
  static_assert(Dimensions >= 1 && Dimensions <= 512);
  using Point = std::array<float, Dimensions>;
  static constexpr std::size_t max_size = 100'000'000;

  /// An index of no points.
  KnnIndex() = default;

  /// Copies the points. Fails if a coordinate is not finite, or past `max_size` points.
  DUCTUS_PER_ISA static ductus::Result<KnnIndex> build(std::span<const Point> points,
                                                       ductus::Isa cap = ductus::Isa::best) {
    if (points.size() > max_size) {
      return ductus::Error{"an index holds at most " + std::to_string(max_size) + " points"};
    }
    std::vector<float> rows;
    rows.reserve(points.size() * Dimensions);
    for (const Point& point : points) {
      if (!is_finite(point)) {
        return ductus::Error{"point " + std::to_string(rows.size() / Dimensions) +
                             " has a coordinate that is not a finite number"};
      }
      rows.insert(rows.end(), point.begin(), point.end());
    }
    KnnIndex index;
    index.kernels_ = detail::choose_kernels(cap);
    if (points.empty()) return index;
    index.choose_axes(points, rows);
    std::vector<float> turned(rows.size());
    for (std::size_t row = 0; row < points.size(); ++row) {
      std::copy_n(index.turn(points[row]).point.begin(), Dimensions, &turned[row * Dimensions]);
    }
    index.tree_ = detail::BoxTree(rows, turned, Dimensions);
    return index;
  }

  [[nodiscard]] std::size_t size() const { return tree_.size(); }

  /// Finds as many neighbours as fit in `room`, nearest first, and returns the part that it filled:
  /// less if the index is smaller, nothing if the query is not finite. Allocates nothing.
  std::span<Neighbour> nearest(const Point& query, std::span<Neighbour> room) const {
    room = room.first(is_finite(query) ? std::min(room.size(), size()) : 0);
    if (room.empty()) return room;
    // Turning moves a point by under `rounding` of its distance from the centre, and a neighbour
    // is no farther from the centre than the query is, plus the distance between them.
    constexpr double rounding = 1e-7 * (Dimensions + 4) * (Dimensions + 4);
    constexpr double stretch = 1.01 / ((1 - rounding) * (1 - rounding));
    const Turned turned = turn(query);
    const double slack = 101 * stretch * rounding * rounding * turned.squared_norm + 1e-30;
    kernels_.search(tree_.view(),
                    {query.data(), turned.point.data(), scale_ * scale_, stretch, slack},
                    room.data(), room.size());
    return room;
  }

 private:
  struct Turned {
    std::array<float, ductus::round_up(Dimensions, detail::block)> point;
    double squared_norm;
  };

  static bool is_finite(const Point& point) {
    bool finite = true;
    for (const float value : point) finite &= ductus::is_finite(value);
    return finite;
  }

  void choose_axes(std::span<const Point> points, std::span<const float> rows) {
    for (const Point& point : points) {
      for (std::size_t d = 0; d < Dimensions; ++d) centre_[d] += point[d];
    }
    for (double& sum : centre_) sum /= static_cast<double>(points.size());
    double reach = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      reach = std::max(reach, std::abs(rows[i] - centre_[i % Dimensions]));
    }
    scale_ = reach > 0 ? 1 / (reach * std::sqrt(static_cast<double>(Dimensions))) : 1;
    const std::vector<double> axes = detail::principal_axes(rows, centre_);
    axes_ = detail::Layer(Dimensions, Dimensions);
    for (std::size_t i = 0; i < axes.size(); ++i) {
      axes_.weight(i / Dimensions, i % Dimensions) = static_cast<float>(axes[i]);
    }
  }

  /// A point too far out for single precision is pulled in; its slack then rules nothing out.
  [[nodiscard]] Turned turn(const Point& point) const {
    constexpr double farthest = 1e12;
    Turned turned;
    turned.squared_norm = 0;
    Point centred;
    for (std::size_t d = 0; d < Dimensions; ++d) {
      const double offset = (point[d] - centre_[d]) * scale_;
      turned.squared_norm += offset * offset;
      centred[d] = static_cast<float>(std::clamp(offset, -farthest, farthest));
    }
    axes_.apply(kernels_, centred.data(), turned.point.data());
    return turned;
  }

  detail::Kernels kernels_{};
  std::array<double, Dimensions> centre_{};
  double scale_ = 1;
  detail::Layer axes_;
  detail::BoxTree tree_;
};

}  // namespace penid
