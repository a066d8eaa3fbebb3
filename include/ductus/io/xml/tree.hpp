#pragma once

#include <pugixml.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "ductus/detail/decimal.hpp"
#include "ductus/detail/strings.hpp"
#include "ductus/io/limits.hpp"

namespace ductus::detail {

using XmlNode = pugi::xml_node;

/// A name without its namespace prefix.
constexpr std::string_view local_name(std::string_view name) {
  return name.substr(name.find(':') + 1);
}
inline std::string_view tag_of(XmlNode node) { return local_name(node.name()); }

inline std::string_view attribute_of(XmlNode node, const char* name) {
  return trimmed(node.attribute(name).value());
}

inline std::optional<double> number_of(XmlNode node, const char* name) {
  return to_number(attribute_of(node, name));
}

inline XmlNode child_of(XmlNode node, std::string_view tag) {
  for (const XmlNode child : node) {
    if (tag_of(child) == tag) return child;
  }
  return {};
}

/// An element's own text, which comments and CDATA may have split.
inline std::string text_of(XmlNode node) {
  std::string text;
  for (const XmlNode child : node) text += child.value();
  return text;
}

/// A parsed XML document. pugixml passes over a DOCTYPE, so it expands and fetches no entity.
class XmlTree {
 public:
  /// `text` must outlive the tree.
  Result<> load(std::string_view text) {
    text_ = text;
    const auto is_node = [](char letter) { return letter == '<' || letter == '='; };
    if (text.size() > max_xml_nodes &&
        static_cast<std::size_t>(std::ranges::count_if(text, is_node)) > max_xml_nodes) {
      return over_limit(max_xml_nodes, "tags and attributes");
    }
    const pugi::xml_parse_result parsed = document_.load_buffer(text.data(), text.size());
    if (!parsed) return at(parsed.offset, {"the XML is broken: " + lowered(parsed.description())});
    return list_elements();
  }

  [[nodiscard]] XmlNode root() const { return document_.document_element(); }

  /// Every element, in the document's order.
  [[nodiscard]] const std::vector<XmlNode>& elements() const { return elements_; }

  /// The element that a reference such as "#ctx0" names, if it is in this document.
  XmlNode find(std::string_view reference) {
    if (ids_.empty()) {
      ids_.emplace("", XmlNode());
      for (const XmlNode node : elements_) {
        ids_.emplace(attribute_of(node, "xml:id"), node);
        ids_.emplace(attribute_of(node, "id"), node);
      }
    }
    const auto found = ids_.find(reference.substr(reference.starts_with('#') ? 1 : 0));
    return found == ids_.end() ? XmlNode() : found->second;
  }

  /// The error, said of the line where `node` starts.
  [[nodiscard]] Error at(XmlNode node, const Error& error) const {
    return at(node.offset_debug(), error);
  }

 private:
  [[nodiscard]] Error at(std::ptrdiff_t offset, const Error& error) const {
    const auto before = text_.substr(0, static_cast<std::size_t>(offset));
    return error.in("line " + std::to_string(count_newlines(before) + 1));
  }

  Result<> list_elements() {
    std::size_t depth = 1;
    for (XmlNode node = root();;) {
      if (node.type() == pugi::node_element) {
        if (depth > max_nesting) return over_limit(max_nesting, "levels of nesting");
        std::size_t attributes = 0;
        for (auto one = node.first_attribute(); one; one = one.next_attribute()) ++attributes;
        if (attributes > max_columns) return over_limit(max_columns, "attributes an element");
        elements_.push_back(node);
      }
      if (const XmlNode child = node.first_child()) {
        node = child;
        ++depth;
        continue;
      }
      while (depth > 1 && !node.next_sibling()) {
        node = node.parent();
        --depth;
      }
      node = node.next_sibling();
      if (depth == 1) return {};
    }
  }

  std::string_view text_;
  pugi::xml_document document_;
  std::vector<XmlNode> elements_;
  std::unordered_map<std::string_view, XmlNode> ids_;
};

}  // namespace ductus::detail
