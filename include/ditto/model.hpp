#pragma once

#include <algorithm>
#include <array>
#include <ditto/architecture.hpp>
#include <ditto/network/weights.hpp>
#include <ductus/simd/dispatch.hpp>
#include <memory>
#include <span>
#include <utility>

#ifndef DUCTUS_DISPATCH
#include <ditto/network/kernels.hpp>
#endif

namespace ditto {

/// A trained network. Immutable and cheap to copy; any number of threads may share one.
/// `ditto::load_model` in <ditto/checkpoint.hpp> reads one from a file.
class Model {
 public:
  /// The default model. Include <ditto/weights/default.hpp>, as <ditto/ditto.hpp> does.
  static inline Model builtin();
  /// The paper's network. Include <ditto/weights/paper.hpp>.
  static inline Model paper();

  explicit Model(std::shared_ptr<const detail::NetworkWeights> weights)
      : weights_(std::move(weights)) {}

  [[nodiscard]] const Architecture& architecture() const { return weights_->architecture; }
  [[nodiscard]] const detail::NetworkWeights& weights() const { return *weights_; }

 private:
  std::shared_ptr<const detail::NetworkWeights> weights_;
};

/// Runs a model on rows of features. It holds the weights, packed for this CPU, and the scratch
/// memory, so make one for each thread and keep it.
class Runner {
 public:
  /// `cap` limits the instruction set, as in `ductus::chosen_isa`.
  DUCTUS_PER_ISA explicit Runner(Model model, Precision precision = Precision::int8,
                                 ductus::Isa cap = ductus::Isa::best)
      : model_(std::move(model)),
        isa_(ductus::chosen_isa(cap)),
        kernels_(DUCTUS_CHOOSE_KERNELS(detail::NetworkKernels, kernels::network_kernels, cap)),
        network_(kernels_.create(model_.weights(), precision), kernels_.destroy) {}

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] ductus::Isa isa() const { return isa_; }

  /// Fills the outputs of any number of sequences of any lengths, from finite inputs. A sequence's
  /// result is the same, bit for bit, whatever runs beside it. Allocates only for more or longer
  /// sequences than it has run together before.
  void run(std::span<const Sequence> sequences) {
    // Sequences of like length run together. Sorting so many at a time needs no heap.
    std::size_t count = 0;
    for (const Sequence& sequence : sequences) {
      if (sequence.steps == 0) continue;
      std::size_t place = count++;
      for (; place > 0 && sorted_[place - 1].steps < sequence.steps; --place) {
        sorted_[place] = sorted_[place - 1];
      }
      sorted_[place] = sequence;
      if (count == sorted_.size()) run_sorted(std::exchange(count, 0));
    }
    run_sorted(count);
  }

 private:
  void run_sorted(std::size_t count) {
    for (std::size_t first = 0; first < count; first += kernels_.batch_capacity) {
      kernels_.run(network_.get(), &sorted_[first],
                   std::min(kernels_.batch_capacity, count - first));
    }
  }

  Model model_;
  ductus::Isa isa_;
  detail::NetworkKernels kernels_;
  std::unique_ptr<void, void (*)(void*)> network_;
  std::array<Sequence, 128> sorted_;
};

}  // namespace ditto
