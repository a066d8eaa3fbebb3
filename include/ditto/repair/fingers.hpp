#pragma once

// Further fingers are mended alone, then placed beside the stroke that they joined.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

#include "ditto/repair/chain.hpp"
#include "ductus/ink.hpp"

namespace ditto::detail {

/// The moments of the stroke that was drawn first among those that are down with `finger`.
template <class AnyChain>
auto lead_of(const Chain& finger, AnyChain& main) {
  const auto end = std::ranges::lower_bound(main, finger[0].stroke, {}, &Moment::stroke);
  return std::span(end - 1 - static_cast<std::ptrdiff_t>((end - 1)->point), end);
}

inline bool lifts_before_its_lead_lands(const Chain& finger, const Chain& main) {
  return finger.back().t < lead_of(finger, main).front().t;
}

/// Makes the expected gap after the lead stroke outlast a mended finger.
inline void leave_room_for(const Chain& finger, Chain& main) {
  const auto lead = lead_of(finger, main);
  Moment* next = lead.data() + lead.size();
  if (next == main.data() + main.size() || !lead.front().good() || !lead.back().good()) return;
  const double delay = finger[0].t > lead.back().t ? 0 : std::max(finger[0].t - lead[0].t, 0.0);
  const double overhang = delay + (finger.back().t - finger[0].t) - (lead.back().t - lead[0].t);
  if (overhang > next->ms / 2) next->ms += overhang;
}

/// Moves mended strokes that had no time at all onto the clock of the first finger that has one.
inline void borrow_clock(Chain& main, std::span<const Chain> fingers) {
  const auto is_timed = [](const Chain& chain) {
    return std::ranges::any_of(chain, &Moment::good);
  };
  const auto timed = std::ranges::find_if(fingers, is_timed);
  if (is_timed(main) || timed == fingers.end()) return;
  const double shift = timed->front().t - lead_of(*timed, main)[0].t;
  for (Moment& moment : main) moment.t += shift;
}

/// Moves a finger that has no clock, or the wrong one, to its mended lead stroke.
inline void place(Chain& finger, const Chain& main, ductus::InkView recorded) {
  const auto lead = lead_of(finger, main);
  const double early = lead[0].t - finger[0].t;
  double shift = 0;
  if (const auto moved = std::ranges::find(lead, Fault::restarted, &Moment::fault);
      moved != lead.end()) {
    const double lead_shift = moved->t - recorded[moved->stroke].t[moved->point];
    if (std::abs(early - lead_shift) < std::abs(early)) shift = lead_shift;
  }
  if (std::ranges::none_of(finger, &Moment::good) || finger.back().t + shift < lead[0].t)
    shift = early;
  if (shift == 0) return;
  const double landing = shift == early ? lead[0].t : finger[0].t + shift;
  for (Moment& moment : finger) {
    moment.t = std::max(moment.t + shift, landing);
    if (moment.good()) moment.fault = Fault::restarted;
  }
}

}  // namespace ditto::detail
