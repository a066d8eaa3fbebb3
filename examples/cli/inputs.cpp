#include "inputs.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <iostream>
#include <string_view>
#include <system_error>
#include <utility>

#include "ductus/io/open.hpp"

namespace ductus::cli {
namespace {

namespace fs = std::filesystem;

// Enough to share out each load of a model's weights, and little enough to stay in the cache.
constexpr std::size_t batch_documents = 64;
constexpr std::size_t batch_bytes = std::size_t{256} << 10U;

bool has_ink_extension(const fs::path& path) {
  constexpr std::array<std::string_view, 15> extensions{
      ".json", ".ndjson", ".jsonl", ".svg", ".inkml", ".ink", ".xml",   ".csv",
      ".tsv",  ".txt",    ".svc",   ".unp", ".dat",   ".hwr", ".unipen"};
  std::string extension = path.extension().string();
  for (char& letter : extension) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return std::ranges::find(extensions, extension) != extensions.end();
}

/// A pipe may rightly carry no ink, but an empty file is a mistake.
bool is_empty_pipe(const std::string& path, const Result<Document>& document) {
  return path == "-" && document && document->text.empty();
}

}  // namespace

Result<Inputs> Inputs::find(const InputOptions& options) {
  Inputs inputs;
  std::error_code ignored;
  for (const std::string& path : options.paths) {
    if (path != "-" && fs::is_directory(path, ignored)) {
      inputs.add_folder(path);
    } else {
      inputs.add_file(path);
    }
  }
  // Standard output counts too: `>> input` would feed the program its own output for ever.
  const bool named = !options.output.empty() && options.output != "-";
  const fs::path output = named ? options.output : "/dev/stdout";
  if (!fs::is_regular_file(output, ignored)) return inputs;
  std::vector<std::string> read{options.model};
  for (const File& file : inputs.files_) read.push_back(file.path);
  for (const std::string& path : read) {
    if (fs::equivalent(path == "-" ? "/dev/stdin" : path, output, ignored)) {
      return Error{"the output would replace the input " + path + "; write it elsewhere"};
    }
  }
  return inputs;
}

void Inputs::add_file(const std::string& path) {
  File& file = files_.emplace_back(File{path});
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path == "-" ? "/dev/stdin" : path, error);
  if (error) {
    has_pipe_ = true;
  } else {
    file.size = size;
    total_bytes_ += size;
  }
}

void Inputs::add_folder(const std::string& path) {
  std::vector<std::string> found;
  std::size_t skipped = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code ignored;
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(ignored) && has_ink_extension(entry->path())) {
      found.push_back(entry->path().string());
    } else if (!entry->is_directory(ignored)) {
      ++skipped;
    }
  }
  std::ranges::sort(found);
  for (const std::string& file : found) {
    add_file(file);
    files_.back().name_in_folder = fs::path(file).lexically_relative(path).string();
  }
  if (error || found.empty()) {
    files_.push_back({path, 0, Error{error ? error.message() : "the folder holds no ink files"}});
  }
  if (skipped > 0) {
    report({path + ": passed over " + std::to_string(skipped) +
            (skipped == 1 ? " file" : " files") + " without the extension of an ink format"});
  }
}

Result<> Inputs::open(const File& file) {
  if (!file.found) return file.found;
  if (file.path != "-") {
    auto stream = open_input(file.path);
    if (!stream) return stream.error();
    stream_ = std::move(*stream);
  }
  splitter_.emplace(stream_ ? *stream_ : std::cin);
  return {};
}

void Inputs::close() {
  splitter_.reset();
  stream_.reset();
  finished_bytes_ += files_[current_++].size.value_or(0);
}

std::vector<Piece> Inputs::next_pieces() {
  std::vector<Piece> pieces;
  std::size_t bytes = 0;
  while (current_ < files_.size() && pieces.size() < batch_documents && bytes < batch_bytes) {
    const File& file = files_[current_];
    if (!pieces.empty() && !file.size && (!splitter_ || splitter_->may_wait())) break;
    Source source{file.path == "-" ? std::string_view("standard input") : file.path,
                  file.name_in_folder};
    if (const Result<> opened = splitter_ ? Result<>() : open(file); !opened) {
      pieces.push_back({source, opened.error()});
      close();
    } else if (const auto document = splitter_->next();
               !document || is_empty_pipe(file.path, *document)) {
      close();
    } else {
      // A file of one line, with or without its line break, is one document.
      const bool is_all =
          splitter_->line() == 1 && file.size && splitter_->bytes_read() + 2 >= *file.size;
      source.line = is_all ? 0 : splitter_->line();
      pieces.push_back({source, *document ? Result<std::string>(std::string((*document)->text))
                                          : document->error()});
      bytes += *document ? (*document)->text.size() : 0;
    }
  }
  return pieces;
}

std::optional<double> Inputs::fraction_read() const {
  if (has_pipe_ || total_bytes_ == 0) return std::nullopt;
  const std::uintmax_t read = finished_bytes_ + (splitter_ ? splitter_->bytes_read() : 0);
  return std::min(1.0, static_cast<double>(read) / static_cast<double>(total_bytes_));
}

}  // namespace ductus::cli
