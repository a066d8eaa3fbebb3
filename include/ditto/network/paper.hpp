#pragma once

#include <ditto/kernels/attention.hpp>
#include <ditto/kernels/lstm.hpp>
#include <ditto/kernels/readout.hpp>
#include <ditto/network/weights.hpp>
#include <optional>

namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE {

/// The encoder and autoregressive decoder of `PaperNetwork` in weights/train/networks.py.
class PaperNetwork {
 public:
  [[gnu::cold]] PaperNetwork(const ditto::detail::NetworkWeights& weights, Precision precision)
      : precision_(precision),
        width_(weights.width),
        depth_(weights.architecture.depth),
        blstm_(weights.blstms[0], precision, Precision::f32),
        output_(weights.output) {
    for (std::size_t layer = 1; layer < depth_; ++layer) {
      encoder_[layer - 1].emplace(weights.encoder[layer - 1], precision);
      decoder_[layer].emplace(weights.decoder[layer], precision, precision);
    }
    // The first decoder layer reads the last output, as floats, and then the context.
    LstmWeights first = weights.decoder[0];
    Matrix& feedback = first.input.matrix;
    feedback.columns = output_.outputs();
    decoder_[0].emplace(first, precision, Precision::f32);
    if (weights.architecture.attention) {
      attention_.emplace(weights.attention, precision);
      const Matrix context{feedback.data + feedback.columns, feedback.rows, width_,
                           feedback.stride};
      context_gates_ = gate_layer({context}, precision, precision);
    }
  }

  void run(const Batch& batch, const Operand& features, const Sequence* sequences) {
    for (std::size_t layer = 0; layer < depth_; ++layer) {
      decoder_[layer]->reset(states_[layer], batch.size(), batch.size());
    }
    encode(batch, features);

    operand_.reshape(batch.size(), width_, precision_);
    // Softmax writes whole vectors, so these rows have one to spare.
    previous_.reshape(batch.size(), output_.outputs() + unit_block, Precision::f32);
    for (std::size_t row = 0; row < batch.size(); ++row) previous_.clear(row);
    for (std::size_t step = 0; step < batch.steps(); ++step) {
      const std::size_t count = batch.active(step);
      decode(count, step);
      emit(count, sequences, step);
    }
  }

 private:
  /// Fills attention's memory, and starts the decoder from the top layer's final state.
  void encode(const Batch& batch, const Operand& features) {
    const std::size_t rows = batch.rows();
    stream_.assign_zeros(rows * width_);
    blstm_.run(batch, features, blstm_state_, stream_.data());
    if (depth_ == 1) {
      states_[0].paste(blstm_state_[0], batch.size(), 0);
      states_[0].paste(blstm_state_[1], batch.size(), width_ / 2);
    }
    for (std::size_t layer = 0; layer + 1 < depth_; ++layer) {
      operand_.assign(stream_.data(), rows, width_, width_, precision_);
      encoder_[layer]->run(batch, operand_, states_[0], stream_.data());
    }
    if (attention_) {
      operand_.assign(stream_.data(), rows, width_, width_, precision_);
      attention_->remember(batch, operand_, stream_.data(), memory_);
    }
  }

  /// Leaves one step of the first `count` sequences in the stream.
  void decode(std::size_t count, std::size_t step) {
    if (attention_) {
      attention_->read(states_[depth_ - 1].hidden, count, memory_, stream_.data());
    } else {
      stream_.assign_zeros(count * width_);
    }
    // The weights outgrow the first-level cache, and fetching them sets the pace. So an even step
    // uses the recurrent ones twice in a row: for itself, and then for the odd step after it.
    const bool even = step % 2 == 0;
    const auto read_stream = [&] {
      for (std::size_t row = 0; row < count; ++row) operand_.set(row, &stream_[row * width_]);
    };
    read_stream();
    for (std::size_t layer = 0; layer < depth_; ++layer) {
      const LstmCell& cell = *decoder_[layer];
      LstmState& state = states_[layer];
      float* gates = state.gates.data();
      const Operand& x = layer == 0 ? previous_ : operand_;
      if (even) {
        cell.input().apply(x, 0, count, gates);
      } else {
        cell.input().accumulate(x, count, gates);
      }
      if (layer == 0 && attention_) context_gates_.accumulate(operand_, count, gates);
      if (even) cell.recurrent().accumulate(state.hidden, count, gates);
      cell.update(gates, state, count, stream_.data(), width_);
      if (layer + 1 < depth_) read_stream();
      if (even) cell.recurrent().apply(state.hidden, 0, count, gates, Dense::Order::descending);
    }
  }

  /// Writes one step's outputs, and keeps them for the next with their logits as probabilities.
  void emit(std::size_t count, const Sequence* sequences, std::size_t step) {
    const std::size_t size = output_.outputs();
    for (std::size_t row = 0; row < count; ++row) {
      float* kept = previous_.floats(row);
      output_.apply(&stream_[row * width_], kept);
      for (std::size_t n = 0; n < size; ++n) sequences[row].outputs[step * size + n] = kept[n];
    }
    for (std::size_t row = 0; size > 1 && row < count; ++row) {
      softmax(previous_.floats(row) + 1, size - 1);
    }
  }

  Precision precision_;
  std::size_t width_;
  std::size_t depth_;
  Blstm blstm_;
  std::array<std::optional<Lstm>, ditto::detail::max_depth> encoder_;
  std::optional<Attention> attention_;
  Dense context_gates_;
  std::array<std::optional<LstmCell>, ditto::detail::max_depth> decoder_;
  Readout output_;

  Buffer<float> stream_;
  Operand operand_;
  Operand previous_;
  BlstmState blstm_state_;
  std::array<LstmState, ditto::detail::max_depth> states_;
  AttentionMemory memory_;
};

}  // namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE
