#pragma once

// What a checkpoint says of itself.

#include <charconv>
#include <ditto/network/weights.hpp>
#include <ductus/result.hpp>
#include <map>
#include <string>

namespace ditto::detail {

inline constexpr std::size_t checkpoint_version = 1;

using Metadata = std::map<std::string, std::string>;

/// The empty string if the key is missing.
inline std::string metadata_text(const Metadata& metadata, const char* key) {
  const auto entry = metadata.find(key);
  return entry == metadata.end() ? "" : entry->second;
}

inline ductus::Error bad_metadata(const Metadata& metadata, const char* key,
                                  const std::string& expected) {
  const std::string text = metadata_text(metadata, key).substr(0, 40);
  return {std::string("metadata ") + key + " is " + (text.empty() ? "missing" : '"' + text + '"') +
          "; expected " + expected};
}

inline ductus::Result<std::size_t> metadata_number(const Metadata& metadata, const char* key,
                                                   std::size_t least, std::size_t most) {
  const std::string text = metadata_text(metadata, key);
  std::size_t number = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (failure == std::errc{} && end == text.data() + text.size() && number >= least &&
      number <= most) {
    return number;
  }
  return bad_metadata(
      metadata, key,
      "a whole number from " + std::to_string(least) + " to " + std::to_string(most));
}

inline ductus::Result<> check_format(const Metadata& metadata) {
  if (metadata_text(metadata, "format") != "ductus-ditto") {
    return bad_metadata(metadata, "format", "\"ductus-ditto\"").in("not a Ductus checkpoint");
  }
  const auto version = metadata_number(metadata, "format_version", 1, 1'000'000);
  if (!version) return version.error();
  if (*version <= checkpoint_version) return {};
  return ductus::Error{"format version " + std::to_string(*version) +
                       " needs a later release of Ductus; this one reads up to version " +
                       std::to_string(checkpoint_version)};
}

inline ductus::Result<Architecture> read_architecture(const Metadata& metadata) {
  const std::string kind = metadata_text(metadata, "architecture");
  const std::string attention = metadata_text(metadata, "attention");
  const bool paper = kind == "paper";
  if (!paper && kind != "aligned")
    return bad_metadata(metadata, "architecture", "paper or aligned");
  if (attention != "true" && (attention != "false" || !paper)) {
    return bad_metadata(metadata, "attention", paper ? "true or false" : "true");
  }

  Architecture a{.kind = paper ? Architecture::Kind::paper : Architecture::Kind::aligned,
                 .attention = attention == "true"};
  struct Size {
    const char* key;
    std::size_t& value;
    std::size_t least, most;
  };
  for (const Size& size :
       {Size{"inputs", a.inputs, 1, 256}, Size{"outputs", a.outputs, 1, 256},
        Size{"width", a.width, 2, 1024}, Size{"depth", a.depth, paper ? 1U : 2U, max_depth},
        Size{"window", a.window, 2, 4096}, Size{"overlap", a.overlap, 0, 2048}}) {
    const auto number = metadata_number(metadata, size.key, size.least, size.most);
    if (!number) return number.error();
    size.value = *number;
  }
  if (a.width % 2 != 0) return bad_metadata(metadata, "width", "an even number");
  if (a.overlap > a.window / 2) return bad_metadata(metadata, "overlap", "at most half the window");
  return a;
}

}  // namespace ditto::detail
