#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "ductus/ink.hpp"

namespace ductus::detail {

/// One of a stroke's arrays of numbers, and its name in ink JSON and in CSV.
struct Channel {
  std::string_view name;
  std::vector<double> Stroke::*values;
};

inline constexpr std::array<Channel, 7> stroke_channels{{{"x", &Stroke::x},
                                                         {"y", &Stroke::y},
                                                         {"t", &Stroke::t},
                                                         {"pressure", &Stroke::pressure},
                                                         {"tilt_x", &Stroke::tilt_x},
                                                         {"tilt_y", &Stroke::tilt_y},
                                                         {"recorded_t", &Stroke::recorded_t}}};

/// Whether ink JSON gives `key` a meaning on a stroke, so that no other value may pass under it.
constexpr bool is_stroke_key(std::string_view key) {
  for (const Channel& channel : stroke_channels) {
    if (key == channel.name) return true;
  }
  return key == "estimated" || key == "simultaneous";
}

}  // namespace ductus::detail
