#pragma once

#include "input_options.hpp"

namespace ductus::cli {

struct ConvertOptions {
  InputOptions input;
};

int run_convert(const ConvertOptions& options);

}  // namespace ductus::cli
