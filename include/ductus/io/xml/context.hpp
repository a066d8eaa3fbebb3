#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ductus/io/affine.hpp"
#include "ductus/io/table/cell.hpp"
#include "ductus/io/xml/tree.hpp"

namespace ductus::detail {

/// What applies to the traces of an InkML context.
struct InkmlContext {
  XmlNode format;
  XmlNode source;
  XmlNode timestamp;
  XmlNode transform{};
};

/// Where a `<canvasTransform>` puts x and y. Each row of its matrix ends in the offset.
inline Result<Affine> canvas_transform(XmlNode transform) {
  const XmlNode mapping = child_of(transform, "mapping");
  const std::string_view type = attribute_of(mapping, "type");
  if (type.empty() || type == "identity" || type == "unknown") return Affine{};
  const XmlNode affine = child_of(mapping, "affine");
  const std::string text = text_of(affine ? affine : child_of(mapping, "matrix"));
  std::string_view rest = text;
  std::vector<double> rows[2];
  for (std::vector<double>& row : rows) {
    for (std::string_view words = take_until(rest, ','); row.size() <= max_trace_channels;) {
      const auto value = to_number(take_word(words));
      if (!value) break;
      row.push_back(*value);
    }
    if (type != "affine" || row.size() < 3)
      return Error{"its canvas transform is not an affine matrix"};
  }
  return Affine{
      {rows[0][0], rows[1][0]}, {rows[0][1], rows[1][1]}, {rows[0].back(), rows[1].back()}};
}

/// Follows the references between InkML's contexts, formats, sources and timestamps.
class InkmlContexts {
 public:
  explicit InkmlContexts(XmlTree& tree) : tree_(tree) {
    std::size_t formats = 0;
    for (const XmlNode node : tree.elements()) {
      if (tag_of(node) != "traceFormat") continue;
      initial_ = ++formats == 1 ? InkmlContext{node, node.parent(), {}} : InkmlContext{};
    }
  }

  /// A document's only format is meant for every trace, even if nothing refers to it.
  [[nodiscard]] const InkmlContext& initial() const { return initial_; }

  /// `context`, as the `<context>` element `node` changes it.
  InkmlContext apply(XmlNode node, const InkmlContext& context, std::size_t depth = 0) {
    if (!node) return context;
    const auto [known, is_new] = resolved_.try_emplace(node);
    if (is_new && depth < max_nesting) {
      const auto part = [&](std::string_view tag, const char* reference) {
        const XmlNode child = child_of(node, tag);
        return child ? child : tree_.find(attribute_of(node, reference));
      };
      InkmlContext own{part("traceFormat", "traceFormatRef"), part("inkSource", "inkSourceRef"),
                       part("timestamp", "timestampRef"),
                       part("canvasTransform", "canvasTransformRef")};
      if (!own.format) own.format = child_of(own.source, "traceFormat");
      known->second = over(own, apply(tree_.find(attribute_of(node, "contextRef")), {}, depth + 1));
    }
    return over(known->second, context);
  }

  /// Milliseconds after the first timestamp that a trace used.
  double time_of(XmlNode timestamp, std::size_t depth = 0) {
    const auto [known, is_new] = times_.try_emplace(timestamp);
    if (!is_new || !timestamp || depth == max_nesting) return known->second;
    auto stated = number_of(timestamp, "time");
    if (!stated) stated = clock_time(attribute_of(timestamp, "timeString"));
    if (stated && !is_finite(first_time_)) first_time_ = *stated;
    const double base =
        stated ? *stated - first_time_
               : time_of(tree_.find(attribute_of(timestamp, "timestampRef")), depth + 1);
    return known->second = base + number_of(timestamp, "timeOffset").value_or(0);
  }

 private:
  static InkmlContext over(const InkmlContext& own, const InkmlContext& base) {
    return {own.format ? own.format : base.format, own.source ? own.source : base.source,
            own.timestamp ? own.timestamp : base.timestamp,
            own.transform ? own.transform : base.transform};
  }

  XmlTree& tree_;
  InkmlContext initial_;
  std::map<XmlNode, InkmlContext> resolved_;
  std::map<XmlNode, double> times_;
  double first_time_ = unknown;
};

}  // namespace ductus::detail
