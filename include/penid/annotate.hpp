#pragma once

// Results, written onto an ink under the keys of ink JSON. Each call leaves the ink untouched if it
// fails, and is thread-safe for different inks.

#include <cmath>
#include <cstddef>
#include <optional>
#include <string>

#include "penid/cluster.hpp"
#include "penid/context.hpp"
#include "penid/outliers.hpp"

namespace penid {

namespace detail {

/// Four decimals say all that these figures know.
inline double rounded(double value) { return std::round(value * 1e4) / 1e4; }

/// Says what a page was judged on, and why any stroke was not.
inline void note_channels(Ink& ink, Channels used) {
  ink.fields.set_text("judged_on", describe(used));
  for (Stroke& stroke : ink.strokes) {
    stroke.fields.erase("left_out");
    if (stroke.size() == 0) {
      stroke.fields.set_text("left_out", "it has no points");
    } else if (const Channels own = channels_of(stroke); !includes(own, used)) {
      stroke.fields.set_text("left_out", "it has only " + describe(own));
    }
  }
}

}  // namespace detail

/// Gives each stroke `predicted_writer` (null if unknown), `confidence` and `novelty`, and
/// `judged_on` if it lacks one of the profile's channels. Fails as `identify_page` does.
DUCTUS_PER_ISA inline Result<> annotate_writers(Ink& ink, const Profile& profile,
                                                const PageOptions& options = {}) {
  std::optional<Ink> rescaled;
  if (ductus::assumed_pressure_max(ink) > 0) {
    ductus::assume_pressure_max(rescaled.emplace(ink), profile.pressure_max());
  }
  const auto identities = identify_page(profile, rescaled ? *rescaled : ink, options);
  if (!identities) return identities.error();
  for (std::size_t i = 0; i < ink.strokes.size(); ++i) {
    const Identity& identity = (*identities)[i];
    ductus::Fields& fields = ink.strokes[i].fields;
    if (identity.writer) {
      fields.set_text("predicted_writer", std::string(*identity.writer));
    } else {
      fields.set_json("predicted_writer", "null");
    }
    fields.set_number("confidence", detail::rounded(identity.confidence));
    fields.set_number("novelty", detail::rounded(identity.novelty));
    fields.erase("judged_on");
    if (identity.channels != profile.channels() && ink.strokes[i].size() > 0) {
      fields.set_text("judged_on", describe(identity.channels));
    }
  }
  return {};
}

/// Gives the ink `writer_count` and `judged_on`, and each stroke `cluster`. That is null, with the
/// reason in `left_out`, for a stroke that cannot be compared with the rest. Fails as `cluster`
/// does.
inline Result<> annotate_clusters(Ink& ink, const ClusterOptions& options = {}) {
  const auto found = cluster(ink, options);
  if (!found) return found.error();
  ink.fields.set_json("writer_count", std::to_string(found->writer_count));
  for (std::size_t i = 0; i < ink.strokes.size(); ++i) {
    const auto& number = found->clusters[i];
    ink.strokes[i].fields.set_json("cluster", number ? std::to_string(*number) : "null");
  }
  detail::note_channels(ink, found->channels);
  return {};
}

/// Gives the ink `unusual_count`, `false_alarm_rate` and `judged_on`, and each stroke `verdict`,
/// `outlier_rank` (from 1), `outlier_score`, `p_value` and `differs_in`. All but the verdict are
/// null for a stroke that is `left_out`. Fails as `find_outliers` does.
DUCTUS_PER_ISA inline Result<> annotate_outliers(Ink& ink, const OutlierOptions& options = {}) {
  const auto found = find_outliers(ink, options);
  if (!found) return found.error();
  for (Stroke& stroke : ink.strokes) {
    stroke.fields.set_text("verdict", "inconclusive");
    for (const char* key : {"outlier_rank", "outlier_score", "p_value", "differs_in"}) {
      stroke.fields.set_json(key, "null");
    }
  }
  std::size_t rank = 0;
  std::size_t unusual = 0;
  for (const Outlier& outlier : found->ranked) {
    ductus::Fields& fields = ink.strokes[outlier.stroke].fields;
    if (outlier.unusual) fields.set_text("verdict", "unusual");
    unusual += outlier.unusual ? 1 : 0;
    fields.set_json("outlier_rank", std::to_string(++rank));
    fields.set_number("outlier_score", detail::rounded(outlier.score));
    fields.set_number("p_value", std::ceil(outlier.p_value * 1e6) / 1e6);
    std::string differences;
    for (const auto& [feature, deviations] : outlier.differences) {
      differences += (differences.empty() ? "\"" : ",\"") + std::string(feature) + "\":";
      ductus::append_number(differences, std::round(deviations * 10) / 10);
    }
    fields.set_json("differs_in", "{" + differences + "}");
  }
  ink.fields.set_json("unusual_count", std::to_string(unusual));
  ink.fields.set_number("false_alarm_rate", options.false_alarm_rate);
  detail::note_channels(ink, found->channels);
  return {};
}

}  // namespace penid
