#pragma once

#include <cstddef>
#include <string>

#include "ductus/result.hpp"
#include "ductus/validate.hpp"

namespace ductus {

// Input past one of these, or past `max_points`, is refused as soon as the limit is reached.

/// The most bytes in one document. In a list of inks, each line or element is a document.
inline constexpr std::size_t max_document_bytes = std::size_t{256} << 20U;

/// The most strokes in one document.
inline constexpr std::size_t max_strokes = 1'000'000;

/// The most keys that pass through in one document.
inline constexpr std::size_t max_fields = 5'000'000;

/// The most columns in a table, and attributes on an XML element.
inline constexpr std::size_t max_columns = 1024;

/// The most channels in an InkML trace.
inline constexpr std::size_t max_trace_channels = 64;

/// The most rows of one table that are reported and passed over.
inline constexpr std::size_t max_broken_rows = 100;

/// The most tags and attributes in one XML document, counted each time that they are used.
inline constexpr std::size_t max_xml_nodes = 5'000'000;

/// The most lines and curves in one SVG path.
inline constexpr std::size_t max_path_segments = 2'000'000;

/// How deeply JSON values and XML elements may nest.
inline constexpr std::size_t max_nesting = 256;

namespace detail {

inline Error over_limit(std::size_t limit, const char* things) {
  return {"over the limit of " + std::to_string(limit) + " " + things};
}

}  // namespace detail
}  // namespace ductus
