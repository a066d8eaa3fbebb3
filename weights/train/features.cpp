// The library's feature code behind a C interface, so that training reads exactly what inference
// does.
#include "ditto/detail/features.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace {

thread_local ditto::detail::Path path;

}  // namespace

extern "C" {

/// Traces an ink whose strokes end at `ends`, writes each point's place, and counts the steps.
std::size_t trace(const double* x, const double* y, const std::int64_t* ends, std::size_t strokes,
                  bool shape, double* places) {
  std::vector<ductus::StrokeView> views;
  std::size_t start = 0;
  for (const std::int64_t end : std::span(ends, strokes)) {
    const std::size_t size = static_cast<std::size_t>(end) - start;
    views.push_back({.x = {x + start, size}, .y = {y + start, size}});
    start += size;
  }
  path.trace({views}, shape);
  for (std::size_t point = 0; point < start; ++point) places[point] = path.place(point);
  return path.steps().size();
}

/// Writes the features of the ink traced last, and returns the milliseconds in one unit of output.
double paper_features(float* rows) {
  ditto::detail::write_paper_features(path, {}, rows);
  return ditto::detail::paper_unit_ms;
}

/// Writes the features of the ink traced last, and its two units of time: pen-down, then in the
/// air.
void aligned_features(bool shape, double rate_hz, int pace, float* rows, double* units_ms) {
  const ditto::detail::Hints hints{shape, rate_hz, static_cast<ditto::Pace>(pace)};
  ditto::detail::write_aligned_features(path, hints, rows);
  units_ms[0] = hints.unit_ms(false);
  units_ms[1] = hints.unit_ms(true);
}
}
