#include "ditto/compare.hpp"

#include <cstddef>
#include <string>
#include <vector>

#include "pipeline.hpp"
#include "table.hpp"
#include "timing.hpp"

namespace ductus::cli {
namespace {

std::string design_name(const LoadedInks& loaded, std::size_t design) {
  const std::string& source = loaded.sources[design];
  for (const char* key : {"label", "name", "id"}) {
    const std::string name(loaded.inks[design].fields.get(key).value_or(""));
    const bool is_the_file = source.ends_with('/' + name);
    if (!name.empty() && !is_the_file) return (name + " (").append(source) + ")";
  }
  return source;
}

std::string verdict(double ms, double next_ms) {
  if (ditto::too_close_to_call(ms, next_ms)) return "too close to call";
  const double percent = std::min(99.0, 100 * ditto::chance_faster(ms, next_ms));
  return "faster for " + fixed(percent, 0) + "% of people";
}

}  // namespace

int run_compare(const CompareOptions& options) {
  const auto model = options.model.load();
  if (!model) return report(model.error());
  const LoadedInks loaded = load_inks(options.input);
  if (loaded.status != 0) return loaded.status;
  if (loaded.inks.size() < 2) return report({"compare needs two designs or more"});
  ditto::Predictor predictor(*model, options.model.precision);
  const auto ranking = ditto::compare(predictor, loaded.inks, options.pace);
  if (!ranking) return report(ranking.error());

  Table table({"rank", "design", "duration ms", "80% interval", "against the next"}, "rlrrl");
  for (std::size_t i = 0; i < ranking->size(); ++i) {
    const ditto::RankedDesign& entry = (*ranking)[i];
    const auto interval = entry.interval_ms;
    table.add(
        {std::to_string(entry.rank), design_name(loaded, entry.design), fixed(entry.duration_ms, 0),
         interval ? fixed(interval->low, 0) + " to " + fixed(interval->high, 0) : "-",
         i + 1 < ranking->size() ? verdict(entry.duration_ms, (*ranking)[i + 1].duration_ms) : ""});
  }
  return write_output(options.input, table.text());
}

}  // namespace ductus::cli
