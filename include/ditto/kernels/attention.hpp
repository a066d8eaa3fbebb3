#pragma once

// Additive global attention. With Q = exp(-2 q) and K = exp(2 k),
//
//   tanh(q + k) = 1 - 2 Q / (Q + K),
//
// and softmax ignores the 1. So the exponentials are taken once for each query and each key, and
// every two terms of a score share one division. Each q and k is held between -20 and 20.

#include <ditto/kernels/activations.hpp>
#include <ditto/kernels/batch.hpp>
#include <ditto/kernels/dense.hpp>

namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE {

/// What attention remembers of a batch, and its scratch memory. One a thread.
struct AttentionMemory {
  Batch batch;
  std::size_t span = 0;  ///< the steps that each sequence has room for
  Buffer<float> keys;    ///< K, by sequence, then vector of steps, then unit
  Buffer<float> values;  ///< by sequence, then step
  Buffer<float> projected;
  Buffer<float> query;    ///< Q, then its products with the score's weights
  Buffer<float> weights;  ///< of the sequence that was read last, one a step
};

/// Immutable, so threads may share it. Nothing allocates once the memory has grown.
class Attention {
 public:
  [[gnu::cold, gnu::noinline]] Attention(const AttentionWeights& weights, Precision precision)
      : query_(weights.query, precision, {-2 * log2_e}),
        key_(weights.key, precision, {2 * log2_e}),
        units_(padded(weights.score.columns)),
        width_(padded(weights.key.matrix.columns)),
        score_(units_) {
    for (std::size_t n = 0; n < weights.score.columns; ++n) score_[n] = -2 * weights.score.data[n];
  }

  /// Stores the rows of a batch, given both as `x` and as `rows` of `padded(width)` floats.
  [[gnu::noinline]] void remember(const Batch& batch, const Operand& x, const float* rows,
                                  AttentionMemory& memory) const {
    const std::size_t span = padded(batch.steps());
    memory.batch = batch;
    memory.span = span;
    memory.keys.assign_zeros(batch.size() * span * units_);
    memory.values.reserve(batch.size() * span * width_);
    memory.projected.reserve(Batch::capacity * key_.stride());
    memory.query.reserve(2 * units_);
    memory.weights.reserve(batch.size() * span);  // as the others, so that all grow together

    const std::size_t total = batch.rows();
    batch.for_each_row([&](std::size_t row, std::size_t sequence, std::size_t step) {
      constexpr std::size_t chunk = Batch::capacity;
      if (row % chunk == 0) {
        key_.apply(x, row, total - row < chunk ? total - row : chunk, memory.projected.data());
      }
      const std::size_t units = units_;
      float* key = &memory.projected[row % chunk * key_.stride()];
      for (std::size_t at = 0; at < units; at += lanes) {
        simd::store(key + at, exp2(simd::load(key + at)));
      }
      const std::size_t place = sequence * span + step;
      float* column = &memory.keys[place / lanes * lanes * units + place % lanes];
#pragma GCC unroll 8
      for (std::size_t unit = 0; unit < units; ++unit) column[unit * lanes] = key[unit];
      std::memcpy(&memory.values[place * width_], rows + row * width_, width_ * sizeof(float));
    });
  }

  /// For each of the first `count` sequences, writes the context that its row of `states` picks
  /// from its own memory. A context is `padded(width)` floats.
  void read(const Operand& states, std::size_t count, AttentionMemory& memory,
            float* contexts) const {
    query_.apply(states, 0, count, memory.projected.data());
    for (std::size_t sequence = 0; sequence < count; ++sequence) {
      if (key_.precision() == Precision::int8) {
        read<Precision::int8>(sequence, memory, contexts + sequence * width_);
      } else {
        read<Precision::f32>(sequence, memory, contexts + sequence * width_);
      }
    }
  }

 private:
  template <Precision P>
  [[gnu::noinline]] void read(std::size_t sequence, AttentionMemory& memory, float* context) const {
    const std::size_t units = units_;
    const float* projected = &memory.projected[sequence * query_.stride()];
    float* query = memory.query.data();
    float* weighted = query + units;
    for (std::size_t at = 0; at < units; at += lanes) {
      const Floats power = exp2<P>(simd::load(projected + at));
      simd::store(query + at, power);
      simd::store(weighted + at, power * simd::load(&score_[at]));
    }

    const std::size_t steps = memory.batch.length(sequence);
    const std::size_t first = sequence * memory.span;
    float* weights = memory.weights.data();
    score<P>(query, weighted, &memory.keys[first * units], steps, weights);
    softmax<P>(weights, steps);
    const float negligible = P == Precision::int8 ? 1e-3F : 1e-7F;  // of all the weight together
    blend(&memory.values[first * width_], weights, steps, negligible / static_cast<float>(steps),
          context);
  }

  /// Takes four units at a time along all the steps, so that their part of the query stays in
  /// registers.
  template <Precision P>
  void score(const float* query, const float* weighted, const float* all_keys, std::size_t steps,
             float* scores) const {
    const std::size_t units = units_;
    const auto four = [](const float* from) {
      return std::array{Floats(from[0]), Floats(from[1]), Floats(from[2]), Floats(from[3])};
    };
    for_each_vector(padded(steps), [&](std::size_t at) { simd::store(scores + at, Floats(0.0F)); });
    for (std::size_t unit = 0; unit < units; unit += 4) {
      const std::array q = four(query + unit);
      const std::array w = four(weighted + unit);
      for (std::size_t step = 0; step < steps; step += lanes) {
        const float* keys = all_keys + step * units + unit * lanes;
        Floats sum = simd::load(scores + step);
#pragma GCC unroll 2
        for (std::size_t n = 0; n < 4; n += 2) {
          const Floats a = simd::load(keys + n * lanes) + q[n];
          const Floats b = simd::load(keys + (n + 1) * lanes) + q[n + 1];
          sum = Fit<P>::divide_add(mul_add(w[n], b, a * w[n + 1]), a * b, sum);
        }
        simd::store(scores + step, sum);
      }
    }
  }

  /// Sums the values by their weights. Attention mostly dwells on a few steps, so this skips those
  /// that weigh less than `least`.
  [[gnu::noinline]] void blend(const float* values, const float* weights, std::size_t steps,
                               float least, float* context) const {
    const std::size_t width = width_;
    for_each_vector(width, [&](std::size_t at) { simd::store(context + at, Floats(0.0F)); });
    for (std::size_t first = 0; first < steps; first += lanes) {
      unsigned heavy = simd::less_mask(Floats(least), simd::load(weights + first));
      for (; heavy != 0; heavy &= heavy - 1) {
        const std::size_t step = first + static_cast<std::size_t>(__builtin_ctz(heavy));
        const Floats weight(weights[step]);
        const float* value = values + step * width;
        for_each_vector(width, [&](std::size_t at) {
          simd::store(context + at,
                      simd::mul_add(weight, simd::load(value + at), simd::load(context + at)));
        });
      }
    }
  }

  Dense query_;
  Dense key_;
  std::size_t units_;
  std::size_t width_;
  Buffer<float> score_;
};

}  // namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE
