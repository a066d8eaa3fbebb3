#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ductus/io/parsed.hpp"
#include "ductus/io/svg/shapes.hpp"
#include "ductus/io/svg/style.hpp"
#include "ductus/io/xml/tree.hpp"

namespace ductus::detail {

/// Reads an SVG's stroked shapes as one ink, in the order in which they are painted and in the
/// units of its viewBox.
class SvgReader {
 public:
  SvgReader(XmlTree& tree, Collector& collector) : tree_(tree), collector_(collector) {}

  Result<> read() {
    for (const XmlNode node : tree_.elements()) {
      if (tag_of(node) == "style") sheet_.add(text_of(node));
    }
    if (auto read = visit(tree_.root(), {}); !read) return read;
    Paths& drawn = stroked_.strokes.empty() && filled_count_ == 0 ? unstyled_ : stroked_;
    // An outline runs along both sides of the line that it imitates.
    if (filled_length_ / 2 > stroked_.length || (filled_count_ > 0 && drawn.strokes.empty())) {
      return Error{
          "the drawing is a filled outline, not a pen path. Draw it with a pen or pencil tool, "
          "give "
          "it a stroke and no fill, and export it without \"Outline stroke\", \"Expand\" or "
          "\"Stroke to Path\""};
    }
    Ink& ink = collector_.add({.points = PointKind::shape});
    ink.strokes = std::move(drawn.strokes);
    if (ink.strokes.empty()) return Error{"the SVG has no visible path, line or shape"};
    if (filled_count_ > 0)
      ink.fields.set_number("skipped_fills", static_cast<double>(filled_count_));
    return {};
  }

 private:
  struct Frame {
    Affine transform{};
    Point viewport{100, 100};
    Style style{};
    std::size_t depth = 0;
    XmlNode user{};  ///< The `<use>` that refers to this element.
  };

  struct Paths {
    std::vector<Stroke> strokes;
    double length = 0;
  };

  Result<> visit(XmlNode node, Frame frame) {
    const std::string_view tag = tag_of(node);
    const XmlNode user = std::exchange(frame.user, {});
    const bool is_viewport = tag == "svg" || (tag == "symbol" && user);
    if (++work_ > max_xml_nodes) return over_limit(max_xml_nodes, "tags and attributes");
    if (!is_viewport && !is_svg_shape(tag) && !is_among(tag, "g a switch use")) return {};
    if (++frame.depth > max_nesting) return over_limit(max_nesting, "levels of nesting");
    if (attribute_of(node, "style").starts_with('&')) {
      return tree_.at(node, {"its style is an XML entity, and those are never expanded"});
    }
    frame.style = sheet_.style_of(node, frame.style, work_);
    if (work_ > max_xml_nodes) return over_limit(max_xml_nodes, "tags and attributes");
    if (frame.style.values[Style::display] == "none" || frame.style.is_zero(Style::opacity))
      return {};
    const Result<Affine> transform = parse_transform(frame.style.values[Style::transform]);
    if (!transform) return tree_.at(node, transform.error());
    frame.transform = frame.transform * *transform;

    if (is_svg_shape(tag)) {
      const Result<> added = add_shape(node, frame);
      return added ? added : tree_.at(node, added.error());
    }
    if (tag == "use") return use(node, frame);
    if (is_viewport) enter_viewport(node, user, frame);
    for (const XmlNode child : node) {
      const bool is_choice = tag == "switch";
      if (is_choice && (child.attribute("requiredExtensions") ||
                        is_among(tag_of(child), "foreignObject title desc"))) {
        ++work_;
        continue;
      }
      if (auto read = visit(child, frame); !read || is_choice) return read;
    }
    return {};
  }

  static Point position_of(XmlNode node, Point viewport) {
    return {length_of(attribute_of(node, "x"), viewport.x).value_or(0),
            length_of(attribute_of(node, "y"), viewport.y).value_or(0)};
  }

  Result<> use(XmlNode node, Frame frame) {
    auto link = node.find_attribute([](auto other) { return local_name(other.name()) == "href"; });
    const std::string_view reference = link.value();
    const XmlNode used = reference.starts_with('#') ? tree_.find(reference) : XmlNode();
    if (!used)
      return tree_.at(node, {"it uses " + excerpt(reference) + ", which is not in this file"});
    frame.transform = frame.transform * Affine::translation(position_of(node, frame.viewport));
    frame.user = node;
    return visit(used, frame);
  }

  void enter_viewport(XmlNode node, XmlNode user, Frame& frame) const {
    const auto box = ViewBox::parse(attribute_of(node, "viewBox"));
    const bool is_root = node == tree_.root();
    const Point outer = is_root && box ? box->size : frame.viewport;
    const auto extent = [&](const char* name, double whole) {
      const double length =
          length_of(attribute_of(user.attribute(name) ? user : node, name), whole).value_or(0);
      return length > 0 ? length : whole;
    };
    const Point size{extent("width", outer.x), extent("height", outer.y)};
    const Affine fit =
        box ? box->fitted(size, attribute_of(node, "preserveAspectRatio")) : Affine{};
    frame.transform =
        frame.transform * (is_root ? Affine::scaling(1, fit.down.y / fit.across.x)
                                   : Affine::translation(position_of(node, outer)) * fit);
    frame.viewport = box ? box->size : size;
  }

  Result<> add_shape(XmlNode node, const Frame& frame) {
    const Style& style = frame.style;
    if (is_among(style.values[Style::visibility], "hidden collapse")) return {};
    const auto contours = contours_of(node, frame.viewport);
    if (!contours) return contours.error();

    const bool has_no_stroke = style.is_off(Style::stroke);
    const bool is_stroked = !has_no_stroke && !style.values[Style::stroke].empty();
    const bool is_open = std::ranges::none_of(*contours, &Contour::is_closed);
    // Hand-written files, and those styled from outside, give a line no paint at all.
    const bool is_filled = !style.is_off(Style::fill) && tag_of(node) != "line" &&
                           (!style.values[Style::fill].empty() || !is_open);
    if (!is_stroked && !is_filled && has_no_stroke) return {};
    Paths filled;
    Paths& paths = is_stroked ? stroked_ : is_filled ? filled : unstyled_;
    for (const Contour& contour : *contours) {
      if (auto room = collector_.make_room(); !room) return room;
      const Stroke& stroke =
          paths.strokes.emplace_back(contour.flattened(frame.transform, max_points - points_));
      if ((points_ += stroke.size()) > max_points) return over_limit(max_points, "points");
      for (std::size_t point = 1; point < stroke.size(); ++point) {
        paths.length +=
            Point{stroke.x[point] - stroke.x[point - 1], stroke.y[point] - stroke.y[point - 1]}
                .length();
      }
    }
    if (filled.strokes.empty()) return {};
    ++filled_count_;
    // A filled rectangle, circle or box beside stroked paths is their background or a marker.
    const bool is_plain = is_among(tag_of(node), "rect circle ellipse") ||
                          (contours->size() == 1 && filled.strokes[0].size() <= 6);
    if (!is_plain) filled_length_ += filled.length;
    return {};
  }

  XmlTree& tree_;
  Collector& collector_;
  StyleSheet sheet_;
  Paths stroked_;
  Paths unstyled_;
  std::size_t filled_count_ = 0;
  double filled_length_ = 0;
  std::size_t points_ = 0;
  std::size_t work_ = 0;
};

}  // namespace ductus::detail
