#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "ductus/ink.hpp"

namespace ditto {

/// What is wrong with a time.
enum class Fault : std::uint8_t {
  none,
  missing,
  repeated,     ///< A coarse clock gave it to an earlier point too.
  backwards,    ///< It is out of order with its neighbours.
  restarted,    ///< Its clock began again: the intervals hold, but the gap before them is unknown.
  implausible,  ///< In order, but not like a hand. Only reported, never changed.
};

namespace detail {

/// A point whose time is being examined.
struct Moment {
  std::size_t stroke = 0, point = 0;
  double t = ductus::unknown;
  bool estimated = false;
  Fault fault = Fault::none;
  bool restarts = false;  ///< It is the first good time on a new clock.
  double ms = 0;          ///< The time since the moment before, as best known.
  bool rigid = false;     ///< `ms` is settled, and no longer stretches to fit.

  [[nodiscard]] bool good() const { return fault == Fault::none; }
  [[nodiscard]] bool in_air() const { return point == 0; }

  /// Equal times are a fault of a clock, but an estimate may have had no room.
  [[nodiscard]] bool follows(const Moment& before) const {
    return t > before.t || (t == before.t && (estimated || before.estimated));
  }
};

/// Points that must follow one another in time.
using Chain = std::vector<Moment>;

/// The strokes that follow one another, and then one chain for each further finger.
inline std::vector<Chain> chains_of(ductus::InkView ink) {
  std::vector<Chain> chains(1);
  chains[0].reserve(ink.point_count());
  for (std::size_t s = 0; s < ink.size(); ++s) {
    const ductus::StrokeView stroke = ink[s];
    if (stroke.size() == 0) continue;
    Chain& chain = stroke.simultaneous && !chains[0].empty() ? chains.emplace_back() : chains[0];
    for (std::size_t i = 0; i < stroke.size(); ++i) {
      const bool known = !stroke.t.empty() && ductus::is_finite(stroke.t[i]);
      chain.push_back({.stroke = s,
                       .point = i,
                       .t = known ? stroke.t[i] : 0,
                       .estimated = known && !stroke.has_recorded_time(i),
                       .fault = known ? Fault::none : Fault::missing});
    }
  }
  return chains;
}

}  // namespace detail
}  // namespace ditto
