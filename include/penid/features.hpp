#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "ductus/validate.hpp"
#include "penid/channels.hpp"
#include "penid/detail/paper_features.hpp"
#include "penid/detail/style_features.hpp"

namespace penid {

enum class Method : std::uint8_t {
  learned,  ///< 127 features, under a metric learned from the enrolled strokes.
  paper,    ///< The paper's 24 features, standardised.
};

constexpr std::string_view name_of(Method method) {
  return method == Method::paper ? "paper" : "learned";
}

inline constexpr std::size_t paper_feature_count = 24;
using PaperFeatures = std::array<float, paper_feature_count>;

namespace detail {

/// Room for either method's features. The paper's fill the start.
using Features = std::array<float, style_feature_count>;

/// A valid stroke that has points, without its lift.
struct Reading {
  StrokeView stroke;
  Channels channels;
};

inline Result<Reading> read_stroke(const StrokeView& stroke) {
  if (auto valid = ductus::validate(stroke); !valid) return valid.error();
  if (stroke.size() == 0) return Error{"the stroke has no points"};
  const StrokeView drawn = without_lift(stroke);
  return Reading{drawn, live_channels(drawn)};
}

template <class Emit>
void emit_features(Method method, const StrokeView& stroke, Channels channels, Emit emit) {
  if (method == Method::paper) return emit_paper_features(stroke, channels, emit);
  StyleFeatures(Trace(stroke, channels), emit).emit_all();
}

/// `stroke` is from a `Reading` that has all of `channels`.
inline Features features_of(Method method, const StrokeView& stroke, Channels channels) {
  Features features{};
  float* next = features.data();
  emit_features(method, stroke, channels,
                [&next](const Feature&, double value) { *next++ = to_feature(value); });
  return features;
}

/// What each of the method's features is.
inline std::vector<Feature> list_features(Method method) {
  const double origin[] = {0};
  std::vector<Feature> list;
  emit_features(method, {origin, origin}, Channels::none,
                [&list](const Feature& feature, double) { list.push_back(feature); });
  return list;
}

}  // namespace detail

/// The paper's features, in the order of its figure 3; speeds are in units per millisecond. Those
/// of a channel outside `channels_of(stroke)` are 0 and mean nothing. Fails if the stroke is
/// invalid or has no points. Thread-safe; allocates nothing.
inline Result<PaperFeatures> paper_features(const StrokeView& stroke) {
  const auto reading = detail::read_stroke(stroke);
  if (!reading) return reading.error();
  const auto all = detail::features_of(Method::paper, reading->stroke, reading->channels);
  PaperFeatures features;
  std::copy_n(all.begin(), features.size(), features.begin());
  return features;
}

}  // namespace penid
