#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "ditto/detail/features.hpp"
#include "ditto/detail/path.hpp"
#include "ditto/model.hpp"
#include "ditto/options.hpp"
#include "ductus/ink.hpp"
#include "ductus/result.hpp"
#include "ductus/validate.hpp"

namespace ditto::detail {

/// Points a second over the strokes whose two ends have times, or 0 if those tell nothing.
inline double own_rate_hz(ductus::InkView ink) {
  double intervals = 0, ms = 0;
  for (std::size_t s = 0; s < ink.size(); ++s) {
    const auto t = ink[s].t;
    if (t.empty() || !ductus::is_finite(t.back() - t.front()) || t.back() < t.front()) continue;
    intervals += static_cast<double>(t.size() - 1);
    ms += t.back() - t.front();
  }
  return ms > 0 && validate(Options{.rate_hz = 1000 * intervals / ms}) ? 1000 * intervals / ms : 0;
}

/// One ink on its way through the network. Its buffers serve one ink after another.
struct Job {
  ductus::InkView ink;
  PointKind points = PointKind::automatic;  ///< Stays `automatic` until the network has told.
  Hints hints;
  bool is_paper = false;
  Path path;
  std::vector<float> inputs, outputs;

  /// Validates the ink, settles what is known of its points, and writes the network's inputs.
  ductus::Result<> start(ductus::InkView given, const Options& options,
                         const Architecture& network) {
    if (auto valid = validate(options); !valid) return valid;
    if (auto valid = ductus::validate(given); !valid) return valid;
    ink = given;
    is_paper = network.kind == Architecture::Kind::paper;
    if (network.inputs != (is_paper ? paper_inputs : aligned_inputs) ||
        network.outputs != network_outputs) {
      return ductus::detail::failure(
          "the model's inputs and outputs are not those of a timing model");
    }
    points = options.points == PointKind::automatic ? ink.points() : options.points;
    if (points == PointKind::automatic && (options.rate_hz || is_paper))
      points = PointKind::sampled;
    if (points == PointKind::shape && options.rate_hz) {
      return ductus::detail::failure(
          "this ink is a shape, which has no sampling rate; if a device made it, say that its "
          "points are sampled");
    }
    if (points == PointKind::automatic && is_all_lines()) points = PointKind::shape;
    hints = {.rate_hz = options.rate_hz.value_or(0), .pace = options.pace};
    if (points == PointKind::clocked && !options.rate_hz) hints.rate_hz = own_rate_hz(ink);
    if (points == PointKind::clocked && hints.rate_hz == 0) {
      return ductus::detail::failure(
          "clocked points need a rate (--rate), or times to read it from");
    }
    if (is_paper &&
        (options.pace != Pace::unknown || (options.rate_hz && points == PointKind::sampled))) {
      return ductus::detail::failure(
          "the paper's network takes no pace, and a rate only for clocked points");
    }
    encode();
    return {};
  }

  void encode() {
    hints.shape = points == PointKind::shape;
    path.trace(ink, hints.shape);
    inputs.resize(steps() * (is_paper ? paper_inputs : aligned_inputs));
    outputs.resize(steps() * network_outputs);
    (is_paper ? write_paper_features : write_aligned_features)(path, hints, inputs.data());
  }

  [[nodiscard]] std::size_t steps() const { return path.steps().size(); }

  template <class Test>
  [[nodiscard]] bool any_stroke(Test test) const {
    for (std::size_t s = 0; s < ink.size(); ++s) {
      if (test(ink[s])) return true;
    }
    return false;
  }

  [[nodiscard]] bool has_fingers() const {
    return any_stroke([](const ductus::StrokeView& stroke) { return stroke.simultaneous; });
  }

  /// No device draws whole inks with three events a stroke.
  [[nodiscard]] bool is_all_lines() const {
    return !any_stroke([](const ductus::StrokeView& stroke) { return stroke.size() > 3; });
  }

  /// One clocked stroke leaves nothing to predict.
  [[nodiscard]] bool needs_network() const {
    return points != PointKind::clocked || ink.size() > 1;
  }

  [[nodiscard]] Sequence sequence(std::size_t first, std::size_t count) {
    return {inputs.data() + first * (is_paper ? paper_inputs : aligned_inputs),
            outputs.data() + first * network_outputs, count};
  }

  /// Above 0 if the steps, which have been run as samples, look like geometry instead.
  [[nodiscard]] double shape_evidence(std::size_t first, std::size_t count) const {
    // A device's other channels mostly come with its own points.
    constexpr double logit_for_channels = 3;
    const bool from_device = any_stroke([](const ductus::StrokeView& stroke) {
      return !stroke.pressure.empty() || (stroke.size() > 0 && stroke.has_recorded_time(0));
    });
    double sum = from_device ? -logit_for_channels * static_cast<double>(count) : 0;
    for (std::size_t step = first; step < first + count; ++step) {
      sum += outputs[step * network_outputs + shape_logit];
    }
    return sum;
  }
};

}  // namespace ditto::detail
