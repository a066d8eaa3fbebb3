#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "penid/channels.hpp"

namespace penid {

struct IdentifyOptions {
  bool closed_set = false;  ///< Name the likeliest enrolled writer even for a stranger's stroke.
};

/// Who drew a stroke.
struct Identity {
  /// None for a stranger. It points into the profile, and lasts until that is edited or destroyed.
  std::optional<std::string_view> writer{};

  /// The likeliest enrolled writer, as an index into `Profile::writers`, even for a stranger.
  std::size_t likeliest = 0;

  /// The chance that `likeliest` is right, if the stroke is by somebody enrolled.
  double confidence = 0;

  /// How unlike the enrolled writers the stroke is. Above 1, it is taken for a stranger's.
  double novelty = 0;

  /// What the stroke was judged on, besides position.
  Channels channels = Channels::none;
};

}  // namespace penid
