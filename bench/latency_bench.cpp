// How long one stroke takes from coordinates to times: the median and the 99th percentile.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <vector>

#include "../tests/ditto/inks.hpp"
#include "ditto/compare.hpp"
#include "ditto/ditto.hpp"
#include "ditto/repair.hpp"
#include "ditto/weights/paper.hpp"

namespace {

ductus::Ink stroke_of(std::size_t points) {
  ductus::Ink ink = ditto::testing::scribble(points / 15 + 1);
  for (auto* channel : {&ink.strokes[0].x, &ink.strokes[0].y, &ink.strokes[0].t}) {
    channel->resize(points);
  }
  return ink;
}

template <class Work>
void measure_latency(benchmark::State& state, Work work) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> microseconds;
  microseconds.reserve(static_cast<std::size_t>(state.max_iterations));
  if (!work()) return state.SkipWithError("the call failed");
  for ([[maybe_unused]] auto iteration : state) {
    const auto start = Clock::now();
    benchmark::DoNotOptimize(work());
    microseconds.push_back(std::chrono::duration<double, std::micro>(Clock::now() - start).count());
  }
  std::ranges::sort(microseconds);
  state.counters["median_us"] = microseconds[microseconds.size() / 2];
  state.counters["p99_us"] = microseconds[microseconds.size() * 99 / 100];
}

void predict(benchmark::State& state, ditto::Model (*model)(), ditto::Precision precision) {
  ditto::Predictor predictor(model(), precision);
  const ductus::Ink ink = stroke_of(static_cast<std::size_t>(state.range(0)));
  ditto::Timing timing;
  measure_latency(state, [&] { return bool(predictor.predict(ink, {}, timing)); });
}

void repair(benchmark::State& state) {
  ductus::Ink coarse = stroke_of(static_cast<std::size_t>(state.range(0)));
  for (double& t : coarse.strokes[0].t) t = 40 * std::floor(t / 40);
  measure_latency(state, [&] {
    ductus::Ink ink = coarse;
    return bool(ditto::repair(ditto::testing::predictor(), ink));
  });
}

void compare(benchmark::State& state) {
  std::vector<ductus::Ink> designs;
  for (unsigned i = 0; i < state.range(0); ++i) designs.push_back(ditto::testing::scribble(3, i));
  measure_latency(state,
                  [&] { return bool(ditto::compare(ditto::testing::predictor(), designs)); });
}

void point_counts(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(10)->Arg(70)->Arg(300)->Arg(10'000)->Unit(benchmark::kMicrosecond);
}

using ditto::Model;
using ditto::Precision;
BENCHMARK_CAPTURE(predict, default_int8, Model::builtin, Precision::int8)->Apply(point_counts);
BENCHMARK_CAPTURE(predict, default_f32, Model::builtin, Precision::f32)->Apply(point_counts);
BENCHMARK_CAPTURE(predict, paper_int8, Model::paper, Precision::int8)->Apply(point_counts);
BENCHMARK_CAPTURE(predict, paper_f32, Model::paper, Precision::f32)->Apply(point_counts);
BENCHMARK(repair)->Apply(point_counts);
BENCHMARK(compare)->Arg(2)->Arg(20)->Arg(200)->Unit(benchmark::kMicrosecond);

}  // namespace

BENCHMARK_MAIN();
