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
  [[gnu::noinline]] Attention(const AttentionWeights& weights, Precision precision)
      : query_(weights.query, precision, {-2 * log2_e}),
        key_(weights.key, precision, {2 * log2_e}),
        units_(padded(weights.score.columns)),
        width_(padded(weights.key.matrix.columns)),
        score_(units_) {
    for (std::size_t n = 0; n < weights.score.columns; ++n) score_[n] = -2 * weights.score.data[n];
  }

  /// Stores the rows of a batch, given both as `x` and as `rows` of `padded(width)` floats.
  void remember(const Batch& batch, const Operand& x, const float* rows,
                AttentionMemory& memory) const {
    if (key_.precision() == Precision::int8) return remember<Precision::int8>(batch, x, rows, memory);
    remember<Precision::f32>(batch, x, rows, memory);
  }

  /// For each of the first `count` sequences, writes the context that its row of `states` picks
  /// from its own memory. A context is `padded(width)` floats.
  void read(const Operand& states, std::size_t count, AttentionMemory& memory,
            float* contexts) const {
    query_.apply(states, 0, count, memory.projected.data());
    for (std::size_t sequence = 0; sequence < count; ++sequence) {
      if (key_.precision() == Precision::int8) {
        weigh<Precision::int8>(sequence, memory);
      } else {
        weigh<Precision::f32>(sequence, memory);
      }
      blend(sequence, memory, contexts + sequence * width_);
    }
  }

 private:
  template <Precision P>
  [[gnu::noinline]] void remember(const Batch& batch, const Operand& x, const float* rows,
                                  AttentionMemory& memory) const {
    const std::size_t span = padded(batch.steps());
    memory.batch = batch;
    memory.span = span;
    memory.keys.assign_zeros(batch.size() * span * units_);
    memory.values.reserve(batch.size() * span * width_);
    memory.projected.reserve(Batch::capacity * key_.stride());
    memory.query.reserve(2 * units_);
    memory.weights.reserve(span);

    const std::size_t total = batch.rows();
    batch.for_each_row([&](std::size_t row, std::size_t sequence, std::size_t step) {
      constexpr std::size_t chunk = Batch::capacity;
      if (row % chunk == 0) {
        key_.apply(x, row, total - row < chunk ? total - row : chunk, memory.projected.data());
      }
      const std::size_t units = units_;
      float* key = &memory.projected[row % chunk * key_.stride()];
      for (std::size_t at = 0; at < units; at += lanes) {
        simd::store(key + at, exp2<P>(simd::load(key + at)));
      }
      const std::size_t place = sequence * span + step;
      float* column = &memory.keys[place / lanes * lanes * units + place % lanes];
#pragma GCC unroll 8
      for (std::size_t unit = 0; unit < units; ++unit) column[unit * lanes] = key[unit];
      std::memcpy(&memory.values[place * width_], rows + row * width_, width_ * sizeof(float));
    });
  }

  template <Precision P>
  [[gnu::noinline]] void weigh(std::size_t sequence, AttentionMemory& memory) const {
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
    const float* keys = &memory.keys[sequence * memory.span * units];
    float* scores = memory.weights.data();
    for (std::size_t step = 0; step < steps; step += lanes, keys += units * lanes) {
      const auto two_terms = [&](std::size_t unit) {
        const Floats a = Floats(query[unit]) + simd::load(keys + unit * lanes);
        const Floats b = Floats(query[unit + 1]) + simd::load(keys + (unit + 1) * lanes);
        const Floats above = simd::mul_add(Floats(weighted[unit]), b, Floats(weighted[unit + 1]) * a);
        return P == Precision::int8 ? simd::rough_divide(above, a * b) : above / (a * b);
      };
      Floats even(0.0F);
      Floats odd(0.0F);
      for (std::size_t unit = 0; unit < units; unit += 4) {
        even += two_terms(unit);
        odd += two_terms(unit + 2);
      }
      simd::store(scores + step, even + odd);
    }
    softmax<P>(scores, steps);
  }

  /// Sums `Vectors` vectors of each step's values by the step's weight.
  template <std::size_t Vectors>
  void blend_columns(const float* values, const float* weights, std::size_t steps,
                     float* context) const {
    std::array<Floats, Vectors> sums;
#pragma GCC unroll 8
    for (Floats& sum : sums) sum = Floats(0.0F);
    for (std::size_t step = 0; step < steps; ++step, values += width_) {
      const Floats weight(weights[step]);
#pragma GCC unroll 8
      for (std::size_t v = 0; v < Vectors; ++v) {
        sums[v] = simd::mul_add(weight, simd::load(values + v * lanes), sums[v]);
      }
    }
#pragma GCC unroll 8
    for (std::size_t v = 0; v < Vectors; ++v) simd::store(context + v * lanes, sums[v]);
  }

  [[gnu::noinline]] void blend(std::size_t sequence, const AttentionMemory& memory,
                               float* context) const {
    constexpr std::size_t wide = lanes > 8 ? 4 : 8;
    const float* values = &memory.values[sequence * memory.span * width_];
    const std::size_t steps = memory.batch.length(sequence);
    std::size_t at = 0;
    for (; at + wide * lanes <= width_; at += wide * lanes) {
      blend_columns<wide>(values + at, memory.weights.data(), steps, context + at);
    }
    for (; at < width_; at += unit_block) {
      blend_columns<unit_block / lanes>(values + at, memory.weights.data(), steps, context + at);
    }
  }

  Dense query_;
  Dense key_;
  std::size_t units_;
  std::size_t width_;
  Buffer<float> score_;
};

}  // namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE
