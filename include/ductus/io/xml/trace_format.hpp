#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <string_view>

#include "ductus/io/lengths.hpp"
#include "ductus/io/table/roles.hpp"
#include "ductus/io/xml/context.hpp"
#include "ductus/pen/tilt.hpp"

namespace ductus::detail {

/// Where each channel that Ductus uses is among a point's values, and how to scale it.
struct TraceFormat {
  enum Use : std::size_t { x, y, t, force, tilt_x, tilt_y, azimuth, elevation, tip, use_count };

  struct Channel {
    bool is_present = false;
    std::size_t place = 0;
    double zero = 0;
    double scale = 1;  ///< To pixels, milliseconds, 0 to 1 or degrees, if `has_unit`.
    bool has_unit = false;
    XmlNode node{};
  };

  std::array<Channel, use_count> channels{};
  std::size_t width = 0;
  double rate_hz = 0;
  std::size_t nodes_read = 0;

  explicit TraceFormat(const InkmlContext& context) {
    for (const XmlNode parent : {context.format, context.source}) {
      for (const XmlNode child : parent)
        nodes_read += 1 + static_cast<std::size_t>(std::distance(child.begin(), child.end()));
    }
    add_channels(context.format);
    add_channels(child_of(context.format, "intermittentChannels"));
    if (width == 0) {
      channels[x] = {true, width++};
      channels[y] = {true, width++};
    }
    for (std::size_t use = 0; use < use_count; ++use) set_scale(use, context.source);
    // A unit on one axis alone is meant for both.
    if (channels[x].has_unit != channels[y].has_unit) {
      const double size = std::abs(channels[channels[x].has_unit ? x : y].scale);
      double& scale = channels[channels[x].has_unit ? y : x].scale;
      if (std::abs(scale) == 1) scale *= size;
    }
    const XmlNode rate = child_of(context.source, "sampleRate");
    if (attribute_of(rate, "uniform") != "false") rate_hz = number_of(rate, "value").value_or(0);
  }

 private:
  static constexpr std::array<std::string_view, use_count> names{"x",   "y",  "t",  "f", "otx",
                                                                 "oty", "oa", "oe", "s"};

  void add_channels(XmlNode parent) {
    for (const XmlNode node : parent) {
      if (tag_of(node) != "channel") continue;
      const auto name = std::ranges::find(names, lowered(attribute_of(node, "name")));
      if (name != names.end()) {
        channels[static_cast<std::size_t>(name - names.begin())] = {true, width, 0, 1, false, node};
      }
      ++width;
    }
  }

  void set_scale(std::size_t use, XmlNode source) {
    Channel& channel = channels[use];
    std::string_view unit = attribute_of(channel.node, "units");
    double resolution = 1;
    for (const XmlNode property : child_of(source, "channelProperties")) {
      const double value = number_of(property, "value").value_or(0);
      if (attribute_of(property, "name") != "resolution" || value <= 0) continue;
      if (lowered(attribute_of(property, "channel")) != names[use]) continue;
      // Office counts in steps of the resolution, whatever unit the channel itself names.
      resolution = value;
      const std::string_view per = attribute_of(property, "units");
      if (per.starts_with("1/") && per != "1/dev") unit = per.substr(2);
    }
    double size = unit == "rad" ? 1 / radians_per_degree : 1;
    // An angle without a resolution may still show by its range that it counts parts of a degree.
    const double full_turn = use == azimuth ? 360 : 90;
    const double most = number_of(channel.node, "max").value_or(0);
    const bool is_angle = use >= tilt_x && use <= elevation;
    if (is_angle && resolution == 1 && most > 2 * full_turn)
      resolution = std::round(most / full_turn);
    if (use == x || use == y) size = pixels_in(unit);
    if (use == t) size = milliseconds_in(unit);
    channel.has_unit = size != 0;
    channel.scale = (size != 0 ? size : 1) / (size != 0 || use != t ? resolution : 1);
    if (use == force) {
      channel.zero = number_of(channel.node, "min").value_or(0);
      const double range = most - channel.zero;
      channel.has_unit = range > 0;
      channel.scale = range > 0 ? 1 / range : 1;
    }
    if (use != force && attribute_of(channel.node, "orientation") == "-ve") channel.scale *= -1;
  }
};

}  // namespace ductus::detail
