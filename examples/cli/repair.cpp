#include "ditto/repair.hpp"

#include <atomic>
#include <cstddef>
#include <iostream>
#include <memory>

#include "pipeline.hpp"
#include "table.hpp"
#include "timing.hpp"

namespace ductus::cli {

int run_repair(const RepairOptions& options) {
  const auto model = options.model.load();
  if (!model) return report(model.error());
  std::atomic<std::size_t> seen = 0, faulty = 0;
  const auto make_worker = [&]() -> Worker {
    const auto predictor = std::make_shared<ditto::Predictor>(*model, options.model.precision);
    return [&, predictor](const Batch& batch) {
      for (std::size_t i = 0; i < batch.inks.size(); ++i) {
        const auto findings = options.check ? ditto::check_times(*predictor, batch.inks[i])
                                            : ditto::repair(*predictor, batch.inks[i]);
        if (!findings) {
          batch.results[i] = findings.error();
          continue;
        }
        ++seen;
        if (!findings->empty()) ++faulty;
        if (!options.check) continue;
        for (const ditto::Finding& finding : *findings) {
          batch.texts[i] += printable(batch.sources[i].name()) + ": " + finding.message + "\n";
        }
      }
    };
  };
  const int status = run_pipeline(options.input, make_worker, {.own_text = options.check});
  if (seen == 0) return status;
  std::cerr << "ductus: " << (options.check ? "doubtful times in " : "repaired ") << faulty
            << " of " << seen << (seen == 1 ? " ink\n" : " inks\n");
  return status;
}

}  // namespace ductus::cli
