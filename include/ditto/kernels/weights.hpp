#pragma once

// What the kernels are built from: views of float weights, laid out as PyTorch lays them out.
// A kernel packs its own copy, so the views need only outlive its constructor.

#include <cstddef>

namespace ditto {

/// The arithmetic of the matrix products. `int8` rounds weights to 7 bits and activations to 8.
enum class Precision { int8, f32 };

namespace kernels {

/// Row-major floats: one row an output, one column an input.
struct Matrix {
  const float* data = nullptr;
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t stride = columns;  ///< Floats from one row to the next.
};

struct DenseWeights {
  Matrix matrix;
  const float* bias = nullptr;  ///< One a row, or null.
};

/// Both parts hold the gates in the order input, forget, cell, output.
struct LstmWeights {
  DenseWeights input;
  DenseWeights recurrent;
};

struct BlstmWeights {
  LstmWeights forwards;
  LstmWeights backwards;
};

/// A memory row m scores `score . tanh(query(state) + key(m))`.
struct AttentionWeights {
  DenseWeights query;
  DenseWeights key;
  Matrix score;
};

}  // namespace kernels
}  // namespace ditto
