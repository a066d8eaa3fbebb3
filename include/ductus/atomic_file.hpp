#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "ductus/result.hpp"

namespace ductus {

struct WriteOptions {
  bool owner_only = false;  ///< Mode 0600. Otherwise the old file's mode, or the usual one.
  bool replace = true;      ///< If false, a file that is already there is an error.
};

/// A file that appears whole or not at all (POSIX). The bytes go to a hidden file beside it, which
/// `commit` syncs and renames; until then, and after any failure, the old file is untouched.
/// A symbolic link is followed; a device or a pipe is written directly. Not thread-safe.
class AtomicFile {
 public:
  static Result<AtomicFile> create(const std::filesystem::path& path, WriteOptions options = {}) {
    AtomicFile file(path, options.replace);
    struct stat old {};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    if (exists && !options.replace) return file.failure(EEXIST);
    if (exists && !S_ISREG(old.st_mode)) {
      file.descriptor_ = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
    } else {
      std::error_code error;
      if (exists) file.target_ = std::filesystem::canonical(path, error);
      if (error) return file.failure(error.value());
      file.open_temporary(options.owner_only || exists ? 0600 : 0666);
      if (file.descriptor_ >= 0 && exists && !options.owner_only) {
        ::fchmod(file.descriptor_, old.st_mode & 0777U);
      }
    }
    if (file.descriptor_ < 0) return file.failure(errno);
    return file;
  }

  AtomicFile(AtomicFile&& other) noexcept
      : name_(std::move(other.name_)),
        target_(std::move(other.target_)),
        temporary_(std::exchange(other.temporary_, {})),
        descriptor_(std::exchange(other.descriptor_, -1)),
        replace_(other.replace_) {}
  AtomicFile& operator=(AtomicFile&&) = delete;
  ~AtomicFile() { discard(); }

  /// Where the bytes are until `commit`, for a signal handler to remove; empty for a device.
  [[nodiscard]] const std::filesystem::path& temporary_path() const { return temporary_; }

  /// Unbuffered, so pass large pieces. After a failure, `commit` fails too.
  Result<> write(std::string_view bytes) {
    while (!bytes.empty()) {
      const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) return failure(errno);
      if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return {};
  }

  /// Puts the file in its place. Call it once.
  Result<> commit() {
    if (!temporary_.empty() && ::fsync(descriptor_) != 0) return failure(errno);
    if (::close(std::exchange(descriptor_, -1)) != 0) return failure(errno);
    if (temporary_.empty()) return {};
    // Unlike rename, link refuses a name that another process has taken meanwhile.
    const auto publish = replace_ ? ::rename : ::link;
    if (publish(temporary_.c_str(), target_.c_str()) != 0) return failure(errno);
    if (replace_) temporary_.clear();
    discard();
    sync_folder();
    return {};
  }

 private:
  AtomicFile(const std::filesystem::path& path, bool replace)
      : name_(path.string()), target_(path), replace_(replace) {}

  void open_temporary(mode_t mode) {
    const std::string stem = ".ductus-" + std::to_string(::getpid()) + "-";
    for (unsigned attempt = 0; descriptor_ < 0; ++attempt) {
      const auto path = target_.parent_path() / (stem + std::to_string(attempt) + ".tmp");
      descriptor_ = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
      if (descriptor_ >= 0) temporary_ = path;
      if (descriptor_ < 0 && errno != EEXIST) return;
    }
  }

  /// Makes the new name survive a power cut, where the file system allows.
  void sync_folder() const {
    const int folder = ::open((target_.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC);
    if (folder < 0) return;
    ::fsync(folder);
    ::close(folder);
  }

  void discard() {
    if (descriptor_ >= 0) ::close(std::exchange(descriptor_, -1));
    if (!temporary_.empty()) ::unlink(std::exchange(temporary_, {}).c_str());
  }

  Error failure(int code) {
    discard();
    if (code == EEXIST) return {name_ + " already exists"};
    return {"cannot write " + name_ + ": " + std::generic_category().message(code)};
  }

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  int descriptor_ = -1;
  bool replace_;
};

/// Writes `bytes` as one `AtomicFile`. The error names the path and the cause.
inline Result<> write_file(const std::filesystem::path& path, std::string_view bytes,
                           WriteOptions options = {}) {
  auto file = AtomicFile::create(path, options);
  if (!file) return file.error();
  if (auto written = file->write(bytes); !written) return written;
  return file->commit();
}

}  // namespace ductus
