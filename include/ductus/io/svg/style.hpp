#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "ductus/detail/strings.hpp"
#include "ductus/io/xml/tree.hpp"

// As much of CSS as tells whether an element is drawn, and how.

namespace ductus::detail {

/// Whether a colour is wholly clear, as "#0000", "#11223300" and "rgba(1, 2, 3, 0)" are.
inline bool has_no_alpha(std::string_view color) {
  if (color.starts_with('#')) {
    return (color.size() == 5 && color.ends_with('0')) ||
           (color.size() == 9 && color.ends_with("00"));
  }
  if (!color.starts_with("rgb") && !color.starts_with("hsl")) return false;
  if (!contains(color, "/") && std::ranges::count(color, ',') != 3) return false;
  std::string_view alpha = trimmed(color.substr(color.find_last_of(",/") + 1));
  double value = 0;
  return take_number(alpha, value) && value == 0;
}

/// The properties that matter here, as text; empty where none is set.
struct Style {
  /// Those before `display` are inherited.
  enum Property : std::size_t {
    stroke,
    stroke_width,
    stroke_opacity,
    fill,
    fill_opacity,
    visibility,
    display,
    opacity,
    transform,
    transform_origin,
    transform_box,
    count
  };
  static constexpr std::array<std::string_view, count> names{
      "stroke",       "stroke-width",     "stroke-opacity", "fill",
      "fill-opacity", "visibility",       "display",        "opacity",
      "transform",    "transform-origin", "transform-box"};

  std::array<std::string_view, count> values{};

  void set(std::string_view name, std::string_view value) {
    const auto found = std::ranges::find(names, name);
    if (found != names.end())
      values[static_cast<std::size_t>(found - names.begin())] = trimmed(value);
  }

  /// Applies "name: value; ...", either those marked !important or the others.
  void declare(std::string_view declarations, bool important) {
    while (!declarations.empty()) {
      std::string_view value = take_until(declarations, ';');
      while (trimmed(value).starts_with("/*") && contains(value, "*/")) {
        value.remove_prefix(value.find("*/") + 2);
      }
      const std::string name = lowered(trimmed(take_until(value, ':')));
      if (contains(value, "!") == important) set(name, take_until(value, '!'));
    }
  }

  /// Whether the property is one of `words`, in any letter case.
  [[nodiscard]] bool is(Property property, std::string_view words) const {
    return !values[property].empty() && is_among(lowered(values[property].substr(0, 16)), words);
  }

  [[nodiscard]] bool is_zero(Property property) const {
    std::string_view text = values[property];
    double value = 0;
    return take_number(text, value) && value == 0;
  }

  [[nodiscard]] bool is_off(Property paint) const {
    if (paint == stroke && (is_zero(stroke_width) || is_zero(stroke_opacity))) return true;
    if (paint == fill && is_zero(fill_opacity)) return true;
    return is(paint, "none transparent") || has_no_alpha(values[paint]);
  }
};

/// The rules of a document's `<style>` elements whose selectors are tags, classes and ids, alone or
/// below one another.
class StyleSheet {
 public:
  void add(const std::string& source) {
    std::string& css = sources_.emplace_back();
    for (std::size_t at = 0; at < source.size();) {
      const std::size_t comment = std::min(source.find("/*", at), source.size());
      css.append(source, at, comment - at);
      at = std::min(source.find("*/", comment + 2), source.size()) + 2;
    }
    std::size_t depth = 0;
    std::size_t start = 0;
    std::string_view selectors;
    for (std::size_t at = 0; at < css.size(); ++at) {
      const std::string_view text = std::string_view(css).substr(start, at - start);
      if (css[at] == '{' && depth++ == 0) {
        selectors = trimmed(text);
        start = at + 1;
      } else if ((css[at] == '}' && depth > 0 && --depth == 0) || (css[at] == ';' && depth == 0)) {
        if (css[at] == '}' && !selectors.starts_with('@')) add_rules(selectors, text);
        start = at + 1;
      }
    }
  }

  /// The style of `node`, whose parent has `inherited`. Adds the steps that it took to `work`.
  Style style_of(XmlNode node, const Style& inherited, std::size_t& work) const {
    Style style;
    for (auto attribute = node.first_attribute(); attribute;
         attribute = attribute.next_attribute()) {
      const std::string_view value = attribute.value();
      style.set(attribute.name(), value);
      work += 1 + value.size() / 64;
    }
    const std::vector<const Rule*> matching = rules_for(node, work);
    for (const bool important : {false, true}) {
      for (const Rule* rule : matching) style.declare(rule->declarations, important);
      style.declare(attribute_of(node, "style"), important);
    }
    for (std::size_t property = 0; property < Style::display; ++property) {
      std::string_view& value = style.values[property];
      if (value.empty() || value == "inherit") value = inherited.values[property];
      work += value.size() / 64;
    }
    return style;
  }

 private:
  struct Rule {
    std::string_view selector;
    std::string_view declarations;
    std::pair<std::size_t, std::size_t> precedence;  ///< Specificity, then order.
  };

  void add_rules(std::string_view selectors, std::string_view declarations) {
    while (!selectors.empty() && rule_count_ < max_strokes) {
      const std::string_view selector = trimmed(take_until(selectors, ','));
      if (selector.empty() || selector.find_first_of(":[+~") != selector.npos) continue;
      std::size_t specificity = is_letter(selector[0]) ? 1 : 0;
      for (const char c : selector)
        specificity += c == '#' ? 10'000U : c == '.' ? 100U : c == ' ' ? 1U : 0U;
      const std::string_view last = selector.substr(selector.find_last_of(" \t\r\n>") + 1);
      const std::size_t mark = last.find_last_of(".#");
      rules_[last.substr(mark + 1)].push_back(
          {selector, declarations, {specificity, rule_count_++}});
    }
  }

  /// Whether `node` is, for instance, "path.ink#first".
  static bool is_match(XmlNode node, std::string_view compound, std::size_t& work) {
    while (!compound.empty()) {
      const std::string_view part = compound.substr(0, compound.find_first_of(".#", 1));
      const std::string_view names =
          part[0] == '.' ? attribute_of(node, "class") : attribute_of(node, "id");
      work += 1 + names.size() / 16;
      const bool is_tag = part[0] != '.' && part[0] != '#';
      if (is_tag ? part != "*" && part != tag_of(node) : !is_among(part.substr(1), names))
        return false;
      compound.remove_prefix(part.size());
    }
    return true;
  }

  static bool is_selected(XmlNode node, std::string_view selector, std::size_t& work) {
    for (bool is_adjacent = true; !selector.empty(); node = node.parent()) {
      const std::size_t start = selector.find_last_of(" \t\r\n>") + 1;
      if (!node || work > max_xml_nodes) return false;
      if (!is_match(node, selector.substr(start), work)) {
        if (is_adjacent) return false;
        continue;
      }
      selector = trimmed(selector.substr(0, start));
      is_adjacent = selector.ends_with('>');
      if (is_adjacent) selector = trimmed(selector.substr(0, selector.size() - 1));
    }
    return true;
  }

  std::vector<const Rule*> rules_for(XmlNode node, std::size_t& work) const {
    std::vector<const Rule*> matching;
    const auto try_key = [&](std::string_view key) {
      const auto found = rules_.find(key);
      if (found == rules_.end()) return;
      for (const Rule& rule : found->second) {
        work += 1 + (rule.selector.size() + rule.declarations.size()) / 64;
        if (work > max_xml_nodes) return;
        if (is_selected(node, rule.selector, work)) matching.push_back(&rule);
      }
    };
    if (rules_.empty()) return matching;
    for (const auto key : {std::string_view("*"), tag_of(node), attribute_of(node, "id")})
      try_key(key);
    for (std::string_view classes = attribute_of(node, "class"); !classes.empty();) {
      try_key(take_word(classes));
    }
    std::ranges::sort(matching, {}, &Rule::precedence);
    return matching;
  }

  std::deque<std::string> sources_;
  std::unordered_map<std::string_view, std::vector<Rule>> rules_;  ///< By their last name.
  std::size_t rule_count_ = 0;
};

}  // namespace ductus::detail
