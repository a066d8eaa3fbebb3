#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "ductus/ink.hpp"
#include "ductus/io/channels.hpp"
#include "ductus/io/json/write.hpp"

// The CSV that Ductus writes: one row a point, with nothing lost.

namespace ductus {

/// The first line of the CSV whose rows `append_ink_csv` writes.
inline constexpr std::string_view ink_csv_header =
    "ink,stroke,x,y,t,pressure,tilt_x,tilt_y,recorded_t,estimated,simultaneous,id,label,writer,"
    "ink_keys,stroke_keys\n";

namespace detail {

/// Whether a spreadsheet would run `text` as a formula. An apostrophe before it prevents that, so
/// text that starts with an apostrophe gets one too, and reading removes one.
constexpr bool needs_apostrophe(std::string_view text) {
  text = text.substr(std::min(text.find_first_not_of(' '), text.size()));
  return !text.empty() && contains("=+-@\t\r\n'", text.substr(0, 1));
}

inline void append_csv_text(std::string& csv, std::string_view text) {
  csv += ',';
  if (text.empty()) return;
  const bool is_quoted = text.find_first_of(",;\t\"\r\n") != text.npos || trimmed(text) != text;
  if (is_quoted) csv += '"';
  if (needs_apostrophe(text)) csv += '\'';
  for (const char letter : text) csv.append(letter == '"' ? 2 : 1, letter);
  if (is_quoted) csv += '"';
}

inline void append_csv_keys(std::string& csv, const Fields& fields, const std::string& writer,
                            PointKind points) {
  std::string json;
  JsonObjectWriter object(json);
  object.fields(fields, writer, points);
  object.close();
  append_csv_text(csv, json == "{}" ? "" : json);
}

inline void append_csv_point(std::string& csv, const Stroke& stroke, std::size_t point) {
  std::array<char, (max_number_length + 1) * (stroke_channels.size() + 1)> cells;
  char* out = cells.data();
  for (const auto& [name, member] : stroke_channels) {
    const std::vector<double>& values = stroke.*member;
    *out++ = ',';
    if (point >= values.size()) continue;
    out = is_finite(values[point]) ? print_number(out, values[point]) : std::copy_n("NaN", 3, out);
  }
  *out++ = ',';
  if (point < stroke.estimated.size()) *out++ = stroke.estimated[point] != 0 ? '1' : '0';
  *out++ = ',';
  *out++ = stroke.simultaneous ? '1' : '0';
  csv.append(cells.data(), static_cast<std::size_t>(out - cells.data()));
}

}  // namespace detail

/// Appends a row for each point of `ink`, under `ink_csv_header`; they read back as the same ink.
/// `number` must differ from that of the ink before. Text stays text in a spreadsheet. Thread-safe.
inline void append_ink_csv(std::string& csv, const Ink& ink, std::size_t number) {
  const Stroke none;
  for (std::size_t index = 0; index < std::max<std::size_t>(ink.strokes.size(), 1); ++index) {
    const Stroke& stroke = ink.strokes.empty() ? none : ink.strokes[index];
    const std::string place =
        std::to_string(number) + ',' + (ink.strokes.empty() ? "" : std::to_string(index));
    std::string names;
    detail::append_csv_text(names, ink.fields.get("id").value_or(""));
    detail::append_csv_text(names, ink.fields.get("label").value_or(""));
    detail::append_csv_text(names, ink.writer_of(stroke));
    for (std::size_t point = 0; point < std::max<std::size_t>(stroke.size(), 1); ++point) {
      detail::append_csv_point(csv += place, stroke, point);
      csv += names;
      if (point > 0) {
        csv += ",,\n";
        continue;
      }
      if (index > 0) csv += ',';
      if (index == 0) detail::append_csv_keys(csv, ink.fields, ink.writer, ink.points);
      detail::append_csv_keys(csv, stroke.fields, stroke.writer, PointKind::automatic);
      csv += '\n';
    }
  }
}

}  // namespace ductus
