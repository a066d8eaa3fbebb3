#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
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

/// Whether the strokes start in order on one clock, and none runs backwards. If they overlap even
/// so, two fingers or two people really were drawing at once.
inline bool keeps_one_clock(ductus::InkView ink) {
  constexpr double fresh_clock_ms = 50;
  std::optional<double> last_start;
  for (std::size_t s = 0; s < ink.size(); ++s) {
    const auto t = ink[s].t;
    if (ink[s].size() == 0) continue;
    if (t.empty() || !std::ranges::all_of(t, [](double ms) { return ductus::is_finite(ms); }))
      return false;
    const bool looks_restarted =
        last_start && !ink[s].simultaneous && std::abs(t[0]) < fresh_clock_ms;
    if (!std::ranges::is_sorted(t) || t[0] < last_start.value_or(t[0]) || looks_restarted)
      return false;
    last_start = t[0];
  }
  return true;
}

/// Whether `stroke` lands well within `lead`, and not just before a stray last time of it.
inline bool lands_during(const ductus::StrokeView& stroke, const ductus::StrokeView& lead,
                         bool multitouch) {
  constexpr double least_overlap_ms = 40, longest_rest_ms = 5000;
  if (stroke.t[0] + least_overlap_ms > lead.t.back()) return false;
  const auto next = std::ranges::upper_bound(lead.t, stroke.t[0]);
  return *next - stroke.t[0] < longest_rest_ms && (multitouch || lead.t.end() - next > 2);
}

/// The strokes that follow one another, and then one chain for each further finger.
inline std::vector<Chain> chains_of(ductus::InkView ink) {
  std::vector<Chain> chains(1);
  chains[0].reserve(ink.point_count());
  const bool may_overlap = keeps_one_clock(ink);
  for (std::size_t s = 0; s < ink.size(); ++s) {
    const ductus::StrokeView stroke = ink[s];
    if (stroke.size() == 0) continue;
    const bool joins =
        !chains[0].empty() &&
        (stroke.simultaneous ||
         (may_overlap && lands_during(stroke, ink[chains[0].back().stroke], chains.size() > 1)));
    Chain& chain = joins ? chains.emplace_back() : chains[0];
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
