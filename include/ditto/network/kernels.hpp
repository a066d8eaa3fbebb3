#pragma once

#include <ditto/network/aligned.hpp>
#include <ditto/network/paper.hpp>

namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE {

/// Either network, fed from the caller's sequences.
class Network {
 public:
  [[gnu::cold]] Network(const ditto::detail::NetworkWeights& weights, Precision precision)
      : inputs_(weights.architecture.inputs) {
    if (weights.architecture.kind == Architecture::Kind::paper) {
      paper_.emplace(weights, precision);
    } else {
      aligned_.emplace(weights, precision);
    }
  }

  [[gnu::cold]] ~Network() = default;

  void run(const Sequence* sequences, std::size_t count) {
    [[maybe_unused]] const simd::FlushDenormals flush;
    Batch batch;
    for (std::size_t n = 0; n < count; ++n) batch.add(sequences[n].steps);
    features_.reshape(batch.rows(), inputs_, Precision::f32);
    batch.for_each_row([&](std::size_t row, std::size_t sequence, std::size_t step) {
      features_.set(row, sequences[sequence].inputs + step * inputs_);
      float* values = features_.floats(row);
      for_each_vector(padded(inputs_), [&](std::size_t at) {  // so that no gate overflows
        simd::store(values + at, clamp(simd::load(values + at), 1e9F));
      });
    });
    if (paper_) paper_->run(batch, features_, sequences);
    if (aligned_) aligned_->run(batch, features_, sequences);
  }

 private:
  std::size_t inputs_;
  Operand features_;
  std::optional<PaperNetwork> paper_;
  std::optional<AlignedNetwork> aligned_;
};

inline constexpr ditto::detail::NetworkKernels network_kernels{
    Batch::capacity,
    [](const ditto::detail::NetworkWeights& weights, Precision precision) -> void* {
      return new Network(weights, precision);
    },
    [](void* network, const Sequence* sequences, std::size_t count) {
      static_cast<Network*>(network)->run(sequences, count);
    },
    [](void* network) { delete static_cast<Network*>(network); }};

}  // namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE
