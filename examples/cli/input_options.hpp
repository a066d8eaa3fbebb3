#pragma once

#include <string>
#include <vector>

#include "ductus/io/options.hpp"

namespace ductus::cli {

/// What every command that reads ink is told.
struct InputOptions {
  std::vector<std::string> paths;  ///< Files, folders, or `-` for standard input.
  std::string output;              ///< Empty, or `-`, for standard output.
  unsigned threads = 0;            ///< 0 for every core.
  ReadOptions reading;
  std::string model;  ///< The command's model, which the output must not replace either.
};

}  // namespace ductus::cli
