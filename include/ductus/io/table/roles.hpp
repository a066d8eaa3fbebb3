#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "ductus/detail/decimal.hpp"
#include "ductus/detail/strings.hpp"

namespace ductus::detail {

/// What a column of samples holds. Those before `event` hold numbers.
enum class Role : std::uint8_t {
  x,
  y,
  dx,  ///< From the row before.
  dy,
  t,
  dt,
  pressure,
  max_pressure,
  tilt_x,
  tilt_y,
  azimuth,
  altitude,
  orientation,
  tilt,
  buttons,     ///< A bit mask, whose lowest bit is the tip.
  pen_down,    ///< Not 0 in contact.
  pen_up,      ///< Not 0 in the air.
  stroke_end,  ///< Not 0 at a stroke's last point.
  padding,     ///< Not 0 after the last point.
  pointer,
  stroke,
  index,  ///< Numbers the rows or the strokes; only its values tell which.
  event,  ///< "pointerdown", "move" and the like.
  ink,
  label,
  writer,
  other,
  ignored,
};

inline constexpr std::size_t role_count = static_cast<std::size_t>(Role::other);

/// Each role's usual names, in lower case and without punctuation, the best first.
inline constexpr std::array<std::string_view, role_count> role_names{
    "x",
    "y",
    "dx deltax",
    "dy deltay",
    "t time timestamp ts eventtime elapsed elapsedtime times timestamps datetime epoch "
    "timeoffset timeelapsed timesincestart",
    "dt deltat deltatime",
    "pressure force normalpressure press p f pressures",
    "maxpressure maximumpossibleforce maxforce",
    "tiltx xtilt otx",
    "tilty ytilt oty",
    "azimuth azimuthangle az",
    "altitude altitudeangle elevation alt al",
    "orientation",
    "tilt",
    "buttons",
    "pendown down isdown contact incontact touching buttonstatus penstatus penstate pen onsurface "
    "status state ispendown istouching isdrawing pressed ispressed mousedown button",
    "penup up inair hover hovering",
    "strokeend endofstroke eos lift penlift p2",
    "padding p3",
    "pointer pointerid touchid finger fingerid identifier",
    "stroke strokeid strokeindex strokeidx strokenumber strokenum strokeno strokenr strokecount "
    "trace traceid pathid lineid segmentid",
    "index idx id segment",
    "event eventtype type action phase",
    "ink inkid gestureid drawingid sketchid keyid sampleid sample trial trialid",
    "label class gesture word category",
    "writer writerid subject subjectid participant participantid user userid author",
};

constexpr bool is_horizontal(Role role) { return role == Role::x || role == Role::dx; }
constexpr bool is_vertical(Role role) { return role == Role::y || role == Role::dy; }

/// What a column's name says.
struct Meaning {
  Role role = Role::other;
  std::size_t rank = 0;    ///< Of two columns with one role, the lower rank is used.
  double ms_per_tick = 0;  ///< For a time whose name gives its unit.
};

/// 0 if `unit` is not a unit of time.
constexpr double milliseconds_in(std::string_view unit) {
  if (is_among(unit, "s sec secs second seconds")) return 1000;
  if (is_among(unit, "ms msec millis millisecond milliseconds")) return 1;
  if (is_among(unit, "us usec micros microsecond microseconds")) return 1e-3;
  if (is_among(unit, "ns nsec nanos nanosecond nanoseconds")) return 1e-6;
  return 0;
}

/// "Time (µs)" is "timeus".
inline std::string plain_name(std::string_view name) {
  std::string plain;
  for (const char letter : name.substr(0, 64)) {
    if (is_letter(letter) || is_digit(letter)) plain += to_lower(letter);
    if (letter == '\xb5' || letter == '\xbc') plain += 'u';
  }
  return plain;
}

struct UsualName {
  std::string_view name;
  Meaning meaning;
};

/// Every name in `role_names`, in alphabetical order.
inline constexpr auto usual_names = [] {
  constexpr std::size_t count = [] {
    std::size_t words = 0;
    for (std::string_view names : role_names) {
      while (!take_word(names).empty()) ++words;
    }
    return words;
  }();
  std::array<UsualName, count> sorted{};
  std::size_t filled = 0;
  for (std::size_t role = 0; role < role_count; ++role) {
    std::string_view names = role_names[role];
    for (std::size_t rank = 0; !names.empty(); ++rank) {
      sorted[filled++] = {take_word(names), {static_cast<Role>(role), rank}};
    }
  }
  std::ranges::sort(sorted, {}, &UsualName::name);
  return sorted;
}();

inline Meaning exact_meaning(std::string_view plain) {
  const auto found = std::ranges::lower_bound(usual_names, plain, {}, &UsualName::name);
  return found != usual_names.end() && found->name == plain ? found->meaning : Meaning{};
}

/// As `exact_meaning`, but a measurement's name may end in a unit or in "position".
inline Meaning suffixed_meaning(std::string_view plain) {
  if (const Meaning exact = exact_meaning(plain); exact.role != Role::other) return exact;
  // The longest suffix is "in" and "milliseconds".
  for (std::size_t cut = plain.size() - std::min<std::size_t>(plain.size(), 14); cut < plain.size();
       ++cut) {
    Meaning meaning = cut == 0 ? Meaning{Role::t, 99} : exact_meaning(plain.substr(0, cut));
    if (meaning.role > Role::tilt) continue;
    const std::string_view suffix = plain.substr(cut);
    if (meaning.role == Role::t || meaning.role == Role::dt) {
      meaning.ms_per_tick =
          plain == "s" ? 0 : milliseconds_in(suffix.substr(suffix.starts_with("in") ? 2 : 0));
      if (meaning.ms_per_tick != 0) return meaning;
    } else if (is_among(suffix,
                        "pos position coord coords coordinate axis value raw norm px pixel pixels "
                        "pt mm cm in deg degrees rad radians percent pct")) {
      return meaning;
    }
  }
  return {};
}

/// Finds a role by its usual names: "X", "clientX", "SENSOR_PRESSURE", "x (mm)", "time_s".
inline Meaning role_named(std::string_view name) {
  const std::string plain = plain_name(name);
  if (const Meaning bare = suffixed_meaning(plain); bare.role != Role::other) return bare;
  std::string_view prefixes =
      "client offset canvas page pos position coord coordinate location point pen stylus touch "
      "mouse cursor pointer spline sensor axis raw screen pk abs absolute unix epoch rel relative "
      "system device current";
  for (std::size_t rank = 100; !prefixes.empty(); rank += 100) {
    const std::string_view prefix = take_word(prefixes);
    if (!plain.starts_with(prefix)) continue;
    Meaning meaning = suffixed_meaning(std::string_view(plain).substr(prefix.size()));
    meaning.rank += rank;
    if (meaning.role <= Role::tilt) return meaning;
  }
  return {};
}

}  // namespace ductus::detail
