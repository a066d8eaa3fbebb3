#include "convert.hpp"

#include "pipeline.hpp"

namespace ductus::cli {

int run_convert(const ConvertOptions& options) {
  return run_pipeline(options.input, [] { return [](const Batch&) {}; },
                      {.as_csv = options.as_csv});
}

}  // namespace ductus::cli
