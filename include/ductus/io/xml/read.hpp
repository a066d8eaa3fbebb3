#pragma once

#include <string_view>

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
  if (tag_of(tree.root()) == "ink") return InkmlReader(tree, collector, options).read();
  return GestureXmlReader(tree, collector, map, options).read();
}

}  // namespace ductus::detail
