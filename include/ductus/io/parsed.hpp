#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ductus/ink.hpp"
#include "ductus/io/limits.hpp"
#include "ductus/result.hpp"

namespace ductus {

/// What one document holds. A broken row of a table costs only that row, so there may be both.
struct Parsed {
  std::vector<Ink> inks;
  std::vector<Error> errors;
};

namespace detail {

/// Gathers a document's inks, within the limits.
class Collector {
 public:
  /// Call it for each ink or stroke before making it.
  Result<> make_room(std::size_t strokes = 1) {
    if ((strokes_ += strokes) > max_strokes) return over_limit(max_strokes, "strokes");
    return {};
  }

  /// Call it for each key that is kept, since one text may be copied to many inks.
  Result<> make_room_for_text(std::string_view text) {
    if (++fields_ > max_fields) return over_limit(max_fields, "keys");
    if ((text_bytes_ += text.size()) > max_document_bytes)
      return over_limit(max_document_bytes, "bytes of text");
    return {};
  }

  /// Notes a row that is left out. Fails once there are so many that this cannot be the format.
  Result<> skip_line(std::size_t line, const Error& error) {
    parsed_.errors.push_back(error.in("line " + std::to_string(line)));
    if (parsed_.errors.size() <= max_broken_rows) return {};
    return over_limit(max_broken_rows, "broken rows");
  }

  Ink& add(Ink ink) { return parsed_.inks.emplace_back(std::move(ink)); }
  Parsed& parsed() { return parsed_; }

 private:
  Parsed parsed_;
  std::size_t strokes_ = 0;
  std::size_t fields_ = 0;
  std::size_t text_bytes_ = 0;
};

}  // namespace detail
}  // namespace ductus
