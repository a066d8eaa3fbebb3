#pragma once

#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "ductus/atomic_file.hpp"
#include "ductus/result.hpp"

namespace ductus::cli {

/// Ctrl-C runs no destructor, and would leave a hidden file as large as the output so far.
inline void remove_when_interrupted(const std::string& path) {
  static std::array<char, 4096> doomed{};
  if (path.size() >= doomed.size()) return;
  doomed[path.copy(doomed.data(), path.size())] = '\0';
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    const auto before = std::signal(number, [](int caught) {
      ::unlink(doomed.data());
      std::signal(caught, SIG_DFL);
      std::raise(caught);
    });
    if (before == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

/// Standard output, or a file that appears only when it is whole.
class Output {
 public:
  static Result<Output> open(const std::string& path) {
    Output output;
    if (path.empty() || path == "-") return output;
    auto file = AtomicFile::create(path);
    if (!file) return file.error();
    remove_when_interrupted(file->temporary_path().string());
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
