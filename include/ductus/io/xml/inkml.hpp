#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "ductus/io/parsed.hpp"
#include "ductus/io/units/convert.hpp"
#include "ductus/io/xml/context.hpp"
#include "ductus/io/xml/trace.hpp"
#include "ductus/io/xml/trace_format.hpp"
#include "ductus/io/xml/tree.hpp"

namespace ductus::detail {

/// Reads a W3C InkML document as one ink, with lengths in the unit of its first trace's x.
class InkmlReader {
 public:
  InkmlReader(XmlTree& tree, XmlNode root, Collector& collector, const ReadOptions& options)
      : tree_(tree),
        root_(root),
        collector_(collector),
        options_(options),
        ink_(collector.add({})) {}

  Result<> read() {
    if (auto read = read_children(root_, contexts_.initial()); !read) return read;
    const Units units{.ms_per_tick = has_time_unit_ ? 1.0 : 0,
                      .full_pressure = has_force_range_ ? 1.0 : 0};
    if (auto done = convert_units({&ink_, 1}, units, options_); !done) return done;
    apply_rate(ink_, rate_hz_);
    return {};
  }

 private:
  using Use = TraceFormat::Use;

  Result<> read_children(XmlNode parent, InkmlContext context) {
    for (const XmlNode node : parent) {
      const std::string_view tag = tag_of(node);
      Result<> read;
      if (tag == "annotation" && parent == root_) {
        annotate(node);
      } else if (tag == "traceFormat") {
        context.format = node;
      } else if (tag == "context") {
        const bool resets = attribute_of(node, "contextRef").ends_with("#DefaultContext");
        context = contexts_.apply(node, resets ? InkmlContext{} : context);
      } else if (tag == "trace" || tag == "traceGroup" || tag == "traceView") {
        read = read_ink(node, context);
      }
      if (!read) return read;
    }
    return {};
  }

  Result<> read_ink(XmlNode node, InkmlContext context) {
    if (++depth_ > max_nesting) return over_limit(max_nesting, "levels of nesting");
    if (const std::string_view name = attribute_of(node, "contextRef"); !name.empty()) {
      const XmlNode named = tree_.find(name);
      if (!named && !name.ends_with("DefaultContext")) {
        return tree_.at(node, {"the context " + excerpt(name) + " is not in this file"});
      }
      context = named ? contexts_.apply(named, contexts_.initial()) : InkmlContext{};
    }
    Result<> read;
    if (tag_of(node) == "trace") {
      if (auto added = add_trace(node, context); !added) read = tree_.at(node, added.error());
    } else if (const XmlNode viewed = first_view_of(node)) {
      read = read_ink(viewed, context);
    } else {
      read = read_children(node, context);
    }
    --depth_;
    return read;
  }

  /// Ink under `definitions` counts where it is first shown. Other views only label ink.
  XmlNode first_view_of(XmlNode view) {
    if (tag_of(view) != "traceView") return {};
    const XmlNode viewed = tree_.find(attribute_of(view, "traceDataRef"));
    XmlNode holder = viewed;
    while (holder && tag_of(holder) != "definitions") holder = holder.parent();
    return holder && shown_.insert(viewed).second ? viewed : XmlNode();
  }

  Result<> add_trace(XmlNode node, const InkmlContext& context) {
    if (attribute_of(node, "type") == "penUp") return {};
    const auto [known, is_new] = formats_.try_emplace({context.format, context.source}, context);
    const TraceFormat& format = known->second;
    const auto& channels = format.channels;
    if (!channels[Use::x].is_present || !channels[Use::y].is_present) {
      return Error{"the trace's format has no X and Y"};
    }
    if (format.width > max_trace_channels) return over_limit(max_trace_channels, "channels");
    if (is_new && (format_nodes_ += format.nodes_read) > max_xml_nodes)
      return over_limit(max_xml_nodes, "tags and attributes");
    if (x_unit_ == 0) x_unit_ = std::abs(channels[Use::x].scale);
    has_force_range_ = has_force_range_ || channels[Use::force].has_unit;
    rate_hz_ = format.rate_hz;

    auto placed = transforms_.find(context.transform);
    if (placed == transforms_.end()) {
      const Result<Affine> transform = canvas_transform(context.transform);
      if (!transform) return transform.error();
      placed = transforms_.emplace(context.transform, *transform).first;
    }

    const std::string_view continuation = attribute_of(node, "continuation");
    is_down_ = is_down_ && (continuation == "middle" || continuation == "end");
    if (!is_down_ || decoder_.channels() != format.width) decoder_.reset(format.width);
    TraceClock clock = clock_of(node, format, context);
    bool touches = true;
    const std::string text = text_of(node);
    points_ += static_cast<std::size_t>(std::ranges::count(text, ',')) + 1;
    if (points_ > max_points) return over_limit(max_points, "points");
    return decoder_.decode(text, [&](std::span<const double> values) {
      PenSample sample = sample_of(format, values);
      const Point place = placed->second({sample.x, sample.y});
      sample.x = place.x;
      sample.y = place.y;
      sample.t = clock.time_at_next(sample.t);
      // A tip switch that a point leaves out stays as it was.
      const auto& tip = channels[Use::tip];
      if (tip.is_present && is_finite(values[tip.place])) touches = values[tip.place] != 0;
      return add_sample(sample, touches);
    });
  }

  TraceClock clock_of(XmlNode trace, const TraceFormat& format, const InkmlContext& context) {
    const TraceFormat::Channel& time = format.channels[Use::t];
    const std::optional<double> offset = number_of(trace, "timeOffset");
    const XmlNode own = tree_.find(attribute_of(time.node, "respectTo"));
    // Offsets and timestamps are in milliseconds, and so is a time that counts from one.
    const bool is_in_ms =
        time.is_present ? time.has_unit || offset || own : offset && format.rate_hz >= 1;
    if (!is_in_ms) return {};
    has_time_unit_ = true;
    return {.origin = contexts_.time_of(own ? own : context.timestamp),
            .offset = own ? 0 : offset.value_or(0),
            .step = time.is_present ? 0 : 1000 / format.rate_hz};
  }

  [[nodiscard]] PenSample sample_of(const TraceFormat& format,
                                    std::span<const double> values) const {
    const auto read = [&](Use use, double unit = 1) {
      const TraceFormat::Channel& channel = format.channels[use];
      if (!channel.is_present) return unknown;
      const double value = values[channel.place] - channel.zero;
      return channel.scale == unit ? value : rounded(value * channel.scale / unit, 6);
    };
    PenSample sample{read(Use::x, x_unit_), read(Use::y, x_unit_), read(Use::t), read(Use::force),
                     Tilt{read(Use::tilt_x), read(Use::tilt_y)}};
    const double azimuth = read(Use::azimuth);
    const double elevation = read(Use::elevation);
    if (!is_finite(sample.tilt.x) && is_finite(azimuth) && (azimuth != 0 || elevation != 0)) {
      const Tilt tilt = tilt_from_wintab(10 * azimuth, 10 * elevation);
      sample.tilt = {rounded(tilt.x, 3), rounded(tilt.y, 3)};
    }
    return sample;
  }

  Result<> add_sample(const PenSample& sample, bool touches) {
    if (!std::exchange(is_down_, touches) && touches) {
      if (auto room = collector_.make_room(); !room) return room;
      ink_.strokes.emplace_back();
    }
    if (touches) append_sample(ink_.strokes.back(), sample);
    return {};
  }

  void annotate(XmlNode node) {
    const std::string_view type = attribute_of(node, "type");
    std::string text(trimmed(text_of(node)));
    if (text.empty() || type.empty() || type == "strokes" || type == "points") return;
    if (type == "writer") {
      ink_.writer = std::move(text);
    } else if (ink_.fields.entries.size() < max_columns) {
      const bool is_id = type == "UI" || type == "sampleId";
      ink_.fields.set_text(type == "truth" ? "label" : is_id ? "id" : type, std::move(text));
    }
  }

  XmlTree& tree_;
  XmlNode root_;
  Collector& collector_;
  const ReadOptions& options_;
  Ink& ink_;
  TraceDecoder decoder_;
  InkmlContexts contexts_{tree_};
  std::map<std::pair<XmlNode, XmlNode>, TraceFormat> formats_;
  std::map<XmlNode, Affine> transforms_;
  std::set<XmlNode> shown_;
  std::size_t depth_ = 0;
  std::size_t points_ = 0;
  std::size_t format_nodes_ = 0;
  double x_unit_ = 0;
  double rate_hz_ = 0;
  bool is_down_ = false;
  bool has_time_unit_ = false;
  bool has_force_range_ = false;
};

}  // namespace ductus::detail
