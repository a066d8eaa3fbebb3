#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "ductus/io/parsed.hpp"
#include "ductus/io/table/cell.hpp"
#include "ductus/io/table/cut.hpp"
#include "ductus/io/text/numerals.hpp"
#include "ductus/io/xml/tree.hpp"

namespace ductus::detail {

/// Reads `Point` elements, as the $1 and $N recognisers log them. Points that share a parent are
/// one stroke, and each `Gesture` is one ink.
class GestureXmlReader {
 public:
  GestureXmlReader(XmlTree& tree, Collector& collector, const ColumnMap& map,
                   const ReadOptions& options)
      : tree_(tree), collector_(collector), map_(map), options_(options) {}

  Result<> read() {
    for (const XmlNode node : tree_.elements()) {
      const std::string_view tag = tag_of(node);
      if (tag == "Gesture" || tag == "gesture") {
        if (auto finished = finish_ink(); !finished) return finished;
        gesture_ = node;
      } else if (tag == "Point" || tag == "point") {
        if (auto added = add_point(node); !added) return tree_.at(node, added.error());
      }
    }
    if (auto finished = finish_ink(); !finished) return finished;
    if (!collector_.parsed().inks.empty()) return {};
    return Error{"this XML is not SVG or InkML, and has no Point elements; its root is " +
                 excerpt(tree_.root().name())};
  }

 private:
  Result<> add_point(XmlNode point) {
    if (std::exchange(stroke_, point.parent()) != point.parent()) {
      if (auto started = table_.start_group(); !started) return started;
    }
    for (pugi::xml_attribute attribute = point.first_attribute(); attribute;
         attribute = attribute.next_attribute()) {
      Column* const column = table_.column_named(attribute.name(), map_);
      if (column == nullptr) return over_limit(max_columns, "columns");
      if (!column->is_numeric()) continue;
      const std::string_view text = trimmed(attribute.value());
      double value = 0;
      // .NET writes the decimal mark of the user's language, and never groups digits.
      if (!Numerals(contains(text, ",") ? DecimalMark::comma : DecimalMark::point)
               .read(text, value)) {
        const auto meant = cell_value(*column, text);
        if (!meant) return Error{column->name + " is " + excerpt(text) + ", not a number"};
        value = *meant;
      }
      column->set(table_.rows, value);
    }
    return table_.end_row();
  }

  Result<> finish_ink() {
    if (table_.rows == 0) return {};
    const auto inks = cut_table(table_, collector_, {}, options_);
    if (!inks) return inks.error();
    for (Ink& ink : *inks) describe(ink);
    table_ = {};
    return {};
  }

  void describe(Ink& ink) const {
    if (!ink.strokes.front().t.empty()) ink.points = PointKind::sampled;
    ink.writer = attribute_of(gesture_, "Subject");
    const auto keep = [&](const char* key, std::string_view text) {
      if (!text.empty()) ink.fields.set_text(key, std::string(text));
    };
    // A name is the label and the number of the attempt: "arrow01", "T~01".
    const std::string_view name = attribute_of(gesture_, "Name");
    const bool is_numbered = !attribute_of(gesture_, "Number").empty();
    const std::size_t length = contains(name, "~") ? name.rfind('~')
                               : is_numbered       ? name.find_last_not_of("0123456789") + 1
                                                   : name.size();
    keep("id", name);
    keep("label", name.substr(0, length));
    keep("pace", lowered(attribute_of(gesture_, "Speed")));
    keep("device", attribute_of(gesture_, "InputType"));
  }

  XmlTree& tree_;
  Collector& collector_;
  const ColumnMap& map_;
  const ReadOptions& options_;
  Table table_;
  XmlNode gesture_;
  XmlNode stroke_;
};

}  // namespace ductus::detail
