#pragma once

#include <ditto/kernels/attention.hpp>
#include <ditto/kernels/lstm.hpp>
#include <ditto/kernels/readout.hpp>
#include <ditto/network/weights.hpp>
#include <optional>

namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE {

/// The residual BLSTMs of `AlignedNetwork` in weights/train/networks.py.
class AlignedNetwork {
 public:
  [[gnu::cold]] AlignedNetwork(const ditto::detail::NetworkWeights& weights, Precision precision)
      : precision_(precision),
        width_(weights.width),
        depth_(weights.architecture.depth),
        attention_(weights.attention, precision),
        summary_(weights.summary, precision),
        hidden_(weights.hidden, precision),
        output_(weights.output) {
    for (std::size_t layer = 0; layer < depth_; ++layer) {
      layers_[layer].emplace(weights.blstms[layer], precision,
                             layer == 0 ? Precision::f32 : precision);
    }
  }

  void run(const Batch& batch, const Operand& features, const Sequence* sequences) {
    stream_.assign_zeros(batch.rows() * width_);
    projected_.reserve(Batch::capacity * summary_.stride());
    layers_[0]->run(batch, features, state_, stream_.data());
    for (std::size_t layer = 1; layer < depth_; ++layer) {
      if (layer + 1 == depth_) add_summary(batch);
      layers_[layer]->run(batch, read_stream(batch), state_, stream_.data());
    }
    write_outputs(batch, sequences);
  }

 private:
  const Operand& read_stream(const Batch& batch) {
    operand_.assign(stream_.data(), batch.rows(), width_, width_, precision_);
    return operand_;
  }

  /// Puts tanh(layer(x)) in `projected_`, for up to a batch's capacity of rows.
  void project(const Dense& layer, const Operand& x, std::size_t first, std::size_t count) {
    float* values = projected_.data();
    layer.apply(x, first, count, values);
    for (const float* end = values + count * layer.stride(); values < end; values += lanes) {
      simd::store(values, tanh(simd::load(values)));
    }
  }

  /// Reads each sequence by attention from its mean, and adds what that gives to all its steps.
  void add_summary(const Batch& batch) {
    attention_.remember(batch, read_stream(batch), stream_.data(), memory_);
    contexts_.assign_zeros(batch.size() * width_);
    batch.for_each_row([&](std::size_t row, std::size_t sequence, std::size_t /*step*/) {
      add_to(&contexts_[sequence * width_], &stream_[row * width_], width_);
    });
    for (std::size_t n = 0; n < batch.size() * width_; n += lanes) {
      const Floats length(static_cast<float>(batch.length(n / width_)));
      simd::store(&contexts_[n], simd::load(&contexts_[n]) / length);
    }
    operand_.assign(contexts_.data(), batch.size(), width_, width_, precision_);
    attention_.read(operand_, batch.size(), memory_, contexts_.data());

    operand_.assign(contexts_.data(), batch.size(), width_, width_, precision_);
    project(summary_, operand_, 0, batch.size());
    batch.for_each_row([&](std::size_t row, std::size_t sequence, std::size_t /*step*/) {
      add_to(&stream_[row * width_], &projected_[sequence * summary_.stride()], width_);
    });
  }

  void write_outputs(const Batch& batch, const Sequence* sequences) {
    constexpr std::size_t chunk = Batch::capacity;
    const std::size_t rows = batch.rows();
    const Operand& x = read_stream(batch);
    batch.for_each_row([&](std::size_t row, std::size_t sequence, std::size_t step) {
      if (row % chunk == 0) project(hidden_, x, row, rows - row < chunk ? rows - row : chunk);
      output_.apply(&projected_[row % chunk * hidden_.stride()],
                    sequences[sequence].outputs + step * output_.outputs());
    });
  }

  Precision precision_;
  std::size_t width_;
  std::size_t depth_;
  std::array<std::optional<Blstm>, ditto::detail::max_depth> layers_;
  Attention attention_;
  Dense summary_;
  Dense hidden_;
  Readout output_;

  Buffer<float> stream_;
  Buffer<float> contexts_;
  Buffer<float> projected_;
  Operand operand_;
  BlstmState state_;
  AttentionMemory memory_;
};

}  // namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE
