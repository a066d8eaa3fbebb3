#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "penid/detail/layer.hpp"
#include "penid/detail/metric.hpp"

namespace penid::detail {

/// Some of one writer's strokes, to tell how familiar another is. Places gather each writer into a
/// point, and pull strangers in too; the earlier stages keep the detail that gives those away.
class Gallery {
 public:
  static constexpr std::size_t capacity = 512;

  /// Takes from 1 to `capacity` strokes.
  Gallery(const Kernels& with, std::span<const Embedding> strokes)
      : size_(strokes.size()), standard_(style_feature_count, size_), hidden_(hidden_size, size_) {
    for (std::size_t i = 0; i < size_; ++i) {
      hang(standard_, i, strokes[i].standard);
      hang(hidden_, i, strokes[i].hidden);
    }
    for (const Embedding& stroke : strokes) {
      // A lone stroke gets what five neighbours would add up to if features were independent.
      float sum = size_ > 1 ? 0 : style_feature_count * 2 * 5;
      const auto around = closest<6>(with, standard_, stroke.standard);
      for (const Match& match : around) sum += match.squared_distance;
      sparseness_.push_back(std::log(sum + standard_floor));
    }
  }

  /// A sum of log distances. A stroke may lie farther from kinds of stroke that vary more.
  [[nodiscard]] float strangeness(const Kernels& with, const Embedding& stroke) const {
    constexpr float standard_weight = 0.7F;
    constexpr std::size_t matches = 3;
    float sum = 0;
    for (const Match& match : closest<matches>(with, standard_, stroke.standard)) {
      sum += standard_weight *
             (std::log(match.squared_distance + standard_floor) - sparseness_[match.index]);
    }
    for (const Match& match : closest<matches>(with, hidden_, stroke.hidden)) {
      sum += std::log(match.squared_distance + hidden_floor);
    }
    return sum / matches;
  }

 private:
  // Added to squared distances, so that a copy of an enrolled stroke is not infinitely familiar.
  static constexpr float standard_floor = 1;
  static constexpr float hidden_floor = 1e-3F;

  struct Match {
    float squared_distance;
    std::size_t index;
  };

  /// Makes output `index` of the layer |p|² - 2 p·q, which lacks only |q|² to be |p - q|².
  static void hang(Layer& layer, std::size_t index, std::span<const float> point) {
    for (std::size_t d = 0; d < point.size(); ++d) layer.weight(d, index) = -2 * point[d];
    layer.bias[index] = squared_length(point);
  }

  /// Nearest first. If the gallery is smaller than `Count`, its farthest stroke is repeated.
  template <std::size_t Count>
  [[nodiscard]] std::array<Match, Count> closest(const Kernels& with, const Layer& layer,
                                                 std::span<const float> point) const {
    std::array<float, capacity> distances;
    layer.apply(with, point.data(), distances.data());
    std::array<Match, Count> best{};
    for (std::size_t i = 0; i < size_; ++i) {
      if (i >= Count && distances[i] >= best.back().squared_distance) continue;
      std::size_t place = std::min(i, Count - 1);
      for (; place > 0 && distances[i] < best[place - 1].squared_distance; --place) {
        best[place] = best[place - 1];
      }
      best[place] = {distances[i], i};
    }
    for (std::size_t i = size_; i < Count; ++i) best[i] = best[size_ - 1];
    const float own = squared_length(point);
    for (Match& match : best) match.squared_distance = std::max(match.squared_distance + own, 0.0F);
    return best;
  }

  std::size_t size_;
  Layer standard_;
  Layer hidden_;
  std::vector<float> sparseness_;
};

}  // namespace penid::detail
