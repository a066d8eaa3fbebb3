#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ductus/pressure_scale.hpp"
#include "penid/channels.hpp"

namespace penid {

/// Views of a stroke and of its writer's name.
struct LabelledStroke {
  std::string_view writer;
  StrokeView stroke;
  double pressure_max = 0;  ///< As `ductus::assumed_pressure_max` of its ink.
};

/// The strokes of `inks` that have both a writer and points. The inks must outlive the result.
inline std::vector<LabelledStroke> labelled_strokes(std::span<const Ink> inks) {
  std::vector<LabelledStroke> strokes;
  for (const Ink& ink : inks) {
    const double pressure_max = ductus::assumed_pressure_max(ink);
    for (const Stroke& stroke : ink.strokes) {
      const std::string& writer = ink.writer_of(stroke);
      if (!writer.empty() && stroke.size() > 0) strokes.push_back({writer, stroke, pressure_max});
    }
  }
  return strokes;
}

}  // namespace penid
