#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "ditto/detail/decoder.hpp"
#include "ditto/detail/job.hpp"
#include "ditto/detail/windows.hpp"
#include "ditto/model.hpp"
#include "ditto/options.hpp"
#include "ditto/timing.hpp"
#include "ductus/ink.hpp"
#include "ductus/result.hpp"
#include "ductus/simd/isa.hpp"

namespace ditto {

/// Predicts timing from coordinates. It holds scratch memory, so use one for each thread; they can
/// all share one `Model`.
class Predictor {
 public:
  /// `cap` is the newest instruction set that it may use.
  DUCTUS_PER_ISA explicit Predictor(const Model& model, Precision precision = Precision::int8,
                                    ductus::Isa cap = ductus::Isa::best)
      : architecture_(model.architecture()),
        runner_(Runner(model, precision, cap), architecture_) {}

  /// Fails, naming the cause, if the ink or the options are not valid.
  ductus::Result<Timing> predict(ductus::InkView ink, const Options& options = {}) {
    Timing timing;
    if (const auto done = predict(ink, options, timing); !done) return done.error();
    return timing;
  }

  /// The same into `timing`, which a failure leaves untouched. Once the predictor and `timing` have
  /// met an ink as large, this allocates nothing.
  ductus::Result<> predict(ductus::InkView ink, const Options& options, Timing& timing) {
    ductus::Result<> result;
    predict({&ink, 1}, options, {&timing, 1}, {&result, 1});
    return result;
  }

  /// Many inks, several to each load of the weights. The spans are equally long. Each ink gets
  /// exactly what it would get alone, and one that fails does not stop the others.
  void predict(std::span<const ductus::InkView> inks, const Options& options,
               std::span<Timing> timings, std::span<ductus::Result<>> results) {
    for (std::size_t first = 0, count = 0; first < inks.size(); first += count) {
      count = group_size(inks.subspan(first));
      predict_group(inks.subspan(first, count), options, &timings[first], &results[first]);
    }
  }

  [[nodiscard]] const Architecture& architecture() const { return architecture_; }

 private:
  /// How many inks to run together. More would only take memory.
  static std::size_t group_size(std::span<const ductus::InkView> inks) {
    constexpr std::size_t most_inks = 64, most_points = 16384;
    std::size_t count = 1, points = inks[0].point_count();
    for (; count < std::min(inks.size(), most_inks); ++count) {
      points += inks[count].point_count();
      if (points > most_points) break;
    }
    return count;
  }

  void predict_group(std::span<const ductus::InkView> inks, const Options& options, Timing* timings,
                     ductus::Result<>* results) {
    if (jobs_.size() < inks.size()) jobs_.resize(inks.size());
    const auto for_each_job = [&](auto visit) {
      for (std::size_t i = 0; i < inks.size(); ++i) {
        if (results[i]) visit(jobs_[i], i);
      }
    };
    for (std::size_t i = 0; i < inks.size(); ++i) {
      results[i] = jobs_[i].start(inks[i], options, architecture_);
    }
    for_each_job([&](detail::Job& job, std::size_t) { probe_if_long(job); });

    // Points of unknown kind run as samples. Those that turn out to be a shape run again as one.
    for_each_job([&](detail::Job& job, std::size_t) { queue(job); });
    runner_.run();
    for_each_job([&](detail::Job& job, std::size_t) {
      if (job.points != PointKind::automatic) return;
      if (settle(job, job.shape_evidence(0, job.steps())) == PointKind::shape) queue(job);
    });
    runner_.run();

    for_each_job([&](detail::Job& job, std::size_t i) {
      results[i] = decoder_.decode(job, options, timings[i]);
    });
  }

  void queue(detail::Job& job) {
    if (job.needs_network()) runner_.add(job.sequence(0, job.steps()));
  }

  static PointKind settle(detail::Job& job, double shape_evidence) {
    job.points = shape_evidence > 0 ? PointKind::shape : PointKind::sampled;
    if (job.points == PointKind::shape) job.encode();
    return job.points;
  }

  /// A finely flattened shape has far more points than steps, so a few windows tell its kind.
  void probe_if_long(detail::Job& job) {
    constexpr std::size_t probes = 4;
    const std::size_t window = architecture_.window, stride = job.steps() / probes;
    if (job.points != PointKind::automatic || stride < 4 * window) return;
    const auto first = [&](std::size_t probe) { return probe * stride + (stride - window) / 2; };
    for (std::size_t k = 0; k < probes; ++k) runner_.add(job.sequence(first(k), window));
    runner_.run();
    double evidence = 0;
    for (std::size_t k = 0; k < probes; ++k) evidence += job.shape_evidence(first(k), window);
    settle(job, evidence);
  }

  Architecture architecture_;
  detail::WindowedRunner runner_;
  detail::Decoder decoder_;
  std::vector<detail::Job> jobs_;
};

}  // namespace ditto
