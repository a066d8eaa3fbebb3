#pragma once

#include <optional>

#include "input_options.hpp"

namespace ductus::cli {

struct ConvertOptions {
  InputOptions input;
  std::optional<bool> as_csv;  ///< If not set, the output file's extension tells.
};

int run_convert(const ConvertOptions& options);

}  // namespace ductus::cli
