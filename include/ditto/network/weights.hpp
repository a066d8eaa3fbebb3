#pragma once

#include <array>
#include <ditto/architecture.hpp>
#include <ditto/kernels/weights.hpp>

namespace ditto::detail {

inline constexpr std::size_t max_depth = 8;

/// Views of a network's tensors. Each half of the width is padded with zero units to a multiple of
/// 16, so the networks deal in whole vectors only.
struct NetworkWeights {
  Architecture architecture;
  std::size_t width = 0;  ///< with the padding

  std::array<kernels::BlstmWeights, max_depth> blstms{};  ///< the paper's network has one
  std::array<kernels::LstmWeights, max_depth> encoder{};
  std::array<kernels::LstmWeights, max_depth> decoder{};
  kernels::AttentionWeights attention;
  kernels::DenseWeights summary;
  kernels::DenseWeights hidden;
  kernels::DenseWeights output;
};

/// A packed network with its scratch memory, behind plain functions so that it can be dispatched.
struct NetworkKernels {
  std::size_t batch_capacity;
  void* (*create)(const NetworkWeights& weights, Precision precision);
  /// Takes from 1 to `batch_capacity` sequences, longest first, none of them empty.
  void (*run)(void* network, const Sequence* sequences, std::size_t count);
  void (*destroy)(void* network);
};

}  // namespace ditto::detail
