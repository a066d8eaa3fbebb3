#include "convert.hpp"

#include <cstddef>

#include "ductus/io/text/write_csv.hpp"
#include "pipeline.hpp"

namespace ductus::cli {

int run_convert(const ConvertOptions& options) {
  const std::string& output = options.input.output;
  const bool is_csv_file = output.ends_with(".csv") || output.ends_with(".CSV");
  if (options.to.empty() ? !is_csv_file : options.to == "json") {
    return run_pipeline(options.input, [] { return [](const Batch&) {}; });
  }
  InputOptions input = options.input;
  input.threads = 1;  // The inks are numbered as they come.
  const auto make_worker = [] {
    return [number = std::size_t{0}](const Batch& batch) mutable {
      for (std::size_t index = 0; index < batch.inks.size(); ++index) {
        append_ink_csv(batch.texts[index], batch.inks[index], number++);
      }
    };
  };
  return run_pipeline(input, make_worker,
                      {.own_text = true, .header = std::string(ink_csv_header)});
}

}  // namespace ductus::cli
