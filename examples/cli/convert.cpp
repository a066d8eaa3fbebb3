#include "convert.hpp"

#include "pipeline.hpp"

namespace ductus::cli {

int run_convert(const ConvertOptions& options) {
  return run_pipeline(options.input, [] { return [](const Batch&) {}; });
}

}  // namespace ductus::cli
