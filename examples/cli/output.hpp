#pragma once

#include <cerrno>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "ductus/atomic_file.hpp"
#include "ductus/result.hpp"

namespace ductus::cli {

/// Standard output, or a file that appears only when it is whole.
class Output {
 public:
  static Result<Output> open(const std::string& path) {
    Output output;
    if (path.empty() || path == "-") return output;
    auto file = AtomicFile::create(path);
    if (!file) return file.error();
    output.file_.emplace(std::move(*file));
    return output;
  }

  Result<> write(std::string_view text) {
    if (file_) return file_->write(text);
    const bool whole = std::fwrite(text.data(), 1, text.size(), stdout) == text.size();
    if (whole && std::fflush(stdout) == 0) return {};
    return Error{"cannot write to standard output: " + std::generic_category().message(errno)};
  }

  Result<> finish() { return file_ ? file_->commit() : Result<>(); }

 private:
  std::optional<AtomicFile> file_;
};

}  // namespace ductus::cli
