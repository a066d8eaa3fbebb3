// The two shipped networks from feature rows to output rows, and what it costs to start them.
// DUCTUS_MAX_ISA caps the instruction set.

#include <benchmark/benchmark.h>

#include <ditto/weights/default.hpp>
#include <ditto/weights/paper.hpp>
#include <random>
#include <vector>

namespace {

using ditto::Model;
using ditto::Precision;

/// Runs as many gestures of 70 steps as the argument says.
void gestures(benchmark::State& state, const Model& model, Precision precision) {
  constexpr std::size_t steps = 70;
  const auto count = static_cast<std::size_t>(state.range(0));
  const ditto::Architecture& a = model.architecture();
  std::vector<float> inputs(count * steps * a.inputs);
  std::vector<float> outputs(count * steps * a.outputs);
  std::mt19937 random(1);
  for (float& input : inputs) input = std::uniform_real_distribution<float>(-1, 1)(random);
  std::vector<ditto::Sequence> sequences;
  for (std::size_t row = 0; row < count * steps; row += steps) {
    sequences.push_back({&inputs[row * a.inputs], &outputs[row * a.outputs], steps});
  }

  ditto::Runner runner(model, precision);
  for ([[maybe_unused]] auto iteration : state) runner.run(sequences);
  state.SetItemsProcessed(state.iterations() * state.range(0));
  state.SetLabel(std::string(ductus::isa_name(runner.isa())));
}

/// What the first call of `Model::builtin` does, and then a runner packing the weights.
void start_default_model(benchmark::State& state) {
  namespace weights = ditto::detail::default_weights;
  for ([[maybe_unused]] auto iteration : state) {
    ditto::Runner runner(ditto::detail::embedded_model(weights::architecture, weights::tensors));
    benchmark::DoNotOptimize(runner);
  }
}

void one_and_many(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(1)->Arg(64)->Unit(benchmark::kMicrosecond);
}

}  // namespace

BENCHMARK_CAPTURE(gestures, default_int8, Model::builtin(), Precision::int8)->Apply(one_and_many);
BENCHMARK_CAPTURE(gestures, default_f32, Model::builtin(), Precision::f32)->Apply(one_and_many);
BENCHMARK_CAPTURE(gestures, paper_int8, Model::paper(), Precision::int8)->Apply(one_and_many);
BENCHMARK_CAPTURE(gestures, paper_f32, Model::paper(), Precision::f32)->Apply(one_and_many);
BENCHMARK(start_default_model)->Unit(benchmark::kMicrosecond);

BENCHMARK_MAIN();
