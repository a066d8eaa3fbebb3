#pragma once

#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "ductus/ink.hpp"
#include "ductus/io/document.hpp"
#include "ductus/io/options.hpp"
#include "ductus/io/splitter.hpp"
#include "ductus/result.hpp"

namespace ductus {

/// Opens a file for an `InkReader`. The error gives the cause, without the path.
inline Result<std::unique_ptr<std::istream>> open_input(const std::filesystem::path& path) {
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
    return Error{"it is a folder, not a file"};
  }
  std::unique_ptr<std::istream> file = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (!*file) return Error{std::generic_category().message(errno)};
  return file;
}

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
    while (taken_ == inks_.size()) {
      const auto document = splitter_.next();
      if (!document) return std::nullopt;
      auto inks = *document ? parse_document(**document, options_) : document->error();
      if (!inks && splitter_.line() == 0) return inks.error();
      if (!inks) return inks.error().in("line " + std::to_string(splitter_.line()));
      inks_ = std::move(*inks);
      taken_ = 0;
    }
    return std::move(inks_[taken_++]);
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
  std::vector<Ink> inks_;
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
