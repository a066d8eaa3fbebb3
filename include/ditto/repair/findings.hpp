#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "ditto/repair/chain.hpp"
#include "ductus/number.hpp"

namespace ditto {

/// One kind of fault in one stroke. Strokes and points count from 0.
struct Finding {
  Fault fault = Fault::none;
  std::size_t stroke = 0;
  std::size_t point = 0;  ///< The first that has it.
  std::size_t count = 0;  ///< How many have it.
  std::string message{};  ///< For people; it names the place.
};

namespace detail {

inline std::string place_of(std::size_t stroke, std::size_t point) {
  return "stroke " + std::to_string(stroke) + ", point " + std::to_string(point) + ": ";
}

inline void list_faults(const Chain& chain, std::vector<Finding>& findings) {
  const std::size_t first = findings.size();
  for (const Moment& moment : chain) {
    if (moment.good()) continue;
    auto same = findings.rbegin();
    while (same != findings.rend() && same->stroke == moment.stroke &&
           same->fault != moment.fault) {
      ++same;
    }
    if (same != findings.rend() && same->stroke == moment.stroke) {
      ++same->count;
    } else {
      findings.push_back({moment.fault, moment.stroke, moment.point, 1});
    }
  }
  constexpr const char* causes[] = {"", "missing", "repeated by a coarse clock",
                                    "running backwards", "on a clock that restarted"};
  for (Finding& finding : std::span(findings).subspan(first)) {
    finding.message = place_of(finding.stroke, finding.point) + std::to_string(finding.count) +
                      (finding.count == 1 ? " time is " : " times are ") +
                      causes[static_cast<std::size_t>(finding.fault)];
  }
}

/// `tempo` is recorded over predicted pen-down time. Unusual hands stay within a factor of ten.
inline void question_tempo(double tempo, std::size_t points, std::vector<Finding>& findings) {
  if (tempo > 0.1 && tempo < 10) return;
  const double factor = tempo < 1 ? 1 / tempo : tempo;
  std::string message = "implausible: the ink is about " + ductus::to_text(std::round(factor)) +
                        (tempo < 1 ? " times faster" : " times slower") + " than a hand";
  const char* unit = tempo < 0.01 ? "seconds" : tempo > 1e5 ? "nanoseconds" : "microseconds";
  if (factor > 100) message += std::string("; the unit may be ") + unit + ", not milliseconds";
  findings.push_back({Fault::implausible, 0, 0, points, message});
}

inline void question_pauses(const Chain& chain, double tempo, std::vector<Finding>& findings) {
  constexpr double pen_down_ms = 10'000, in_air_ms = 60'000;
  const double unit = tempo >= 10 ? tempo : 1;  // A wrong unit has been reported already.
  for (std::size_t i = 1; i < chain.size(); ++i) {
    const Moment& moment = chain[i];
    const double ms = moment.t - chain[i - 1].t;
    if (ms <= unit * (moment.in_air() ? in_air_ms : pen_down_ms)) continue;
    findings.push_back({Fault::implausible, moment.stroke, moment.point, 1,
                        place_of(moment.stroke, moment.point) + "implausible: a pause of " +
                            ductus::to_text(std::round(ms / 1000)) + " s"});
  }
}

}  // namespace detail
}  // namespace ditto
