#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "penid/detail/bytes.hpp"
#include "penid/features.hpp"

namespace penid::detail {

/// An enrolled stroke: its live channels, moved to the origin and to time 0.
struct Sample {
  std::uint32_t writer = 0;
  Channels channels = Channels::none;
  std::vector<float> values;  ///< x, y, then t, pressure, tilt_x and tilt_y as present, each whole.
  std::uint64_t hash = 0;     ///< Of `values`.

  static std::size_t column_count(Channels channels) {
    return 2U + includes(channels, Channels::time) + includes(channels, Channels::pressure) +
           2U * includes(channels, Channels::tilt);
  }
  [[nodiscard]] std::size_t points() const { return values.size() / column_count(channels); }
  void rehash() { hash = checksum(bytes_of<float>(values)); }

  /// An order that tells nothing of the order of drawing, and is as good as shuffled.
  bool operator<(const Sample& other) const {
    return std::tie(hash, writer) < std::tie(other.hash, other.writer);
  }
};

/// Calls `visit(column, has_origin)` for each of the stroke's columns that `channels` call for.
template <class AnyStroke, class Visit>
void for_each_column(AnyStroke& stroke, Channels channels, Visit visit) {
  visit(stroke.x, true);
  visit(stroke.y, true);
  if (includes(channels, Channels::time)) visit(stroke.t, true);
  if (includes(channels, Channels::pressure)) visit(stroke.pressure, false);
  if (includes(channels, Channels::tilt)) visit(stroke.tilt_x, false);
  if (includes(channels, Channels::tilt)) visit(stroke.tilt_y, false);
}

inline Sample make_sample(const Reading& reading, std::uint32_t writer) {
  Sample sample{writer, reading.channels, {}};
  sample.values.reserve(reading.stroke.size() * Sample::column_count(sample.channels));
  for_each_column(reading.stroke, sample.channels, [&](Signal column, bool has_origin) {
    for (const double value : column) {
      sample.values.push_back(to_feature(has_origin ? value - column[0] : value));
    }
  });
  sample.rehash();
  return sample;
}

/// Copies every `stride`th point, from `first` on, into `stroke`, whose memory is reused.
inline void unpack(const Sample& sample, Stroke& stroke, std::size_t first = 0,
                   std::size_t stride = 1) {
  const std::size_t points = sample.points();
  const float* from = sample.values.data();
  for_each_column(stroke, sample.channels, [&](std::vector<double>& column, bool) {
    column.clear();
    for (std::size_t i = std::min(first, points - 1); i < points; i += stride) {
      column.push_back(from[i]);
    }
    from += points;
  });
}

/// Whether any reading of `channel` differs from any other, over all the samples.
inline bool varies(std::span<const Sample> samples, Channels channel) {
  Stroke stroke;
  std::vector<double> seen;
  for (const Sample& sample : samples) {
    if (!includes(sample.channels, channel)) continue;
    unpack(sample, stroke);
    std::size_t column_number = 0;
    bool differs = false;
    for_each_column(stroke, channel, [&](const std::vector<double>& column, bool) {
      if (seen.size() == column_number) seen.push_back(column[0]);
      const bool is_position = column_number < 2;
      differs |= !is_position && !is_all(column, seen[column_number]);
      ++column_number;
    });
    if (differs) return true;
  }
  return false;
}

/// The channels that vary, and that at least half of every writer's strokes have together.
inline Channels usable_channels(std::span<const Sample> samples, std::size_t writer_count) {
  Channels usable = Channels::none;
  for (const Channels channel : {Channels::tilt, Channels::pressure, Channels::time}) {
    std::vector<std::ptrdiff_t> surplus(writer_count);
    for (const Sample& sample : samples) {
      surplus[sample.writer] += includes(sample.channels, usable | channel) ? 1 : -1;
    }
    const bool common = std::all_of(surplus.begin(), surplus.end(), [](auto n) { return n >= 0; });
    if (common && varies(samples, channel)) usable = usable | channel;
  }
  return usable;
}

/// How badly a writer of `strokes` is outnumbered by the busiest, from 0 to nearly 1. It is 0 from
/// a third as many, and fades as they have enough in their own right.
inline float handicap(float strokes, float busiest) {
  constexpr float enough = 60;
  return std::max(1 - 3 * strokes / busiest, 0.0F) * enough / (enough + strokes);
}

/// One stroke's features, and whose it is.
struct Example {
  Features features;
  std::uint32_t writer;
};

/// The features of each sorted sample that has all of `channels`, from every `stride`th point.
/// Copies count once, or a held-out stroke would meet itself and make all others look strange.
inline std::vector<Example> examples_of(std::span<const Sample> samples, Method method,
                                        Channels channels, std::size_t stride = 1) {
  std::vector<Example> examples;
  examples.reserve(samples.size());
  Stroke stroke;
  const Sample* before = nullptr;
  for (const Sample& sample : samples) {
    if (!includes(sample.channels, channels)) continue;
    if (before != nullptr && !(*before < sample)) continue;
    before = &sample;
    unpack(sample, stroke, examples.size() % stride, stride);
    examples.push_back({features_of(method, stroke, channels), sample.writer});
  }
  return examples;
}

}  // namespace penid::detail
