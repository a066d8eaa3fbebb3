#pragma once

#include <cstddef>
#include <cstdint>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ductus/io/splitter.hpp"
#include "input_options.hpp"
#include "pipeline.hpp"

namespace ductus::cli {

/// A document that has not been parsed yet, or the error that stands in its place.
struct Piece {
  Source source;
  Result<std::string> text;
};

/// The files that the command line names, read one after another. Not thread-safe.
class Inputs {
 public:
  /// Lists the folders. Fails if the output would replace an input.
  static Result<Inputs> find(const InputOptions& options);

  /// The next batch's worth of documents; none at the end. On a pipe it waits only for the first.
  std::vector<Piece> next_pieces();

  /// How much has been read, from 0 to 1; nothing if the size is not known.
  [[nodiscard]] std::optional<double> fraction_read() const;

 private:
  struct File {
    std::string path;
    std::optional<std::uintmax_t> size{};  ///< Only a regular file has one.
    Result<> found{};
    std::string name_in_folder{};
  };

  void add_file(const std::string& path);
  void add_folder(const std::string& path);
  Result<> open(const File& file);
  void close();

  std::vector<File> files_;
  std::size_t current_ = 0;
  std::unique_ptr<std::istream> stream_;
  std::optional<DocumentSplitter> splitter_;
  std::uintmax_t total_bytes_ = 0;
  std::uintmax_t finished_bytes_ = 0;
  bool has_pipe_ = false;
};

}  // namespace ductus::cli
