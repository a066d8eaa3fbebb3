#pragma once

// Runs the kernels on plain vectors, hiding their padding.

#include <ditto/golden/golden.hpp>
#include <ditto/kernels/attention.hpp>
#include <ditto/kernels/lstm.hpp>

namespace ditto::testing {

using namespace kernels;
using Values = std::vector<float>;

inline constexpr std::array both_precisions{Precision::f32, Precision::int8};

inline Operand operand_of(const Matrix& x, Precision precision) {
  Operand operand;
  operand.assign(x.data, x.rows, x.columns, x.stride, precision);
  return operand;
}

inline Values unpadded(const Values& values, std::size_t stride, std::size_t width) {
  Values result;
  for (std::size_t n = 0; n < values.size(); ++n) {
    if (n % stride < width) result.push_back(values[n]);
  }
  return result;
}

inline Values run_dense(const DenseWeights& weights, const Matrix& x, Precision precision) {
  const Dense dense(weights, precision);
  Values out(x.rows * dense.stride());
  dense.apply(operand_of(x, precision), 0, x.rows, out.data());
  return unpadded(out, dense.stride(), weights.matrix.rows);
}

inline Values run_lstm(const LstmWeights& weights, const Matrix& x, Precision precision,
                       Direction direction) {
  const Lstm lstm(weights, precision);
  LstmState state;
  Values out(x.rows * lstm.units());
  lstm.run(Batch(x.rows), operand_of(x, precision), state, out.data(), direction);
  return unpadded(out, lstm.units(), weights.recurrent.matrix.columns);
}

struct Reading {
  Values context;
  Values weights;
};

inline Reading run_attention(const AttentionWeights& weights, const Matrix& state, const Matrix& x,
                             Precision precision) {
  const Attention attention(weights, precision);
  Operand rows = operand_of(x, Precision::f32);
  AttentionMemory memory;
  attention.remember(Batch(x.rows), operand_of(x, precision), rows.floats(0), memory);
  Values context(padded(x.columns));
  attention.read(operand_of(state, precision), 1, memory, context.data());
  context.resize(x.columns);
  return {context, {memory.weights.data(), memory.weights.data() + x.rows}};
}

}  // namespace ditto::testing
