#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "ductus/ink.hpp"
#include "ductus/io/json/ink_json.hpp"
#include "ductus/io/options.hpp"
#include "ductus/io/splitter.hpp"
#include "ductus/validate.hpp"

namespace ductus {
namespace detail {

inline Result<> validate_read(const Ink& ink) {
  if (auto valid = validate(ink); !valid) return valid;
  for (std::size_t index = 0; index < ink.strokes.size(); ++index) {
    const Stroke& stroke = ink.strokes[index];
    if (stroke.recorded_t.empty()) continue;
    if (auto valid = check_channel("recorded_t", stroke.recorded_t, stroke.size(), true); !valid) {
      return Error{"stroke " + std::to_string(index) + ", " + valid.error().message};
    }
  }
  return {};
}

}  // namespace detail

/// The validated inks of one document: all of them, or an error. Thread-safe.
inline Result<std::vector<Ink>> parse_document(const Document& document,
                                               const ReadOptions& /*options*/ = {}) {
  std::vector<Ink> inks;
  detail::JsonCursor json(document.text, std::max<std::size_t>(document.line, 1));
  while (!json.at_end()) {
    auto ink = detail::InkJsonReader(json).read();
    if (!ink) return ink.error();
    if (auto valid = detail::validate_read(*ink); !valid) return valid.error();
    inks.push_back(std::move(*ink));
  }
  return inks;
}

}  // namespace ductus
