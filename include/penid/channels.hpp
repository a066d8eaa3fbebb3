#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "ductus/ink.hpp"
#include "ductus/pen/sample.hpp"
#include "ductus/result.hpp"

namespace penid {

using ductus::Error;
using ductus::Ink;
using ductus::InkView;
using ductus::Result;
using ductus::Stroke;
using ductus::StrokeView;

/// A set of the readings that a pen may give besides its position.
enum class Channels : std::uint8_t { none = 0, time = 1, pressure = 2, tilt = 4, all = 7 };

constexpr Channels operator|(Channels a, Channels b) {
  return static_cast<Channels>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}
constexpr Channels operator&(Channels a, Channels b) {
  return static_cast<Channels>(static_cast<unsigned>(a) & static_cast<unsigned>(b));
}
constexpr bool includes(Channels set, Channels part) { return (set & part) == part; }

inline constexpr Channels each_channel[] = {Channels::time, Channels::pressure, Channels::tilt};

/// The set in words: "position, time, tilt". Position is always among them.
inline std::string describe(Channels channels) {
  std::string text = "position";
  if (includes(channels, Channels::time)) text += ", time";
  if (includes(channels, Channels::pressure)) text += ", pressure";
  if (includes(channels, Channels::tilt)) text += ", tilt";
  return text;
}

namespace detail {

using ductus::detail::is_all;

/// The stroke without a last sample of pressure 0, which is the pen lifting and not a reading.
inline StrokeView without_lift(StrokeView stroke) {
  if (stroke.pressure.size() < 2 || stroke.pressure.back() != 0) return stroke;
  if (is_all(stroke.pressure, 0)) return stroke;  // no sensor, so no lift to tell
  const auto shorten = [](auto& channel) {
    if (!channel.empty()) channel = channel.first(channel.size() - 1);
  };
  for (auto* channel :
       {&stroke.x, &stroke.y, &stroke.t, &stroke.pressure, &stroke.tilt_x, &stroke.tilt_y}) {
    shorten(*channel);
  }
  shorten(stroke.estimated);
  return stroke;
}

/// A hand cannot hold a pressure sensor still, nor a clock stand still, for this many samples.
inline bool is_stuck(std::span<const double> readings) {
  return readings.size() >= 8 && is_all(readings, readings[0]);
}

/// Whether every time was recorded, by a clock that neither stuck nor leapt.
inline bool has_sound_clock(const StrokeView& stroke) {
  constexpr double jitter_ms = 10;
  constexpr double longest_wait_ms = 60'000;
  for (std::size_t point = 0; point < stroke.size(); ++point) {
    if (!stroke.has_recorded_time(point)) return false;
    const double step = point > 0 ? stroke.t[point] - stroke.t[point - 1] : 0;
    if (step < -jitter_ms || step > longest_wait_ms) return false;
  }
  return stroke.size() > 0 && !is_stuck(stroke.t) && stroke.t.back() >= stroke.t.front();
}

/// The channels with real readings in a stroke whose lift is already removed.
inline Channels live_channels(const StrokeView& stroke) {
  // Platforms give a device with no sensor a pressure of 0, 0.5 or 1, and a tilt of 0.
  const auto down = ductus::detail::while_pressed(stroke.pressure);
  const bool pressed =
      !is_all(down, 0) && !is_all(down, 0.5) && !is_all(down, 1) && !is_stuck(down);
  const bool tilted = !stroke.tilt_x.empty() && !stroke.tilt_y.empty() &&
                      !(is_all(stroke.tilt_x, 0) && is_all(stroke.tilt_y, 0));
  return (has_sound_clock(stroke) ? Channels::time : Channels::none) |
         (pressed ? Channels::pressure : Channels::none) |
         (tilted ? Channels::tilt : Channels::none);
}

}  // namespace detail

/// The channels in which a valid stroke holds real readings. Time counts only if every point's was
/// recorded and the clock ran on; a mouse's constant pressure and its tilt of zero do not count.
/// Thread-safe.
inline Channels channels_of(const StrokeView& stroke) {
  return detail::live_channels(detail::without_lift(stroke));
}

}  // namespace penid
