#pragma once

#include <doctest/doctest.h>

#include <span>
#include <string>

#include "penid/penid.hpp"
#include "support/hands.hpp"
#include "support/scratch.hpp"

namespace ductus::testing {

inline penid::Profile enrolled(const Ink& page, const penid::EnrollOptions& options = {}) {
  auto profile = penid::enroll(std::span(&page, 1), options);
  REQUIRE_MESSAGE(profile, profile.error().message);
  return *profile;
}

inline const Ink& team_page() {
  static const Ink page = scribbled_page({ann, bob, cy}, 180, 1);
  return page;
}

/// Ann, Bob and Cy, enrolled once for all tests.
inline const penid::Profile& team() {
  static const penid::Profile profile = enrolled(team_page());
  return profile;
}

/// Two people whom single strokes often confuse.
inline const std::vector<Hand> twins{ann, {"nan", 35, -6, 0.41, 0.18}};

inline const penid::Profile& twins_profile() {
  static const penid::Profile profile = enrolled(scribbled_page(twins, 200, 40));
  return profile;
}

/// The share of the page's strokes that get their own writer, or none if they have none.
inline double share_right(const penid::Profile& profile, const Ink& page,
                          const penid::PageOptions& options = {.closed_set = true}) {
  const auto identities = penid::identify_page(profile, page, options);
  REQUIRE_MESSAGE(identities, identities.error().message);
  double right = 0;
  for (std::size_t i = 0; i < page.strokes.size(); ++i) {
    right += (*identities)[i].writer.value_or("") == page.strokes[i].writer ? 1 : 0;
  }
  return right / static_cast<double>(page.strokes.size());
}

template <class T>
bool fails_with(const Result<T>& result, std::string_view cause) {
  return !result && contains(result.error().message, cause);
}

}  // namespace ductus::testing
