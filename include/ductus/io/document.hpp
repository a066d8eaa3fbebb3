#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "ductus/ink.hpp"
#include "ductus/io/json/log.hpp"
#include "ductus/io/json/read.hpp"
#include "ductus/io/options.hpp"
#include "ductus/io/parsed.hpp"
#include "ductus/io/splitter.hpp"
#include "ductus/io/text/csv.hpp"
#include "ductus/io/text/unipen.hpp"
#ifndef DUCTUS_NO_XML
#include "ductus/io/xml/read.hpp"
#endif

namespace ductus {
namespace detail {

#ifdef DUCTUS_NO_XML
inline Result<> read_xml(std::string_view, Collector&, const ColumnMap&, const ReadOptions&) {
  return Error{"this is XML, and Ductus was built without its XML readers (DUCTUS_XML)"};
}
#endif

inline Result<> read_any(const Document& document, Collector& collector,
                         const ReadOptions& options) {
  const auto map = ColumnMap::parse(options.columns);
  if (!map) return map.error();
  const std::string_view text = document.text;
  const std::string_view content = trimmed(text);
  if (document.line == 0) {
    if (content.empty()) return Error{"it is empty"};
    const bool is_utf16 = text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff");
    if (content.starts_with('<') || (is_utf16 && contains(text.substr(0, 4), "<"))) {
      return read_xml(text, collector, *map, options);
    }
    if (is_utf16) return Error{"it is UTF-16 text; save it as UTF-8"};
    if (text.substr(0, 64).find('\0') != text.npos) {
      return Error{"it is not text; if it is compressed or an archive, unpack it first"};
    }
    if (is_unipen_keyword(content)) return UnipenReader(collector, options).read(text);
    if (is_json_log(content)) return read_json_log(text, collector, *map, options);
    if (!starts_json(content)) return read_text_table(text, collector, *map, options);
  }
  const JsonCursor json(text, std::max<std::size_t>(document.line, 1));
  return JsonReader(json, collector, *map, options).read();
}

/// Text in another encoding would lose letters on its way into JSON, and two names could become
/// one.
inline Result<> check_encoding(const Ink& ink) {
  Result<> checked;
  const auto check = [&](const std::string& text) {
    if (checked && !is_utf8(text))
      checked = Error{excerpt(text) + " is not UTF-8; save the file as UTF-8"};
  };
  const auto check_all = [&](const auto& owner) {
    check(owner.writer);
    for (const Field& field : owner.fields.entries) {
      check(field.key);
      check(field.value);
    }
  };
  check_all(ink);
  std::ranges::for_each(ink.strokes, check_all);
  return checked;
}

}  // namespace detail

/// The valid inks of one document, and an error for each thing that was left out. Thread-safe.
inline Parsed parse_document(const Document& document, const ReadOptions& options = {}) {
  detail::Collector collector;
  const Result<> read = detail::read_any(document, collector, options);
  Parsed parsed = std::move(collector.parsed());
  if (!read) {
    parsed.inks.clear();
    parsed.errors.resize(std::min<std::size_t>(parsed.errors.size(), 3));
    parsed.errors.push_back(read.error());
  }
  const bool has_several = parsed.inks.size() > 1;
  std::size_t number = 0;
  std::erase_if(parsed.inks, [&](const Ink& ink) {
    ++number;
    Result<> valid = detail::validate_read(ink);
    if (valid) valid = detail::check_encoding(ink);
    if (valid) return false;
    const Error& error = valid.error();
    parsed.errors.push_back(has_several ? error.in("ink " + std::to_string(number)) : error);
    return true;
  });
  return parsed;
}

}  // namespace ductus
