#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>

#include "ductus/io.hpp"
#include "support/scratch.hpp"

namespace ductus::testing {

/// JSON that is easier to write in a test: each apostrophe becomes a double quote.
inline std::string json(std::string text) {
  std::ranges::replace(text, '\'', '"');
  return text;
}

/// Each ink of `bytes` as ink JSON without its quotes, and each error after a "!", joined by " ".
inline std::string read_back(std::string_view bytes, const ReadOptions& options = {}) {
  std::string text;
  InkReader reader(bytes, options);
  while (const auto ink = reader.next()) {
    std::string line = *ink ? to_ink_json(**ink) : "!" + ink->error().message;
    std::erase(line, '"');
    text += (text.empty() ? "" : " ") + line;
  }
  return text;
}

inline void expect_read(std::string_view bytes, const std::string& expected,
                        const ReadOptions& options = {}) {
  CAPTURE(bytes.substr(0, 300));
  CHECK(read_back(bytes, options) == expected);
}

inline void expect_refusal(std::string_view bytes, std::string_view cause,
                           const ReadOptions& options = {}) {
  const std::string message = read_inks(bytes, options).error().message;
  CAPTURE(bytes.substr(0, 300));
  CAPTURE(message);
  CHECK(contains(message, cause));
}

inline Ink ink_of(std::string_view bytes, const ReadOptions& options = {}) {
  Result<Ink> ink = read_ink(bytes, options);
  REQUIRE_MESSAGE(ink, ink.error().message);
  return *ink;
}

inline std::string joined(std::initializer_list<std::string_view> pieces) {
  std::string text;
  for (const std::string_view piece : pieces) text += piece;
  return text;
}

inline std::string repeated(std::string_view piece, std::size_t count) {
  std::string text;
  text.reserve(piece.size() * count);
  while (count-- > 0) text += piece;
  return text;
}

}  // namespace ductus::testing
