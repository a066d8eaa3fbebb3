#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "ductus/ink.hpp"
#include "ductus/io/channels.hpp"
#include "ductus/io/json/string.hpp"
#include "ductus/number.hpp"

namespace ductus {
namespace detail {

/// Writes one JSON object, member by member.
class JsonObjectWriter {
 public:
  explicit JsonObjectWriter(std::string& json) : json_(json) { json_ += '{'; }

  /// Starts a member; the caller appends its value to the returned text.
  std::string& member(std::string_view key) {
    if (json_.back() != '{') json_ += ',';
    append_json_string(json_, key);
    return json_ += ':';
  }

  void field(const Field& field) {
    member(field.key);
    if (field.is_text) return append_json_string(json_, field.value);
    json_ += field.value;
  }

  /// The fields and the writer. A writer that was read as a number is written as that number.
  void fields(const Fields& fields, const std::string& writer, PointKind points) {
    bool has_writer = false;
    for (const Field& entry : fields.entries) {
      const bool is_the_number = !entry.is_text && entry.value == writer;
      if (entry.key == "writer" && !writer.empty() && !is_the_number) continue;
      if (entry.key == "points" && points != PointKind::automatic) continue;
      has_writer = has_writer || entry.key == "writer";
      field(entry);
    }
    if (!writer.empty() && !has_writer) append_json_string(member("writer"), writer);
    if (points != PointKind::automatic) append_json_string(member("points"), name_of(points));
  }

  void close() { json_ += '}'; }

 private:
  std::string& json_;
};

inline void append_estimated(JsonObjectWriter& object, std::span<const std::uint8_t> estimated) {
  const auto recorded = static_cast<std::size_t>(std::count(estimated.begin(), estimated.end(), 0));
  if (recorded == estimated.size()) return;
  std::string& json = object.member("estimated");
  if (recorded == 0) {
    json += "true";
    return;
  }
  json += '[';
  for (const std::uint8_t flag : estimated) json += flag != 0 ? "true," : "false,";
  json.back() = ']';
}

inline void append_stroke_json(std::string& json, const Stroke& stroke) {
  JsonObjectWriter object(json);
  for (const auto& [name, values] : stroke_channels) {
    const bool required = values == &Stroke::x || values == &Stroke::y;
    if (required || !(stroke.*values).empty()) {
      append_json_numbers(object.member(name), stroke.*values);
    }
  }
  append_estimated(object, stroke.estimated);
  if (stroke.simultaneous) object.member("simultaneous") += "true";
  object.fields(stroke.fields, stroke.writer, PointKind::automatic);
  object.close();
}

}  // namespace detail

/// Appends `ink` as one object of ink JSON, without a line break. Numbers read back exactly, and
/// one that is not finite becomes `null`. Thread-safe.
inline void append_ink_json(std::string& json, const Ink& ink) {
  detail::JsonObjectWriter object(json);
  object.fields(ink.fields, ink.writer, ink.points);
  object.member("strokes") += '[';
  for (const Stroke& stroke : ink.strokes) {
    if (json.back() != '[') json += ',';
    detail::append_stroke_json(json, stroke);
  }
  json += ']';
  object.close();
}

/// `append_ink_json` into a new string.
inline std::string to_ink_json(const Ink& ink) {
  std::string json;
  append_ink_json(json, ink);
  return json;
}

}  // namespace ductus
