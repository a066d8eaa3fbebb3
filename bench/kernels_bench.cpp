// Each kernel alone, built for this CPU, beside the limits of the core that it runs on.
// `rate` counts multiply-adds a second, or for the cache, bytes.

#include <benchmark/benchmark.h>

#include <ditto/kernels/attention.hpp>
#include <ditto/kernels/lstm.hpp>
#include <random>
#include <vector>

namespace {

using namespace ditto::kernels;
using ditto::Precision;

constexpr std::size_t steps = 70;

void report_rate(benchmark::State& state, std::size_t each_time) {
  state.counters["rate"] = benchmark::Counter(static_cast<double>(each_time),
                                              benchmark::Counter::kIsIterationInvariantRate);
}

/// Enough random values for any tensor here, on a grid as the shipped weights are.
const float* numbers() {
  static const auto values = [] {
    std::mt19937 random(1);
    ductus::AlignedVector<float> all(1U << 17U);
    for (std::size_t n = 0; n < all.size(); ++n) {
      all[n] = (n % unit_block == 0 ? 15 : static_cast<float>(random() % 31) - 15) / 128;
    }
    return all;
  }();
  return values.data();
}

DenseWeights dense_weights(std::size_t outputs, std::size_t inputs) {
  return {{numbers(), outputs, inputs}, numbers()};
}

LstmWeights lstm_weights(std::size_t units, std::size_t inputs) {
  return {dense_weights(4 * units, inputs), dense_weights(4 * units, units)};
}

/// The rows that a benchmark's two arguments ask for: their width, and how many sequences.
struct Rows {
  Rows(const benchmark::State& state, Precision precision, std::size_t length)
      : width(static_cast<std::size_t>(state.range(0))) {
    for (auto count = state.range(1); count > 0; --count) batch.add(length);
    x.assign(numbers(), batch.rows(), width, width, precision);
    out.resize(batch.rows() * 4 * width);
  }

  std::size_t width;
  Batch batch;
  Operand x;
  ductus::AlignedVector<float> out;
};

/// Runs `step` on independent sums in registers, so that only the arithmetic units set the pace.
template <class Vector, class Step>
void peak(benchmark::State& state, std::size_t products_a_lane, Step step) {
  constexpr std::size_t repeats = 1000;
  constexpr std::size_t chains = simd::registers * 5 / 8;
  for ([[maybe_unused]] auto iteration : state) {
    std::array<Vector, chains> sums{};
    for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
#pragma GCC unroll 32
      for (Vector& sum : sums) {
        sum = step(sum);
        simd::pin(sum);
      }
    }
  }
  report_rate(state, repeats * chains * lanes * products_a_lane);
}

void peak_f32(benchmark::State& state) {
  peak<Floats>(state, 1, [x = Floats(0.0F)](Floats sum) mutable {
    simd::pin(x);
    return simd::mul_add(x, x, sum);
  });
}

void peak_int8(benchmark::State& state) {
  peak<Ints>(state, simd::dot_words * simd::codes_per_word,
             [x = simd::DotOperand{}](Ints sum) mutable {
#pragma GCC unroll 4
               for (Ints& word : x) simd::pin(word);
               return simd::dot_add(sum, x, x);
             });
}

void peak_second_level_cache(benchmark::State& state) {
  constexpr std::size_t floats = 1U << 15U;
  const float* values = numbers();
  for ([[maybe_unused]] auto iteration : state) {
#pragma GCC unroll 8
    for (std::size_t at = 0; at < floats; at += lanes) {
      Floats value = simd::load(values + at);
      simd::pin(value);
    }
  }
  report_rate(state, floats * sizeof(float));
}

template <Precision P>
void dense(benchmark::State& state) {
  Rows rows(state, P, 1);
  const Dense layer(dense_weights(4 * rows.width, rows.width), P);
  for ([[maybe_unused]] auto iteration : state)
    layer.apply(rows.x, 0, rows.batch.size(), rows.out.data());
  report_rate(state, rows.batch.size() * 4 * rows.width * rows.width);
}

template <Precision P>
void lstm(benchmark::State& state) {
  Rows rows(state, P, steps);
  const Lstm layer(lstm_weights(rows.width, rows.width), P);
  LstmState scratch;
  for ([[maybe_unused]] auto iteration : state)
    layer.run(rows.batch, rows.x, scratch, rows.out.data());
  report_rate(state, rows.batch.rows() * 8 * rows.width * rows.width);
}

template <Precision P>
void blstm(benchmark::State& state) {
  Rows rows(state, P, steps);
  const LstmWeights weights = lstm_weights(rows.width / 2, rows.width);
  const Blstm layer({weights, weights}, P, P);
  BlstmState scratch;
  for ([[maybe_unused]] auto iteration : state)
    layer.run(rows.batch, rows.x, scratch, rows.out.data());
  report_rate(state, rows.batch.rows() * 6 * rows.width * rows.width);
}

/// The five activations and the state update of one step.
template <Precision P>
void cell(benchmark::State& state) {
  Rows rows(state, P, 1);
  const Lstm layer(lstm_weights(rows.width, rows.width), P);
  LstmState scratch;
  layer.reset(scratch, 1, 1);
  for ([[maybe_unused]] auto iteration : state)
    layer.update(numbers(), scratch, 1, rows.out.data(), 0);
}

/// One read of a 70-step memory.
template <Precision P>
void attention(benchmark::State& state) {
  Rows rows(state, P, steps);
  const DenseWeights weights = dense_weights(rows.width / 2, rows.width);
  const Attention layer({weights, weights, {numbers(), 1, rows.width / 2}}, P);
  AttentionMemory memory;
  layer.remember(rows.batch, rows.x, numbers(), memory);
  for ([[maybe_unused]] auto iteration : state) layer.read(rows.x, 1, memory, rows.out.data());
}

template <Precision P>
void softmax_of_70(benchmark::State& state) {
  std::vector<float> values(numbers(), numbers() + padded(steps));
  for ([[maybe_unused]] auto iteration : state) {
    softmax<P>(values.data(), steps);
    benchmark::DoNotOptimize(values.data());
  }
}

void sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgNames({"width", "batch"})->ArgsProduct({{32, 64, 128}, {1, Batch::capacity}});
}

void one_of_64(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgNames({"width", "batch"})->Args({64, 1});
}

}  // namespace

BENCHMARK(peak_f32);
BENCHMARK(peak_int8);
BENCHMARK(peak_second_level_cache);
BENCHMARK(dense<Precision::f32>)->Apply(sizes);
BENCHMARK(dense<Precision::int8>)->Apply(sizes);
BENCHMARK(lstm<Precision::f32>)->Apply(sizes);
BENCHMARK(lstm<Precision::int8>)->Apply(sizes);
BENCHMARK(blstm<Precision::f32>)->Apply(sizes);
BENCHMARK(blstm<Precision::int8>)->Apply(sizes);
BENCHMARK(cell<Precision::f32>)->Apply(one_of_64);
BENCHMARK(cell<Precision::int8>)->Apply(one_of_64);
BENCHMARK(attention<Precision::f32>)->Apply(one_of_64);
BENCHMARK(attention<Precision::int8>)->Apply(one_of_64);
BENCHMARK(softmax_of_70<Precision::f32>);
BENCHMARK(softmax_of_70<Precision::int8>);

BENCHMARK_MAIN();
