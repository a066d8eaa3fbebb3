#pragma once

#include <string>

#include "input_options.hpp"

namespace ductus::cli {

struct ConvertOptions {
  InputOptions input;
  std::string to;  ///< "json" or "csv"; if empty, the output file's extension tells.
};

int run_convert(const ConvertOptions& options);

}  // namespace ductus::cli
