#pragma once

#include <cstddef>

#include "ductus/ink.hpp"
#include "ductus/io/channels.hpp"
#include "ductus/io/json/cursor.hpp"
#include "ductus/io/json/ink_json.hpp"

namespace ductus::detail {

/// Whether strokes of lists of numbers hold their points by column, as in Quick, Draw!. Two or
/// three points of a few numbers each read both ways; if every stroke does, the key decides.
inline bool is_by_column(JsonCursor json, bool key_is_drawing) {
  bool decided = false;
  bool by_column = key_is_drawing;
  std::size_t width = 0;
  json.elements([&] {
    std::size_t lists = 0;
    json.elements([&] {
      std::size_t length = 0;
      json.elements([&] {
        json.number();
        if (++length > 5) json.fail({});
      });
      const bool fits_a_row = length >= 2 && length <= 5 && (width == 0 || length == width);
      width = length;
      if (!decided && (!fits_a_row || ++lists > 3)) {
        decided = true;
        by_column = !fits_a_row;
        json.fail({});
      }
    });
  });
  return by_column;
}

/// One stroke as `[[x...], [y...]]` or `[[x...], [y...], [t...]]`.
inline void read_columns(JsonCursor& json, Stroke& stroke, std::size_t points_so_far) {
  std::size_t channel = 0;
  json.elements([&] {
    if (channel == 3) return json.fail({"it has more lists than x, y and t"});
    const auto& [name, values] = stroke_channels[channel++];
    read_numbers(json, name, stroke.*values, points_so_far);
  });
}

}  // namespace ductus::detail
