#pragma once

#include <cstddef>
#include <filesystem>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ductus/ink.hpp"
#include "ductus/io/document.hpp"
#include "ductus/io/open.hpp"
#include "ductus/io/options.hpp"
#include "ductus/io/splitter.hpp"
#include "ductus/result.hpp"

namespace ductus {

/// Reads inks one at a time, in any supported format. NDJSON and arrays of inks may be of any
/// length, and a broken line costs only that line. Not thread-safe. The input must outlive it.
class InkReader {
 public:
  explicit InkReader(std::istream& stream, ReadOptions options = {})
      : splitter_(stream), options_(std::move(options)) {}
  explicit InkReader(std::string_view bytes, ReadOptions options = {})
      : splitter_(bytes), options_(std::move(options)) {}

  /// The next ink, validated, or an error that names its line; nothing at the end.
  std::optional<Result<Ink>> next() {
    while (taken_ == parsed_.inks.size() + parsed_.errors.size()) {
      const auto document = splitter_.next();
      if (!document) return std::nullopt;
      parsed_ = *document ? parse_document(**document, options_) : Parsed{{}, {document->error()}};
      taken_ = 0;
    }
    const std::size_t index = taken_++;
    if (index < parsed_.inks.size()) return std::move(parsed_.inks[index]);
    const Error& error = parsed_.errors[index - parsed_.inks.size()];
    return splitter_.line() == 0 ? error : error.in("line " + std::to_string(splitter_.line()));
  }

  /// All the inks that are left, or the first error.
  Result<std::vector<Ink>> all() {
    std::vector<Ink> inks;
    while (auto ink = next()) {
      if (!*ink) return ink->error();
      inks.push_back(std::move(**ink));
    }
    return inks;
  }

 private:
  DocumentSplitter splitter_;
  ReadOptions options_;
  Parsed parsed_;
  std::size_t taken_ = 0;
};

/// Every ink in `bytes`, in any supported format, validated; or the first error. Thread-safe.
inline Result<std::vector<Ink>> read_inks(std::string_view bytes, const ReadOptions& options = {}) {
  return InkReader(bytes, options).all();
}

/// As `read_inks`, for input that must hold exactly one ink.
inline Result<Ink> read_ink(std::string_view bytes, const ReadOptions& options = {}) {
  auto inks = read_inks(bytes, options);
  if (!inks) return inks.error();
  if (inks->size() != 1) return Error{"expected one ink, found " + std::to_string(inks->size())};
  return std::move(inks->front());
}

/// As `read_inks`, from a file. The error starts with the path.
inline Result<std::vector<Ink>> read_ink_file(const std::filesystem::path& path,
                                              const ReadOptions& options = {}) {
  const auto file = open_input(path);
  auto inks = file ? InkReader(**file, options).all() : file.error();
  if (!inks) return inks.error().in(path.string());
  return inks;
}

}  // namespace ductus
