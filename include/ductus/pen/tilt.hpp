#pragma once

#include <cmath>
#include <numbers>

#include "ductus/number.hpp"

namespace ductus {

/// A pen's lean in degrees, as in W3C Pointer Events: positive when its top end is to the right of
/// its tip (`x`), or nearer the bottom of the screen (`y`). Unlike an azimuth, it does not wrap.
struct Tilt {
  double x = unknown;
  double y = unknown;
};

inline constexpr double radians_per_degree = std::numbers::pi / 180;

/// From the W3C's and Apple's angles, in radians: `azimuth` is where the pen's top end points,
/// clockwise from the x axis, and `altitude` is its angle above the surface.
inline Tilt tilt_from_azimuth(double azimuth, double altitude) {
  if (!is_finite(azimuth) || !is_finite(altitude)) return {};
  const auto lean = [&](double share) {
    // Rounding leaves cos(pi / 2) above 0, which would tilt a flat pen by 90 degrees on both axes.
    const double reach = share * std::cos(altitude);
    if (std::abs(reach) < 1e-7) return 0.0;
    return std::atan2(reach, std::abs(std::sin(altitude))) / radians_per_degree;
  };
  return {lean(std::cos(azimuth)), lean(std::sin(azimuth))};
}

/// From Android's angles, in radians: `orientation` is where the pen's tip points, clockwise from
/// the top of the screen, and `tilt` is its angle from upright.
inline Tilt tilt_from_android(double orientation, double tilt) {
  return tilt_from_azimuth(orientation + std::numbers::pi / 2, std::numbers::pi / 2 - tilt);
}

/// From Wintab's angles, in tenths of a degree: `azimuth` is where the pen's top end points,
/// clockwise from the top of the tablet. An eraser's negative `altitude` counts as positive.
inline Tilt tilt_from_wintab(double azimuth, double altitude) {
  return tilt_from_azimuth((azimuth / 10 - 90) * radians_per_degree,
                           altitude / 10 * radians_per_degree);
}

}  // namespace ductus
