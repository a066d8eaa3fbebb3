#pragma once

// Results, written onto an ink under the keys of ink JSON. Each call leaves the ink untouched if it
// fails, and is thread-safe for different inks.

#include <cmath>
#include <cstddef>
#include <string>

#include "penid/context.hpp"

namespace penid {

namespace detail {

/// Four decimals say all that these figures know.
inline double rounded(double value) { return std::round(value * 1e4) / 1e4; }

}  // namespace detail

/// Gives each stroke `predicted_writer` (null if unknown), `confidence` and `novelty`, and
/// `judged_on` if it lacks one of the profile's channels. Fails as `identify_page` does.
DUCTUS_PER_ISA inline Result<> annotate_writers(Ink& ink, const Profile& profile,
                                                const PageOptions& options = {}) {
  const auto identities = identify_page(profile, ink, options);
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

}  // namespace penid
