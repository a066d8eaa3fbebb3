#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "ductus/io/limits.hpp"
#include "ductus/io/svg/geometry.hpp"
#include "ductus/io/svg/syntax.hpp"

namespace ductus::detail {

/// Reads SVG path data into one contour a subpath.
class PathParser {
 public:
  /// With `command` 'M', `text` may be the bare points of a polyline.
  Result<std::vector<Contour>> parse(std::string_view text, char command = 0) {
    for (skip_separators(text); !text.empty(); skip_separators(text)) {
      const std::string_view before = text;
      const bool is_new = is_letter(text[0]);
      if (is_new) {
        command = text[0];
        text.remove_prefix(1);
      }
      const char kind = to_lower(command);
      const bool may_follow = contours_.empty() ? kind == 'm' : is_new || kind != 'z';
      if (!may_follow || !take_arguments(text, kind)) {
        return Error{"cannot read the path at " + excerpt(before)};
      }
      apply(kind, command == kind ? at_ : Point{});
      if (kind == 'm') command = command == 'm' ? 'l' : 'L';
      if (pieces_ > max_path_segments) return over_limit(max_path_segments, "segments a path");
      if (contours_.size() > max_strokes) return over_limit(max_strokes, "strokes");
    }
    std::erase_if(contours_, [](const Contour& contour) { return contour.size() == 0; });
    return std::move(contours_);
  }

 private:
  bool take_arguments(std::string_view& text, char kind) {
    constexpr std::string_view kinds = "zhvmltsqca";
    constexpr std::array<std::size_t, kinds.size()> counts{0, 1, 1, 2, 2, 2, 4, 4, 6, 7};
    const std::size_t found = kinds.find(kind);
    if (found == kinds.npos) return false;
    for (std::size_t index = 0; index < counts[found]; ++index) {
      skip_separators(text);
      // An arc's two flags are one digit each, and need nothing after them.
      if (kind == 'a' && (index == 3 || index == 4)) {
        if (!text.starts_with('0') && !text.starts_with('1')) return false;
        values_[index] = text[0] - '0';
        text.remove_prefix(1);
      } else if (!take_number(text, values_[index])) {
        return false;
      }
    }
    return true;
  }

  void apply(char kind, Point base) {
    const auto point = [&](std::size_t index) {
      return base + Point{values_[index], values_[index + 1]};
    };
    const char previous = std::exchange(previous_, kind);
    if (kind == 'm') {
      at_ = contours_.emplace_back(point(0)).start();
      return;
    }
    if (previous == 'z' && kind == 'z') return;
    Contour& contour = previous == 'z' ? contours_.emplace_back(at_) : contours_.back();
    const std::size_t size = contour.size();
    const bool is_smooth =
        kind == 's' ? previous == 'c' || previous == 's' : previous == 'q' || previous == 't';
    const Point mirrored = is_smooth ? 2 * at_ - control_ : at_;
    if (kind == 'z') {
      contour.close();
    } else if (kind == 'l') {
      contour.line_to(point(0));
    } else if (kind == 'h') {
      contour.line_to({base.x + values_[0], at_.y});
    } else if (kind == 'v') {
      contour.line_to({at_.x, base.y + values_[0]});
    } else if (kind == 'c') {
      contour.curve_to(point(0), control_ = point(2), point(4));
    } else if (kind == 's') {
      contour.curve_to(mirrored, control_ = point(0), point(2));
    } else if (kind == 'a') {
      contour.arc_to({values_[0], values_[1]}, values_[2] * radians_per_degree, values_[3] != 0,
                     values_[4] != 0, point(5));
    } else {
      control_ = kind == 'q' ? point(0) : mirrored;
      const Point to = point(kind == 'q' ? 2 : 0);
      contour.curve_to(at_ + 2.0 / 3 * (control_ - at_), to + 2.0 / 3 * (control_ - to), to);
    }
    pieces_ += contour.size() - size;
    at_ = kind == 'z' ? contour.start() : contour.end();
  }

  std::vector<Contour> contours_;
  std::array<double, 7> values_{};
  Point at_;
  Point control_;
  char previous_ = 0;
  std::size_t pieces_ = 0;
};

}  // namespace ductus::detail
