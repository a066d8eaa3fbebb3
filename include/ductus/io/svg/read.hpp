#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ductus/io/parsed.hpp"
#include "ductus/io/svg/drawing.hpp"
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
    Result<Ink> ink = ink_of_shapes(std::move(shapes_));
    if (!ink) return ink.error();
    collector_.add(std::move(*ink));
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

  Result<> visit(XmlNode node, Frame frame) {
    const std::string_view tag = tag_of(node);
    const XmlNode user = std::exchange(frame.user, {});
    const bool is_viewport = tag == "svg" || (tag == "symbol" && user);
    if (++work_ > max_xml_nodes) return over_limit(max_xml_nodes, "tags and attributes");
    if (!is_viewport && !is_svg_shape(tag) && !is_among(tag, "g a switch use")) return {};
    if (++frame.depth > max_nesting) return over_limit(max_nesting, "levels of nesting");
    if (attribute_of(node, "style").starts_with('&')) {
      return tree_.at(node, {"its style is an XML entity, and those are never expanded; export it "
                             "with \"Presentation Attributes\" for styles"});
    }
    frame.style = sheet_.style_of(node, frame.style, work_);
    if (work_ > max_xml_nodes) return over_limit(max_xml_nodes, "tags and attributes");
    if (frame.style.is(Style::display, "none") || frame.style.is_zero(Style::opacity)) return {};
    const std::string_view stated = frame.style.values[Style::transform];
    if (stated.empty()) return draw(node, user, frame);
    const Result<Affine> transform = parse_transform(stated);
    if (!transform) return tree_.at(node, transform.error());
    const std::string_view origin = frame.style.values[Style::transform_origin];
    if (!frame.style.is(Style::transform_box, "fill-box stroke-box")) {
      frame.transform = frame.transform * about(origin_in(origin, frame.viewport), *transform);
      return draw(node, user, frame);
    }
    // The transform turns about a point of the element's own bounds, so it is drawn first.
    const Affine outer = std::exchange(frame.transform, {});
    const std::size_t first = shapes_.size();
    Result<> drawn = draw(node, user, frame);
    const std::span<DrawnShape> own = std::span(shapes_).subspan(first);
    const ViewBox bounds = bounds_of(own);
    const Affine place = outer * about(bounds.corner + origin_in(origin, bounds.size), *transform);
    for_each_point(own, [&](double& x, double& y) {
      const Point placed = place({x, y});
      x = placed.x;
      y = placed.y;
    });
    return work_ > max_xml_nodes ? over_limit(max_xml_nodes, "tags and attributes") : drawn;
  }

  template <class Visit>
  void for_each_point(std::span<DrawnShape> shapes, Visit visit_point) {
    for (DrawnShape& shape : shapes) {
      for (Stroke& path : shape.subpaths) {
        work_ += 1 + path.size() / 16;
        for (std::size_t i = 0; i < path.size(); ++i) visit_point(path.x[i], path.y[i]);
      }
    }
  }

  ViewBox bounds_of(std::span<DrawnShape> shapes) {
    Point low = shapes.empty() ? Point{} : point_of(shapes[0].subpaths[0], 0), high = low;
    for_each_point(shapes, [&](double x, double y) {
      low = {std::min(low.x, x), std::min(low.y, y)};
      high = {std::max(high.x, x), std::max(high.y, y)};
    });
    return {low, high - low};
  }

  Result<> draw(XmlNode node, XmlNode user, Frame frame) {
    const std::string_view tag = tag_of(node);
    if (is_svg_shape(tag)) {
      const Result<> added = add_shape(node, frame);
      return added ? added : tree_.at(node, added.error());
    }
    if (tag == "use") return use(node, frame);
    if (tag == "svg" || tag == "symbol") enter_viewport(node, user, frame);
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
    if (!used && reference.starts_with('#')) return {};  // As in a browser, it draws nothing.
    if (!used) {
      return tree_.at(node, {"it uses " + excerpt(reference) + ", which is not in this file"});
    }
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
    if (style.is(Style::visibility, "hidden collapse")) return {};
    const auto contours = contours_of(node, frame.viewport);
    if (!contours) return contours.error();
    const bool is_closed = std::ranges::any_of(*contours, &Contour::is_closed);
    const auto paint = paint_of(style, tag_of(node) == "line", is_closed);
    if (!paint || contours->empty()) return {};
    DrawnShape& shape = shapes_.emplace_back(
        DrawnShape{.paint = *paint,
                   .is_basic = is_among(tag_of(node), "rect circle ellipse"),
                   .is_segment = contours->size() == 1 && contours->front().size() == 1,
                   .width = style.values[Style::stroke_width]});
    for (const Contour& contour : *contours) {
      shape.subpaths.push_back(contour.flattened(frame.transform, max_points - points_));
      points_ += shape.subpaths.back().size();
      if (points_ > max_points) return over_limit(max_points, "points");
      if (auto room = collector_.make_room(); !room) return room;
    }
    return {};
  }

  /// Nothing if the shape is not painted at all.
  static std::optional<DrawnShape::Paint> paint_of(const Style& style, bool is_line,
                                                   bool is_closed) {
    using enum DrawnShape::Paint;
    const std::string_view line = style.values[Style::stroke], area = style.values[Style::fill];
    const bool is_filled = !style.is_off(Style::fill) && !is_line && (!area.empty() || is_closed);
    if (style.is_off(Style::stroke)) return is_filled ? std::optional(filled) : std::nullopt;
    if (line.empty()) return is_filled ? filled : unstyled;
    const bool is_opaque = to_number(style.values[Style::fill_opacity]).value_or(1) == 1;
    return is_filled && is_closed && is_opaque && area == line ? solid : stroked;
  }

  XmlTree& tree_;
  Collector& collector_;
  StyleSheet sheet_;
  std::vector<DrawnShape> shapes_;
  std::size_t points_ = 0;
  std::size_t work_ = 0;
};

}  // namespace ductus::detail
