#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "ditto/annotate.hpp"
#include "ditto/predictor.hpp"
#include "ditto/repair/chain.hpp"
#include "ditto/repair/diagnose.hpp"
#include "ditto/repair/expect.hpp"
#include "ditto/repair/findings.hpp"
#include "ditto/repair/fingers.hpp"
#include "ditto/repair/mend.hpp"

namespace ditto {
namespace detail {

inline bool is_sound(std::span<const Chain> chains) {
  return std::ranges::all_of(chains, in_order) &&
         std::ranges::none_of(chains.subspan(1), [&](const Chain& finger) {
           return lifts_before_its_lead_lands(finger, chains[0]);
         });
}

/// Diagnoses and mends the chains of a valid ink, and says what it found.
inline ductus::Result<std::vector<Finding>> examine(Predictor& predictor, ductus::InkView ink,
                                                    std::span<Chain> chains, bool question) {
  // A stated clock is no help, since it is the clock that is in doubt.
  const bool clocked = ink.points() == PointKind::clocked;
  const auto timing =
      predictor.predict(ink, {.points = clocked ? PointKind::sampled : ink.points()});
  if (!timing) return timing.error();
  for (Chain& chain : chains) {
    if (!in_order(chain)) diagnose(chain);
    copy_intervals(*timing, chain);
  }
  const Habit habit(chains);
  for (Chain& chain : chains) habit.apply(chain);
  for (Chain& finger : chains.subspan(1)) {
    mend(finger);
    leave_room_for(finger, chains[0]);
  }
  mend(chains[0]);
  borrow_clock(chains[0], chains.subspan(1));
  for (Chain& finger : chains.subspan(1)) place(finger, chains[0], ink);

  std::vector<Finding> findings;
  if (question) question_tempo(habit.tempo, ink.point_count(), findings);
  for (const Chain& chain : chains) {
    list_faults(chain, findings);
    if (question) question_pauses(chain, habit.tempo, findings);
  }
  std::ranges::stable_sort(findings, {}, &Finding::stroke);
  return findings;
}

}  // namespace detail

/// Reports what `repair` would change, and also what is merely implausible, such as a wrong unit.
/// Fails if the ink is not valid.
inline ductus::Result<std::vector<Finding>> check_times(Predictor& predictor, ductus::InkView ink) {
  if (const auto valid = ductus::validate(ink); !valid) return valid.error();
  std::vector<detail::Chain> chains = detail::chains_of(ink);
  return detail::examine(predictor, ink, chains, true);
}

/// Estimates the times that are missing, repeated, backwards or restarted, between the good times
/// around them, and says which. Each is marked `estimated`, and what it replaces goes to
/// `recorded_t`. Good times keep their bits, and a second call changes nothing. Fails, leaving the
/// ink untouched, if it is not valid.
inline ductus::Result<std::vector<Finding>> repair(Predictor& predictor, ductus::Ink& ink) {
  if (const auto valid = ductus::validate(ink); !valid) return valid.error();
  std::vector<detail::Chain> chains = detail::chains_of(ink);
  if (detail::is_sound(chains)) return std::vector<Finding>{};
  auto findings = detail::examine(predictor, ink, chains, false);
  if (!findings) return findings;
  for (const detail::Chain& chain : chains) {
    for (const detail::Moment& moment : chain) {
      if (!moment.good()) detail::set_estimate(ink.strokes[moment.stroke], moment.point, moment.t);
    }
  }
  return findings;
}

}  // namespace ditto
