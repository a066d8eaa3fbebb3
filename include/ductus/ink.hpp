#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ductus/fields.hpp"
#include "ductus/number.hpp"

namespace ductus {

/// What the spacing of an ink's points means.
enum class PointKind : std::uint8_t {
  automatic,  ///< Not known; tell from the points.
  sampled,    ///< A device's events, so wider spacing means a faster hand.
  clocked,    ///< Samples at a fixed, known rate.
  shape,      ///< Geometry alone: vector art, simplified or generated ink.
};

/// The kind as ink JSON and the command line spell it.
constexpr std::string_view name_of(PointKind kind) {
  constexpr std::string_view names[] = {"auto", "sampled", "clocked", "shape"};
  return names[static_cast<std::size_t>(kind)];
}

constexpr std::optional<PointKind> point_kind_named(std::string_view name) {
  for (const PointKind kind :
       {PointKind::automatic, PointKind::sampled, PointKind::clocked, PointKind::shape}) {
    if (name == name_of(kind)) return kind;
  }
  return std::nullopt;
}

/// One stroke in the caller's memory. Each optional channel is empty or has one value a point.
struct StrokeView {
  std::span<const double> x{};         ///< Any unit.
  std::span<const double> y{};         ///< The same unit, growing downward.
  std::span<const double> t{};         ///< Milliseconds from any origin, or `unknown`.
  std::span<const double> pressure{};  ///< 0 to 1.
  std::span<const double> tilt_x{};    ///< Degrees, -90 to 90, as in W3C Pointer Events.
  std::span<const double> tilt_y{};
  std::span<const std::uint8_t> estimated{};  ///< Non-zero where `t` was predicted, not recorded.
  bool simultaneous = false;  ///< Another finger: it starts while the stroke before is still down.

  [[nodiscard]] std::size_t size() const { return x.size(); }

  /// Whether the point's time is known and was recorded.
  [[nodiscard]] bool has_recorded_time(std::size_t point) const {
    return !t.empty() && is_finite(t[point]) && (estimated.empty() || estimated[point] == 0);
  }
};

/// One stroke, from pen-down to pen-up, that owns its channels. See `StrokeView` for the units.
struct Stroke {
  std::vector<double> x{};
  std::vector<double> y{};
  std::vector<double> t{};
  std::vector<double> pressure{};
  std::vector<double> tilt_x{};
  std::vector<double> tilt_y{};
  std::vector<std::uint8_t> estimated{};
  bool simultaneous = false;
  std::vector<double> recorded_t{};  ///< The times that estimates replaced.
  std::string writer{};              ///< If not empty, it overrides the ink's.
  Fields fields{};

  [[nodiscard]] std::size_t size() const { return x.size(); }
  operator StrokeView() const {
    return {x, y, t, pressure, tilt_x, tilt_y, estimated, simultaneous};
  }
};

/// A gesture, a sketch or a page: strokes in the order in which they start.
struct Ink {
  std::vector<Stroke> strokes{};
  PointKind points = PointKind::automatic;
  std::string writer{};
  Fields fields{};

  /// Who drew `stroke`; empty if the ink does not say.
  [[nodiscard]] const std::string& writer_of(const Stroke& stroke) const {
    return stroke.writer.empty() ? writer : stroke.writer;
  }
};

/// Read-only strokes, from an `Ink` or from views of the caller's memory, which must outlive it.
class InkView {
 public:
  InkView() = default;
  InkView(const Ink& ink) : owned_(ink.strokes), points_(ink.points) {}
  InkView(std::span<const StrokeView> strokes, PointKind points = PointKind::automatic)
      : borrowed_(strokes), points_(points) {}

  [[nodiscard]] std::size_t size() const { return owned_.size() + borrowed_.size(); }
  [[nodiscard]] PointKind points() const { return points_; }
  StrokeView operator[](std::size_t stroke) const {
    return owned_.empty() ? borrowed_[stroke] : StrokeView(owned_[stroke]);
  }

  [[nodiscard]] std::size_t point_count() const {
    std::size_t count = 0;
    for (std::size_t stroke = 0; stroke < size(); ++stroke) count += (*this)[stroke].size();
    return count;
  }

 private:
  std::span<const Stroke> owned_;
  std::span<const StrokeView> borrowed_;
  PointKind points_ = PointKind::automatic;
};

}  // namespace ductus
