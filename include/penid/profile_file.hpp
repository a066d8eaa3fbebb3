#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <system_error>

#include "ductus/atomic_file.hpp"
#include "penid/profile.hpp"

namespace penid {

struct SaveOptions {
  bool replace = false;  ///< Otherwise a file that is already there is an error.
};

/// Writes the profile so that only its owner can read it. After a failure, a kill or a full disk,
/// the old file is whole. The error names the path. Thread-safe.
inline Result<> save_profile(const Profile& profile, const std::filesystem::path& path,
                             const SaveOptions& options = {}) {
  return ductus::write_file(path, profile.to_bytes(),
                            {.owner_only = true, .replace = options.replace});
}

/// Fails if the file cannot be read, or as `Profile::from_bytes` does. Thread-safe.
DUCTUS_PER_ISA inline Result<Profile> load_profile(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string start(detail::profile_magic.size(), '\0');
  file.read(start.data(), static_cast<std::streamsize>(start.size()));
  if (!file && !file.eof()) {
    return Error{"cannot read " + path.string() + ": " + std::generic_category().message(errno)};
  }
  std::ostringstream bytes;
  bytes << start;
  if (start == detail::profile_magic) bytes << file.rdbuf();  // anything else may be endless
  auto profile = Profile::from_bytes(bytes.str());
  return profile ? profile : profile.error().in(path.string());
}

}  // namespace penid
