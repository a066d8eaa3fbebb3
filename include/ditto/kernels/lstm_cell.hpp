#pragma once

#include <ditto/kernels/activations.hpp>
#include <ditto/kernels/dense.hpp>

namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE {

/// The state and scratch memory of one LSTM layer, a row for each sequence. One a thread.
struct LstmState {
  std::size_t units = 0;  ///< padded
  Operand hidden;
  Buffer<float> cell;
  Buffer<float> gates;

  /// Takes over the first `rows` rows of `part` as the units from `first_unit` on.
  void paste(const LstmState& part, std::size_t rows, std::size_t first_unit) {
    for (std::size_t row = 0; row < rows; ++row) {
      hidden.paste(row, first_unit, part.hidden);
      std::memcpy(&cell[row * units + first_unit], &part.cell[row * part.units],
                  part.units * sizeof(float));
    }
  }
};

/// Packs weights that feed the four gates, with the activations' gains folded in.
inline Dense gate_layer(const DenseWeights& weights, Precision product, Precision activations) {
  const float gain = tanh_gain(activations);
  return {weights, product, {gain / 2, gain / 2, gain, gain / 2}};
}

/// One step of an LSTM, in its three parts. Immutable, so threads may share it.
class LstmCell {
 public:
  /// `input_precision` lets a first layer read its features as floats.
  [[gnu::cold, gnu::noinline]] LstmCell(const LstmWeights& weights, Precision precision,
                                        Precision input_precision)
      : units_(padded(weights.recurrent.matrix.columns)),
        input_(gate_layer(weights.input, input_precision, precision)),
        recurrent_(gate_layer(weights.recurrent, precision, precision)) {
    Dense::pool_biases(input_, recurrent_);
  }

  /// The floats in a row of outputs: the hidden units, then zeros.
  [[nodiscard]] std::size_t units() const { return units_; }

  /// The two products that sum to the gates. Either may be applied first, with the whole bias.
  [[nodiscard]] const Dense& input() const { return input_; }
  [[nodiscard]] const Dense& recurrent() const { return recurrent_; }

  /// Zeros the state of `rows` sequences, and makes room for `gate_rows` rows of gates.
  [[gnu::noinline]] void reset(LstmState& state, std::size_t rows, std::size_t gate_rows) const {
    state.units = units_;
    state.hidden.reshape(rows, units_, recurrent_.precision());
    for (std::size_t row = 0; row < rows; ++row) state.hidden.clear(row);
    state.cell.assign_zeros(rows * units_);
    state.gates.reserve(gate_rows * 4 * units_);
  }

  /// Advances the first `rows` sequences by their gates, and adds each one's output to its row of
  /// `stream`, as a residual connection does.
  void update(const float* gates, LstmState& state, std::size_t rows, float* stream,
              std::size_t stride) const {
    if (recurrent_.precision() == Precision::int8) {
      update<Precision::int8>(gates, state, rows, stream, stride);
    } else {
      update<Precision::f32>(gates, state, rows, stream, stride);
    }
  }

 private:
  // Two short loops overlap in the processor better than one long chain does.
  template <Precision P>
  [[gnu::noinline]] void update(const float* all_gates, LstmState& state, std::size_t rows,
                                float* stream, std::size_t stride) const {
    const std::size_t units = units_;
    const Floats half(0.5F);
    for (std::size_t row = 0; row < rows; ++row) {
      const float* gates = all_gates + row * 4 * units;
      float* cells = &state.cell[row * units];
      for (std::size_t at = 0; at < units; at += lanes) {
        const auto admit = Fit<P>::template tanh<true>(simd::load(gates + at));
        const auto keep = Fit<P>::template tanh<true>(simd::load(gates + units + at));
        const auto offer = Fit<P>::tanh(simd::load(gates + 2 * units + at));
        simd::store(cells + at, mul_add(admit, offer, keep * simd::load(cells + at)) * half);
      }
    }
    for (std::size_t row = 0; row < rows; ++row) {
      const float* gates = all_gates + (row * 4 + 3) * units;
      const float* cells = &state.cell[row * units];
      float* sums = stream + row * stride;
      float* floats = state.hidden.floats(row);
      simd::Code* codes = state.hidden.codes(row);
      for (std::size_t at = 0; at < units; at += lanes) {
        const auto show = Fit<P>::template tanh<true>(simd::load(gates + at));
        const Floats twice = show * Fit<P>::tanh(simd::load(cells + at) * Floats(Fit<P>::gain));
        simd::store(sums + at, simd::mul_add(twice, half, simd::load(sums + at)));
        if constexpr (P == Precision::int8) {
          simd::store_codes(codes + at, twice, Floats(Operand::largest_code / 2));
        } else {
          simd::store(floats + at, twice * half);
        }
      }
    }
  }

  std::size_t units_;
  Dense input_;
  Dense recurrent_;
};

}  // namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE
