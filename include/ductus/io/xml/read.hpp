#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "ductus/io/parsed.hpp"
#include "ductus/io/svg/read.hpp"
#include "ductus/io/xml/gesture.hpp"
#include "ductus/io/xml/inkml.hpp"
#include "ductus/io/xml/tree.hpp"

namespace ductus::detail {

inline Result<> read_xml(std::string_view text, Collector& collector, const ColumnMap& map,
                         const ReadOptions& options) {
  XmlTree tree;
  if (auto loaded = tree.load(text); !loaded) return loaded;
  if (tag_of(tree.root()) == "svg") return SvgReader(tree, collector).read();
  // Windows wraps InkML in other XML, such as EMMA.
  const auto is_inkml = [](XmlNode node) { return tag_of(node) == "ink"; };
  const auto is_trace = [](XmlNode node) { return tag_of(node) == "trace"; };
  if (is_inkml(tree.root())) return InkmlReader(tree, tree.root(), collector, options).read();
  const std::vector<XmlNode>& elements = tree.elements();
  if (std::ranges::count_if(elements, is_inkml) == 1 && std::ranges::any_of(elements, is_trace)) {
    return InkmlReader(tree, *std::ranges::find_if(elements, is_inkml), collector, options).read();
  }
  return GestureXmlReader(tree, collector, map, options).read();
}

}  // namespace ductus::detail
