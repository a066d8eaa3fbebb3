// Writer identification, from one stroke's features to whole pages, on generated strokes.
#include <benchmark/benchmark.h>

#include <cstddef>
#include <span>

#include "../tests/support/hands.hpp"
#include "penid/penid.hpp"

namespace {

using penid::Method;

ductus::Ink page_of(const benchmark::State& state, std::size_t writers) {
  const auto strokes = static_cast<std::size_t>(state.range(0));
  return scribbled_page(ductus::testing::crowd(writers, 1), strokes, 2, 8);
}

penid::Profile profile_of(const ductus::Ink& page, Method method) {
  return *penid::enroll(std::span(&page, 1), {method});
}

/// Times `work` on strokes that were not enrolled, a different one each time.
template <class Work>
void each_stroke(benchmark::State& state, Work work) {
  const ductus::Ink page = scribbled_page(ductus::testing::crowd(10, 1), 512, 3);
  std::size_t next = 0;
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(work(page.strokes[next++ % page.strokes.size()]));
  }
}

void features(benchmark::State& state, Method method) {
  each_stroke(state, [method](const ductus::Stroke& stroke) {
    return penid::detail::features_of(method, stroke, penid::Channels::all);
  });
}

void identify(benchmark::State& state, Method method) {
  const penid::Profile profile = profile_of(page_of(state, 10), method);
  each_stroke(state, [&](const ductus::Stroke& stroke) { return profile.identify(stroke); });
}

void enroll(benchmark::State& state) {
  const ductus::Ink page = page_of(state, 10);
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(profile_of(page, Method::learned));
  }
}

void load(benchmark::State& state) {
  const std::string bytes = profile_of(page_of(state, 10), Method::learned).to_bytes();
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(penid::Profile::from_bytes(bytes));
  }
}

void context(benchmark::State& state) {
  const auto profile =
      profile_of(scribbled_page(ductus::testing::crowd(4, 1), 900, 4), Method::learned);
  const ductus::Ink page = page_of(state, 4);
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(identify_page(profile, page, {.context = true}));
  }
}

void cluster(benchmark::State& state) {
  const ductus::Ink page = page_of(state, 4);
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(penid::cluster(page));
}

void outliers(benchmark::State& state) {
  const ductus::Ink page = page_of(state, 1);
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(penid::find_outliers(page));
}

// Enrolling is too slow to repeat while the library looks for a number of iterations.
void enrolled_sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(900)->Arg(9'000)->Iterations(20'000)->Unit(benchmark::kMicrosecond);
}
void page_sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(150)->Arg(1'000)->Arg(10'000)->Iterations(3)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(features, learned, Method::learned)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(features, paper, Method::paper)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(identify, learned, Method::learned)->Apply(enrolled_sizes);
BENCHMARK_CAPTURE(identify, paper, Method::paper)->Apply(enrolled_sizes);
BENCHMARK(enroll)->Arg(900)->Arg(9'000)->Arg(90'000)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(load)->Arg(900)->Arg(9'000)->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK(context)->Apply(page_sizes);
BENCHMARK(cluster)->Apply(page_sizes);
BENCHMARK(outliers)->Apply(page_sizes);

}  // namespace

BENCHMARK_MAIN();
