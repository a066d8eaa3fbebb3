#pragma once

// Statistics of one channel along a stroke. A signal is never empty.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

namespace penid::detail {

using Signal = std::span<const double>;

inline double real(std::size_t count) { return static_cast<double>(count); }

/// a / b, or 0 where a stroke is too short or too still to have a positive `b`.
inline double ratio(double a, double b) { return b > 0 ? a / b : 0; }

// Roots tame long tails as a logarithm would, but are defined at zero, and a change of unit only
// scales them.
inline double signed_root(double value) { return std::copysign(std::sqrt(std::abs(value)), value); }
inline double fourth_root(double value) { return std::sqrt(std::sqrt(std::abs(value))); }

inline double mean_of(Signal signal) {
  double sum = 0;
  for (const double value : signal) sum += value - signal[0];
  return signal[0] + sum / real(signal.size());
}

struct Summary {
  Signal values;
  double mean;
  double deviation = 0;
  double low;
  double high;

  explicit Summary(Signal signal)
      : values(signal), mean(mean_of(signal)), low(signal[0]), high(signal[0]) {
    for (const double value : signal) {
      deviation += (value - mean) * (value - mean);
      low = std::min(low, value);
      high = std::max(high, value);
    }
    deviation = std::sqrt(deviation / real(signal.size()));
  }

  /// How far along the highest value lies, from 0 to 1.
  [[nodiscard]] double peak() const {
    const auto place = std::find(values.begin(), values.end(), high) - values.begin();
    return static_cast<double>(place) / real(values.size());
  }
};

/// Over the values that both have; 0 if either is constant.
inline double correlation(const Summary& a, const Summary& b) {
  const std::size_t count = std::min(a.values.size(), b.values.size());
  double sum = 0;
  for (std::size_t i = 0; i < count; ++i) sum += (a.values[i] - a.mean) * (b.values[i] - b.mean);
  return ratio(sum / real(count), a.deviation * b.deviation);
}

/// The value `steps` after the start, or the last one. The signal has two values or more.
inline double after_start(Signal signal, double steps) {
  steps = std::clamp(steps, 0.0, real(signal.size() - 1));
  const std::size_t i = std::min(static_cast<std::size_t>(steps), signal.size() - 2);
  return signal[i] + (steps - real(i)) * (signal[i + 1] - signal[i]);
}
inline double before_end(Signal signal, double steps) {
  return after_start(signal, real(signal.size() - 1) - steps);
}
inline double part_way(Signal signal, double fraction) {
  return after_start(signal, fraction * real(signal.size() - 1));
}

/// The signal without its first and last fifth, where the pen lands and lifts.
inline Signal middle_of(Signal signal) {
  return signal.subspan(signal.size() / 5, signal.size() - signal.size() / 5 * 2);
}

/// The mean size of a signal's first and second differences, and how often it changes direction.
struct Roughness {
  double slope = 0;
  double bend = 0;
  double reversals = 0;
};

/// `weigh` maps the size of each difference; a root makes the means ignore single spikes.
template <class Weigh>
Roughness roughness_of(Signal signal, Weigh weigh) {
  Roughness sum;
  for (std::size_t i = 1; i < signal.size(); ++i) {
    const double step = signal[i] - signal[i - 1];
    sum.slope += weigh(std::abs(step));
    if (i == 1) continue;
    const double before = signal[i - 1] - signal[i - 2];
    sum.bend += weigh(std::abs(step - before));
    sum.reversals += static_cast<double>(step * before < 0);
  }
  const double count = real(signal.size());
  return {ratio(sum.slope, count - 1), ratio(sum.bend, count - 2), sum.reversals / count};
}
inline Roughness roughness_of(Signal signal) {
  return roughness_of(signal, [](double size) { return size; });
}
inline Roughness tremor_of(Signal signal) {
  return roughness_of(signal, [](double size) { return std::sqrt(size); });
}

}  // namespace penid::detail
