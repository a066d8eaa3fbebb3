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
#include <type_traits>

namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE {

/// What attention remembers of a batch, and its scratch memory. One a thread.
struct AttentionMemory {
  Batch batch;
  std::size_t span = 0;      ///< the steps that each sequence has room for
  Buffer<float> keys;        ///< K, by sequence, then vector of steps, then unit
  Buffer<std::byte> values;  ///< by sequence, then strip of columns, then step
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
  void remember(const Batch& batch, const Operand& x, const float* rows,
                AttentionMemory& memory) const {
    if (key_.precision() == Precision::int8) {
      remember<Precision::int8>(batch, x, rows, memory);
    } else {
      remember<Precision::f32>(batch, x, rows, memory);
    }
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
  static constexpr std::size_t strip_vectors = 4;
  static constexpr std::size_t strip = strip_vectors * lanes;

  /// A decoder reads every value at every step, so they are kept as small as the precision allows.
  template <Precision P>
  using Value = std::conditional_t<P == Precision::int8, simd::Half, float>;

  template <Precision P>
  Value<P>* values_of(std::size_t sequence, AttentionMemory& memory) const {
    return reinterpret_cast<Value<P>*>(memory.values.data()) +
           sequence * memory.span * ductus::round_up(width_, strip);
  }

  template <Precision P>
  [[gnu::noinline]] void remember(const Batch& batch, const Operand& x, const float* rows,
                                  AttentionMemory& memory) const {
    const std::size_t span = padded(batch.steps());
    memory.batch = batch;
    memory.span = span;
    memory.keys.assign_zeros(batch.size() * span * units_);
    memory.values.reserve(batch.size() * span * ductus::round_up(width_, strip) * sizeof(Value<P>));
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

      Value<P>* values = values_of<P>(sequence, memory) + step * strip;
      for (std::size_t at = 0, width = width_; at < width; at += lanes) {
        simd::store(values + at / strip * strip * span + at % strip,
                    simd::load(rows + row * width + at));
      }
    });
  }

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
    const float* keys = &memory.keys[sequence * memory.span * units];
    float* scores = memory.weights.data();
    for (std::size_t step = 0; step < steps; step += lanes, keys += units * lanes) {
      const auto two_terms = [&](std::size_t unit) {
        const Floats a = Floats(query[unit]) + simd::load(keys + unit * lanes);
        const Floats b = Floats(query[unit + 1]) + simd::load(keys + (unit + 1) * lanes);
        const Floats above =
            simd::mul_add(Floats(weighted[unit]), b, Floats(weighted[unit + 1]) * a);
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
    for (std::size_t at = 0; at < width_; at += strip) {
      blend(values_of<P>(sequence, memory) + at * memory.span, scores, steps, context + at,
            width_ - at);
    }
  }

  /// Sums the steps of one strip by their weights, and stores up to `columns` of the result.
  template <class Stored>
  static void blend(const Stored* values, const float* weights, std::size_t steps, float* context,
                    std::size_t columns) {
    // Even and odd steps have sums of their own, so that no addition waits for another.
    std::array<Floats, 2 * strip_vectors> sums;
#pragma GCC unroll 8
    for (Floats& sum : sums) sum = Floats(0.0F);
    const auto add = [&](std::size_t first, std::size_t step) {
      const Floats weight(weights[step]);
#pragma GCC unroll 4
      for (std::size_t v = 0; v < strip_vectors; ++v) {
        const Floats value = simd::load(values + step * strip + v * lanes);
        sums[first + v] = simd::mul_add(weight, value, sums[first + v]);
      }
    };
    for (std::size_t step = 0; step + 1 < steps; step += 2) {
      add(0, step);
      add(strip_vectors, step + 1);
    }
    if (steps % 2 != 0) add(0, steps - 1);
#pragma GCC unroll 4
    for (std::size_t v = 0; v < strip_vectors; ++v) {
      if (v * lanes < columns) simd::store(context + v * lanes, sums[v] + sums[strip_vectors + v]);
    }
  }

  Dense query_;
  Dense key_;
  std::size_t units_;
  std::size_t width_;
  Buffer<float> score_;
};

}  // namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE
