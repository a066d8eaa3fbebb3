#pragma once

// Ink JSON alone, in and out. It compiles several times faster than "ductus/io.hpp".

#include <string_view>

#include "ductus/ink.hpp"
#include "ductus/io/json/ink_json.hpp"
#include "ductus/io/json/write.hpp"
#include "ductus/result.hpp"

namespace ductus {

/// The one object of ink JSON in `text`, validated and otherwise as it is. Thread-safe.
inline Result<Ink> parse_ink_json(std::string_view text) {
  detail::JsonCursor json(text);
  Result<Ink> ink = detail::InkJsonReader(json).read();
  if (!json.at_end()) json.expected("the end");
  if (json.failed()) return json.error();
  if (auto valid = detail::validate_read(*ink); !valid) return valid.error();
  return ink;
}

}  // namespace ductus
