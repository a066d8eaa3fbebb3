#include <string>
#include <vector>

#include "ditto/evaluate.hpp"
#include "pipeline.hpp"
#include "table.hpp"
#include "timing.hpp"

namespace ductus::cli {
namespace {

std::string error_table(const std::string& title, const ditto::TimingEvaluation& evaluation,
                        ditto::Errors ditto::MethodScore::*measure,
                        double ditto::MethodScore::*share = nullptr, const char* share_name = "") {
  Table table({"method", "MAE ms", "RMSE ms", "r", share_name}, "lrrrr");
  for (const ditto::MethodScore& score : evaluation.methods) {
    const ditto::Errors& errors = score.*measure;
    table.add({score.method, fixed(errors.mae, 1), fixed(errors.rmse, 1),
               errors.r ? fixed(*errors.r, 3) : "-",
               share != nullptr ? fixed(100 * score.*share, 2) + "%" : ""});
  }
  return '\n' + title + '\n' + table.text();
}

}  // namespace

int run_evaluate_timing(const EvaluateTimingOptions& options) {
  const auto model = options.model.load();
  if (!model) return report(model.error());
  LoadedInks loaded = load_inks(options.input);
  if (loaded.inks.empty() && loaded.status != 0) return loaded.status;
  std::erase_if(loaded.inks, [&](const Ink& ink) {
    return (!options.split.empty() && ink.fields.get("split") != options.split) ||
           InkView(ink).point_count() > options.max_points;
  });
  if (loaded.inks.empty()) return report({"no ink is left to evaluate"});
  ditto::Predictor predictor(*model, options.model.precision);
  const auto evaluation = ditto::evaluate(predictor, loaded.inks, options.timing);
  if (!evaluation) return report(evaluation.error());

  using ditto::MethodScore;
  std::string text = std::to_string(evaluation->inks) + " inks scored, " +
                     std::to_string(evaluation->skipped) + " skipped for want of sound times.\n";
  if (const auto held = evaluation->interval_held) {
    text += "The 80% interval held " + fixed(100 * *held, 1) + "% of the durations.\n";
  }
  text += "The two speed laws have their tempo and gaps fitted to these very inks.\n";
  text += error_table("Duration of each ink", *evaluation, &MethodScore::duration,
                      &MethodScore::duration_share, "median error");
  if (evaluation->groups > 1) {
    text += error_table("Mean pen-down time of each writer, label and pace (" +
                            std::to_string(evaluation->groups) + " groups)",
                        *evaluation, &MethodScore::grouped_pen_down);
  }
  text += error_table("Time at each point", *evaluation, &MethodScore::profile,
                      &MethodScore::profile_share, "tempo aside");
  return std::max(write_output(options.input, text), loaded.status);
}

}  // namespace ductus::cli
