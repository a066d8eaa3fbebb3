#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numbers>
#include <span>
#include <utility>

namespace ductus::detail {

/// SplitMix64. The standard distributions differ between libraries; these draws do not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31U);
  }

  std::size_t below(std::size_t count) { return static_cast<std::size_t>(bits() % count); }

  /// Strictly between 0 and 1. `Real` is float or double.
  template <class Real = float>
  Real uniform() {
    constexpr unsigned fraction_bits = std::numeric_limits<Real>::digits - 1;
    return (static_cast<Real>(bits() >> (64 - fraction_bits)) + Real{0.5}) *
           std::numeric_limits<Real>::epsilon();
  }

  bool chance(float probability) { return uniform() < probability; }

  template <class Real = float>
  Real normal() {
    const Real radius = std::sqrt(-2 * std::log(uniform<Real>()));
    return radius * std::cos(2 * std::numbers::pi_v<Real> * uniform<Real>());
  }

  template <class T>
  void shuffle(std::span<T> items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace ductus::detail
