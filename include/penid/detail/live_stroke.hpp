#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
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

  LiveStroke() { clear(); }

  [[nodiscard]] bool empty() const { return arrived_ == 0; }

  void clear() {
    arrived_ = 0;
    stride_ = 1;
    latest_.fill(ductus::unknown);
    timed_ = true;
  }

  /// A missing pressure or tilt repeats the one before it, or else the first to come.
  void add(const Values& point) {
    if (arrived_ > (capacity - 1) * stride_) thin();
    size_ = (arrived_ + stride_ - 1) / stride_ + 1;
    ++arrived_;
    timed_ = timed_ && ductus::is_finite(point[time_column]);
    for (std::size_t c = 0; c < point.size(); ++c) {
      double* column = &columns_[c * capacity];
      if (ductus::is_finite(point[c])) {
        if (!ductus::is_finite(latest_[c])) std::fill_n(column, size_, point[c]);
        latest_[c] = point[c];
      }
      column[size_ - 1] = latest_[c];
    }
  }

  /// Without the channels that no point had, and without time if any point lacked it.
  [[nodiscard]] ductus::StrokeView view() const {
    const auto column = [&](std::size_t c) {
      const bool known = c == time_column ? timed_ : ductus::is_finite(latest_[c]);
      return std::span<const double>(&columns_[c * capacity], known ? size_ : 0);
    };
    return {column(0), column(1), column(2), column(3), column(4), column(5)};
  }

 private:
  static constexpr std::size_t time_column = 2;

  void thin() {
    for (std::size_t first = 0; first < columns_.size(); first += capacity) {
      for (std::size_t i = 0; 2 * i < capacity; ++i) columns_[first + i] = columns_[first + 2 * i];
    }
    stride_ *= 2;
  }

  std::vector<double> columns_ = std::vector<double>(capacity * std::tuple_size_v<Values>);
  Values latest_{};
  bool timed_ = true;
  std::size_t arrived_ = 0;
  std::size_t size_ = 0;
  std::size_t stride_ = 1;
};

}  // namespace penid::detail
