#pragma once

// Gives new times to a diagnosed chain whose every `ms` holds the expected interval.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

#include "ditto/repair/chain.hpp"
#include "ditto/timing.hpp"

namespace ditto::detail {

/// Stretches the intervals that are not yet rigid until all add up to `total_ms`.
inline void fit_intervals(std::span<Moment> moments, double total_ms) {
  double expected_ms = 0;
  for (const Moment& moment : moments) expected_ms += moment.ms;
  // A repeated time is at most a tick early, so a long wait after it is a pause.
  const bool pauses = moments.size() > 1 && moments[moments.size() - 2].fault == Fault::repeated &&
                      total_ms > 4 * expected_ms;
  const auto is_gap = [&](const Moment& m) {
    return m.in_air() || (pauses && &m == &moments.back());
  };
  double pen_down = 0, gaps = 0, room = total_ms;
  for (const Moment& moment : moments) {
    if (moment.rigid) {
      room -= moment.ms;
    } else {
      (is_gap(moment) ? gaps : pen_down) += moment.ms;
    }
  }
  // Gaps vary far more than strokes do, so they take up the slack, or most of the squeeze.
  const double for_gaps =
      gaps > 0 ? std::max(room - pen_down, room * gaps / (pen_down + gaps) / 2) : 0;
  for (Moment& moment : moments) {
    if (moment.rigid) continue;
    moment.ms *= is_gap(moment) ? for_gaps / gaps : (room - for_gaps) / pen_down;
    moment.rigid = true;
  }
}

/// Settles the intervals between good times. Those on a restarted clock become `Fault::restarted`,
/// until the first clock is seen again with room for them.
inline void settle_intervals(Chain& chain, std::size_t first_good) {
  const auto fit_between = [&](std::size_t from, std::size_t to) {
    fit_intervals(std::span(chain).subspan(from + 1, to - from), chain[to].t - chain[from].t);
  };
  std::size_t home = first_good, previous = first_good;
  double away_ms = 0;
  for (std::size_t i = first_good + 1; i < chain.size(); ++i) {
    Moment& moment = chain[i];
    if (!moment.good()) continue;
    const bool may_return = moment.restarts || moment.stroke != chain[previous].stroke;
    if (previous == home ? !moment.restarts : may_return && moment.t > chain[home].t + away_ms) {
      fit_between(home, i);
      home = i;
      away_ms = 0;
    } else {
      moment.fault = Fault::restarted;
      if (!moment.restarts) {
        fit_between(previous, i);
        away_ms += moment.t - chain[previous].t;
      }
    }
    previous = i;
  }
}

/// Rounds an estimate to the microsecond, unless the intervals are too fine for that.
inline double tidy(double t, double interval_ms) {
  return interval_ms > 0.05 ? to_microsecond(t) : t;
}

/// Replaces `t` wherever there is a fault. A chain without any good time starts at 0.
inline void mend(Chain& chain) {
  if (chain.empty()) return;
  const auto good_from = [&](std::size_t i) {
    while (i < chain.size() && !chain[i].good()) ++i;
    return i;
  };
  const std::size_t anchor = good_from(0) % chain.size();
  if (chain[anchor].good()) settle_intervals(chain, anchor);

  double now = chain[anchor].t;
  for (std::size_t i = anchor; i-- > 0;) {
    now -= chain[i + 1].ms;
    chain[i].t = std::min(tidy(now, chain[i + 1].ms), chain[i + 1].t);
  }
  now = chain[anchor].t;
  double shift = 0;
  for (std::size_t i = anchor + 1, next_good = 0; i < chain.size(); ++i) {
    Moment& moment = chain[i];
    if (next_good < i) next_good = good_from(i);
    now += moment.ms;
    if (moment.good()) {
      now = moment.t;
      continue;
    }
    // A shift by whole milliseconds keeps whole intervals exact.
    if (moment.restarts) shift = moment.ms > 4 ? std::floor(now - moment.t) : now - moment.t;
    if (moment.fault == Fault::restarted) now = moment.t + shift;
    moment.t =
        std::max(moment.fault == Fault::restarted ? now : tidy(now, moment.ms), chain[i - 1].t);
    if (next_good < chain.size()) moment.t = std::min(moment.t, chain[next_good].t);
  }
}

}  // namespace ditto::detail
