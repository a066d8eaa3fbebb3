#pragma once

#include <cstdint>
#include <optional>

#include "ditto/pace.hpp"
#include "ductus/ink.hpp"
#include "ductus/result.hpp"

namespace ditto {

using ductus::PointKind;

/// What you know about an ink besides its coordinates. The defaults suit any ink.
struct Options {
  /// Overrides the ink's own kind. If both are `automatic`, a rate means `sampled`, and otherwise
  /// the model tells `sampled` from `shape`.
  PointKind points = PointKind::automatic;
  std::optional<double> rate_hz{};  ///< Points a second while the pen is down, 1 to 100,000.
  Pace pace = Pace::unknown;
  std::optional<double> duration_ms{};  ///< The known total, up to 1e12; times are fitted to it.
  /// Asks for one human-like performance in place of the typical one. It depends on the seed and
  /// the ink alone.
  std::optional<std::uint64_t> seed{};
  bool smooth_speed = false;  ///< See `smooth` in velocity.hpp.
};

/// Checks the ranges above, and that the options do not contradict each other.
[[gnu::noinline]] inline ductus::Result<> validate(const Options& options) {
  const auto within = [](std::optional<double> value, double low, double high) {
    return !value || (ductus::is_finite(*value) && *value >= low && *value <= high);
  };
  if (!within(options.rate_hz, 1, 1e5)) {
    return ductus::detail::failure("the rate must be from 1 to 100000 Hz");
  }
  if (!within(options.duration_ms, 1e-3, 1e12)) {
    return ductus::detail::failure("the duration must be from 0.001 to 1e12 ms");
  }
  if (options.rate_hz && options.points == PointKind::shape) {
    return ductus::detail::failure(
        "a shape has no sampling rate; resample it to get points at a rate");
  }
  return {};
}

}  // namespace ditto
