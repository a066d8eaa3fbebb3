#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "ductus/ink.hpp"
#include "ductus/number.hpp"

namespace penid::detail {

/// A stroke that is being drawn, in memory of a fixed size. When that is full it keeps every
/// second point, and always the latest.
class LiveStroke {
 public:
  using Values = std::array<double, 6>;  ///< x, y, t, pressure, tilt_x, tilt_y
  static constexpr std::size_t capacity = 2048;

  [[nodiscard]] bool empty() const { return arrived_ == 0; }

  void clear() {
    arrived_ = 0;
    stride_ = 1;
    lacks_.fill(false);
  }

  void add(const Values& point) {
    if (arrived_ > (capacity - 1) * stride_) thin();
    size_ = (arrived_ + stride_ - 1) / stride_ + 1;
    ++arrived_;
    for (std::size_t c = 0; c < point.size(); ++c) {
      columns_[c * capacity + size_ - 1] = point[c];
      lacks_[c] = lacks_[c] || !ductus::is_finite(point[c]);
    }
  }

  /// Without the channels that any point lacked.
  [[nodiscard]] ductus::StrokeView view() const {
    const auto column = [&](std::size_t c) {
      return std::span<const double>(&columns_[c * capacity], lacks_[c] ? 0 : size_);
    };
    return {column(0), column(1), column(2), column(3), column(4), column(5)};
  }

 private:
  void thin() {
    for (std::size_t first = 0; first < columns_.size(); first += capacity) {
      for (std::size_t i = 0; 2 * i < capacity; ++i) columns_[first + i] = columns_[first + 2 * i];
    }
    stride_ *= 2;
  }

  std::vector<double> columns_ = std::vector<double>(capacity * std::tuple_size_v<Values>);
  std::array<bool, std::tuple_size_v<Values>> lacks_{};
  std::size_t arrived_ = 0;
  std::size_t size_ = 0;
  std::size_t stride_ = 1;
};

}  // namespace penid::detail
