#pragma once

// Writes SVG with presentation attributes alone: no script, style or id, so that a plot can stand
// inside any page, under any content security policy.

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "ductus/detail/point.hpp"
#include "ductus/detail/strings.hpp"
#include "ductus/number.hpp"
#include "ductus/plot/colors.hpp"
#include "ductus/plot/options.hpp"

namespace ductus::detail::plot {

using detail::Point;

/// A length to a hundredth of a pixel.
inline std::string pixels(double value) {
  constexpr double far = 1e7;
  const long long hundredths = std::llround(std::clamp(value, -far, far) * 100);
  const long long size = std::llabs(hundredths);
  std::string text = hundredths < 0 ? "-" : "";
  text += std::to_string(size / 100);
  if (size % 100 == 0) return text;
  text += {'.', static_cast<char>('0' + size / 10 % 10)};
  if (size % 10 != 0) text += static_cast<char>('0' + size % 10);
  return text;
}

/// A number for people to read, to six significant digits.
inline std::string figure(double value) {
  std::array<char, 32> digits;
  char* const first = digits.data();
  const auto format = std::chars_format::general;
  return {first, std::to_chars(first, first + digits.size(), value, format, 6).ptr};
}

/// Appends any bytes as XML text. What XML cannot hold becomes U+FFFD.
inline void append_xml(std::string& xml, std::string_view text) {
  constexpr std::string_view marks = "&<>\"'";
  constexpr std::string_view entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
  while (!text.empty()) {
    const std::size_t length = utf8_length(text);
    const std::string_view letter = text.substr(0, std::max<std::size_t>(length, 1));
    if (const std::size_t mark = marks.find(text[0]); mark != marks.npos) {
      xml += entities[mark];
    } else if (length == 0 || static_cast<unsigned char>(text[0]) < ' ' ||
               letter == "\xef\xbf\xbe" || letter == "\xef\xbf\xbf") {
      xml += is_space(text[0]) ? " " : "\xef\xbf\xbd";
    } else {
      xml += letter;
    }
    text.remove_prefix(letter.size());
  }
}

/// About how wide a letter of the plots' text is, in pixels.
inline constexpr double letter_width = 7;

inline bool starts_letter(char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80U; }

inline double text_width(std::string_view text) {
  return letter_width * static_cast<double>(std::ranges::count_if(text, starts_letter));
}

/// The text, or as much of it as fits before an ellipsis.
inline std::string shortened(std::string_view text, double width) {
  if (text_width(text) <= width) return std::string(text);
  std::size_t end = 0;
  for (double used = letter_width; end < text.size(); ++end) {
    if (starts_letter(text[end]) && (used += letter_width) > width) break;
  }
  return std::string(text.substr(0, end)) + "\xe2\x80\xa6";
}

struct Attribute {
  Attribute(const char* key, std::string_view text) : name(key), value(text) {}
  Attribute(const char* key, double length) : name(key), value(pixels(length)) {}

  const char* name;
  std::string value;  ///< If empty, the attribute is left out.
};
using Attributes = std::initializer_list<Attribute>;

/// One document. Every value and every text is escaped here, and nowhere else.
class Svg {
 public:
  Svg(double width, double height, std::string_view title) {
    open("svg", {{"xmlns", "http://www.w3.org/2000/svg"},
                 {"width", width},
                 {"height", height},
                 {"viewBox", "0 0 " + pixels(width) + " " + pixels(height)},
                 {"role", "img"},
                 {"font-family", "system-ui, sans-serif"},
                 {"font-size", 12},
                 {"fill", text_color},
                 {"stroke-linecap", "round"},
                 {"stroke-linejoin", "round"}});
    add("title", {}, title);
    rectangle({0, 0, width, height}, "#fff");
  }

  void open(const char* tag, Attributes attributes) {
    start(tag, attributes);
    xml_ += '>';
  }
  void close(const char* tag) { xml_.append("</").append(tag).append(">\n"); }

  void add(const char* tag, Attributes attributes) {
    start(tag, attributes);
    xml_ += "/>\n";
  }
  void add(const char* tag, Attributes attributes, std::string_view content) {
    open(tag, attributes);
    append_xml(xml_, content);
    close(tag);
  }

  /// `at` is on the baseline. `anchor` is "middle" or "end", or empty for the start.
  void text(Point at, std::string_view content, std::string_view anchor = "",
            std::string_view color = "") {
    add("text", {{"x", at.x}, {"y", at.y}, {"text-anchor", anchor}, {"fill", color}}, content);
  }

  /// Text that reads upward, centred on `at`.
  void upright_text(Point at, std::string_view content, std::string_view anchor = "middle",
                    std::string_view color = "") {
    const std::string turn = "translate(" + pixels(at.x) + " " + pixels(at.y) + ") rotate(-90)";
    add("text", {{"transform", turn}, {"text-anchor", anchor}, {"fill", color}}, content);
  }

  void line(Point from, Point to, std::string_view color, double width = 1,
            std::string_view dashes = "") {
    add("line", {{"x1", from.x},
                 {"y1", from.y},
                 {"x2", to.x},
                 {"y2", to.y},
                 {"stroke", color},
                 {"stroke-width", width},
                 {"stroke-dasharray", dashes}});
  }

  void rectangle(const Box& box, std::string_view color) {
    add("rect", {{"x", box.x},
                 {"y", box.y},
                 {"width", box.width},
                 {"height", box.height},
                 {"fill", color}});
  }

  [[nodiscard]] std::string finish() && {
    close("svg");
    return std::move(xml_);
  }

 private:
  void start(const char* tag, Attributes attributes) {
    xml_.append("<").append(tag);
    for (const Attribute& attribute : attributes) {
      if (attribute.value.empty()) continue;
      xml_.append(" ").append(attribute.name).append("=\"");
      append_xml(xml_, attribute.value);
      xml_ += '"';
    }
  }

  std::string xml_;
};

/// The data of a path, without points that are too close together to tell apart.
class Polyline {
 public:
  void add(Point point) {
    last_ = point;
    if (data_.empty() || (point - kept_).length() >= 0.75) data_ += step_to(kept_ = point);
  }

  /// A single point makes a segment of no length, which round caps show as a dot.
  [[nodiscard]] std::string data() const {
    const bool complete = data_.empty() || (data_.find('L') != data_.npos && ended());
    return complete ? data_ : data_ + step_to(last_);
  }

 private:
  [[nodiscard]] bool ended() const { return last_.x == kept_.x && last_.y == kept_.y; }
  [[nodiscard]] std::string step_to(Point point) const {
    std::string step = data_.empty() ? "M" : "L";
    return step.append(pixels(point.x)).append(" ").append(pixels(point.y));
  }

  std::string data_;
  Point kept_, last_;
};

}  // namespace ductus::detail::plot
