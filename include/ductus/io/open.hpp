#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <istream>
#include <memory>
#include <system_error>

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

}  // namespace ductus
