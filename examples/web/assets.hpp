#pragma once

#include <span>
#include <string_view>

namespace ductus::web {

/// A file of the page, compiled in by embed.cmake.
struct Asset {
  std::string_view path;
  std::string_view bytes;
};

std::span<const Asset> assets();

}  // namespace ductus::web
