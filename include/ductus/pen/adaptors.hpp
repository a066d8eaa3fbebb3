#pragma once

#include <algorithm>

#include "ductus/number.hpp"
#include "ductus/pen/sample.hpp"
#include "ductus/pen/tilt.hpp"

// Each struct holds one platform's values in that platform's own units, and `to_sample` converts
// them. Leave out what the device does not report. Nothing here fails or allocates.

namespace ductus {

/// `maximumPossibleForce` of an Apple Pencil.
inline constexpr double apple_pencil_max_force = 25.0 / 6;

namespace detail {

inline double share_of(double reading, double full_scale) {
  if (!is_finite(reading) || !is_finite(full_scale) || full_scale <= 0) return unknown;
  return std::clamp(reading / full_scale, 0.0, 1.0);
}

}  // namespace detail

/// A W3C `PointerEvent`. Give either pair of angles; with both, the finer second pair is used.
struct W3cPointer {
  double x = 0;
  double y = 0;
  double time_stamp = unknown;  ///< Milliseconds.
  double pressure = unknown;
  double tilt_x = unknown;  ///< Degrees.
  double tilt_y = unknown;
  double azimuth_angle = unknown;  ///< Radians.
  double altitude_angle = unknown;
};

inline PenSample to_sample(const W3cPointer& event) {
  Tilt tilt = tilt_from_azimuth(event.azimuth_angle, event.altitude_angle);
  // An upright pen is also what a browser reports for the pair that it does not fill in.
  const bool says_nothing = !is_finite(tilt.x) || (tilt.x == 0 && tilt.y == 0);
  if (says_nothing && is_finite(event.tilt_x)) tilt = {event.tilt_x, event.tilt_y};
  return {event.x, event.y, event.time_stamp, detail::share_of(event.pressure, 1), tilt};
}

/// A `UITouch` from an Apple Pencil.
struct AppleTouch {
  double x = 0;
  double y = 0;
  double timestamp = unknown;  ///< Seconds.
  double force = unknown;
  double maximum_possible_force = apple_pencil_max_force;  ///< 0 if force is not measured.
  double azimuth_angle = unknown;                          ///< Radians.
  double altitude_angle = unknown;
};

inline PenSample to_sample(const AppleTouch& touch) {
  return {touch.x, touch.y, touch.timestamp * 1000,
          detail::share_of(touch.force, touch.maximum_possible_force),
          tilt_from_azimuth(touch.azimuth_angle, touch.altitude_angle)};
}

/// One pointer of an Android `MotionEvent`, or one of its historical samples.
struct AndroidMotion {
  double x = 0;
  double y = 0;
  double event_time = unknown;  ///< Milliseconds.
  double pressure = unknown;
  double max_pressure = 1;       ///< The top of the device's `MotionRange`, which may pass 1.
  double orientation = unknown;  ///< `AXIS_ORIENTATION`, in radians.
  double tilt = unknown;         ///< `AXIS_TILT`, in radians.
};

inline PenSample to_sample(const AndroidMotion& motion) {
  return {motion.x, motion.y, motion.event_time,
          detail::share_of(motion.pressure, motion.max_pressure),
          tilt_from_android(motion.orientation, motion.tilt)};
}

/// A Wintab `PACKET`.
struct WintabPacket {
  double x = 0;
  double y = 0;
  double time = unknown;  ///< Milliseconds.
  double normal_pressure = unknown;
  double max_pressure = 1023;  ///< `axMax` of `DVC_NPRESSURE`.
  double azimuth = unknown;    ///< Tenths of a degree.
  double altitude = unknown;
  bool y_grows_upward = true;  ///< False if the context has a negative `lcOutExtY`.
};

inline PenSample to_sample(const WintabPacket& packet) {
  return {packet.x, packet.y_grows_upward ? 0 - packet.y : packet.y, packet.time,
          detail::share_of(packet.normal_pressure, packet.max_pressure),
          tilt_from_wintab(packet.azimuth, packet.altitude)};
}

/// A `QTabletEvent`.
struct QtTabletEvent {
  double x = 0;
  double y = 0;
  double timestamp = unknown;  ///< Milliseconds.
  double pressure = unknown;
  double x_tilt = unknown;  ///< Degrees.
  double y_tilt = unknown;
};

inline PenSample to_sample(const QtTabletEvent& event) {
  return {event.x, event.y, event.timestamp, detail::share_of(event.pressure, 1),
          Tilt{event.x_tilt, event.y_tilt}};
}

}  // namespace ductus
