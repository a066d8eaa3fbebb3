#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "ditto/predictor.hpp"
#include "ditto/resample.hpp"
#include "pipeline.hpp"
#include "table.hpp"
#include "timing.hpp"

namespace ductus::cli {
namespace {

/// One stroke's speed as a row of bars, on the whole ink's axis of time.
std::string speed_bars(std::span<const double> t, std::span<const double> speed, double duration_ms,
                       double top_speed) {
  constexpr std::size_t columns = 48;
  constexpr std::array bars{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const double column_ms = duration_ms / columns;
  std::string row;
  for (std::size_t column = 0; column < columns; ++column) {
    const double start = static_cast<double>(column) * column_ms;
    if (start > t.back() || column_ms == 0) break;
    const auto next = std::lower_bound(t.begin(), t.end() - 1, start + column_ms / 2);
    const double share =
        top_speed > 0 ? speed[static_cast<std::size_t>(next - t.begin())] / top_speed : 0;
    row += start + column_ms < t.front() ? " " : bars[static_cast<std::size_t>(share * 7.99)];
  }
  return row;
}

std::string summary(const std::string& name, const ditto::Timing& timing) {
  std::string text = printable(name) + ": " + fixed(timing.duration_ms, 0) + " ms";
  if (const auto interval = timing.interval_ms) {
    text += " (80% of people: " + fixed(interval->low, 0) + " to " + fixed(interval->high, 0) + ")";
  }
  text += ", points taken as " + std::string(name_of(timing.points)) + "\n";
  if (timing.t.empty()) return text;
  const double top_speed = std::ranges::max(timing.speed);
  Table table({"stroke", "from ms", "to ms", "speed over time"}, "rrrl");
  for (std::size_t s = 0; s + 1 < timing.stroke_starts.size(); ++s) {
    const auto t = timing.t_of(s);
    if (t.empty()) continue;
    table.add({std::to_string(s), fixed(t.front(), 0), fixed(t.back(), 0),
               speed_bars(t, timing.speed_of(s), timing.duration_ms, top_speed)});
  }
  return text + table.text() + "\n";
}

class Timer {
 public:
  Timer(const ditto::Model& model, const TimeOptions& options)
      : predictor_(model, options.model.precision), options_(options) {}

  void operator()(const Batch& batch) {
    options_.resample_hz && !options_.table ? resample(batch) : time(batch);
    if (!options_.speed && !options_.timing.smooth_speed) return;
    for (std::size_t i = 0; i < batch.inks.size(); ++i) {
      if (batch.results[i]) ditto::annotate_speed(batch.inks[i], options_.timing.smooth_speed);
    }
  }

 private:
  void time(const Batch& batch) {
    views_.assign(batch.inks.begin(), batch.inks.end());
    timings_.resize(views_.size());
    predictor_.predict(views_, options_.timing, timings_, batch.results);
    for (std::size_t i = 0; i < views_.size(); ++i) {
      if (!batch.results[i]) continue;
      if (!options_.table) {
        ditto::annotate(batch.inks[i], timings_[i]);
        continue;
      }
      const bool is_shape = timings_[i].points == PointKind::shape;
      if (is_shape)
        batch.results[i] =
            predictor_.predict(ditto::subdivided(batch.inks[i]), options_.timing, timings_[i]);
      batch.texts[i] = summary(batch.sources[i].name(), timings_[i]);
    }
  }

  void resample(const Batch& batch) {
    for (std::size_t i = 0; i < batch.inks.size(); ++i) {
      auto frames = ditto::perform(predictor_, std::move(batch.inks[i]), *options_.resample_hz,
                                   options_.timing);
      if (frames) {
        batch.inks[i] = std::move(*frames);
      } else {
        batch.results[i] = frames.error();
      }
    }
  }

  ditto::Predictor predictor_;
  const TimeOptions& options_;
  std::vector<InkView> views_;
  std::vector<ditto::Timing> timings_;
};

}  // namespace

int run_time(const TimeOptions& options) {
  for (const ditto::Options& given : {options.timing, {.rate_hz = options.resample_hz}}) {
    if (const auto valid = ditto::validate(given); !valid) return report(valid.error());
  }
  const auto model = options.model.load();
  if (!model) return report(model.error());
  const auto make_worker = [&]() -> Worker {
    return
        [timer = std::make_shared<Timer>(*model, options)](const Batch& batch) { (*timer)(batch); };
  };
  return run_pipeline(options.input, make_worker, {.own_text = options.table});
}

}  // namespace ductus::cli
