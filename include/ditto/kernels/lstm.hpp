#pragma once

#include <array>
#include <ditto/kernels/batch.hpp>
#include <ditto/kernels/lstm_cell.hpp>

namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE {

enum class Direction { forwards, backwards };

namespace detail {

/// Takes one cell along a batch. The inputs are projected ahead of the recurrence, a few steps at a
/// time: enough to reuse the weights, and few enough to stay in the cache.
class LstmPass {
 public:
  LstmPass(const LstmCell& cell, Direction direction, const Batch& batch, const Operand& x,
           LstmState& state)
      : cell_(cell),
        batch_(batch),
        x_(x),
        state_(state),
        forwards_(direction == Direction::forwards),
        chunk_steps_(chunk_rows / batch.size()),
        boundary_(forwards_ ? 0 : batch.rows()) {
    cell.reset(state, batch.size(), chunk_rows);
  }

  /// Runs the next step, given how many are done, and adds its outputs to their rows of `stream`.
  [[gnu::noinline]] void advance(std::size_t done, float* stream, std::size_t stride) {
    if (done == projected_) project(done);
    const std::size_t count = batch_.active(forwards_ ? done : batch_.steps() - 1 - done);
    const std::size_t row = forwards_ ? boundary_ : boundary_ - count;
    boundary_ = forwards_ ? row + count : row;

    float* gates = state_.gates.data() + (row - chunk_row_) * cell_.input().stride();
    cell_.recurrent().accumulate(
        state_.hidden, count, gates,
        done % 2 == 0 ? Dense::Order::ascending : Dense::Order::descending);
    cell_.update(gates, state_, count, stream + row * stride, stride);
  }

 private:
  static constexpr std::size_t chunk_rows = 48;
  static_assert(chunk_rows >= Batch::capacity);

  [[gnu::noinline]] void project(std::size_t done) {
    const std::size_t steps = batch_.steps();
    projected_ = done + chunk_steps_ < steps ? done + chunk_steps_ : steps;
    const std::size_t far = batch_.first_row(forwards_ ? projected_ : steps - projected_);
    chunk_row_ = forwards_ ? boundary_ : far;
    cell_.input().apply(x_, chunk_row_, forwards_ ? far - boundary_ : boundary_ - far,
                        state_.gates.data());
  }

  const LstmCell& cell_;
  const Batch& batch_;
  const Operand& x_;
  LstmState& state_;
  bool forwards_;
  std::size_t chunk_steps_;
  std::size_t boundary_;       // the row between the steps done and those to come
  std::size_t projected_ = 0;  // steps
  std::size_t chunk_row_ = 0;  // the row whose gates come first in the scratch memory
};

}  // namespace detail

/// An LSTM layer of any size, equal to PyTorch's `nn.LSTM` started from zero. Immutable, so threads
/// may share it; each brings its own `LstmState`. Nothing allocates once the state has grown.
/// At `int8` an open forget gate can pass 1 by 3e-4, so a sequence has at most 100,000 steps.
class Lstm : public LstmCell {
 public:
  Lstm(const LstmWeights& weights, Precision precision) : LstmCell(weights, precision, precision) {}
  using LstmCell::LstmCell;

  /// Adds the output for each row of `x` to that row of `stream`, whose rows are `units()` floats.
  /// `x` has the input precision, and `batch` one sequence or more. `state` is left as each ended.
  [[gnu::noinline]] void run(const Batch& batch, const Operand& x, LstmState& state, float* stream,
                             Direction direction = Direction::forwards) const {
    [[maybe_unused]] const simd::FlushDenormals flush;
    detail::LstmPass pass(*this, direction, batch, x, state);
    for (std::size_t done = 0; done < batch.steps(); ++done) pass.advance(done, stream, units());
  }
};

/// The forward state, then the backward one.
using BlstmState = std::array<LstmState, 2>;

/// An LSTM in each direction, with the same contract as `Lstm`.
class Blstm {
 public:
  Blstm(const BlstmWeights& weights, Precision precision, Precision input_precision)
      : forwards_(weights.forwards, precision, input_precision),
        backwards_(weights.backwards, precision, input_precision) {}

  /// The floats in a row of outputs: the forward units, then the backward ones, each padded.
  [[nodiscard]] std::size_t units() const { return 2 * forwards_.units(); }

  [[gnu::noinline]] void run(const Batch& batch, const Operand& x, BlstmState& state,
                             float* stream) const {
    [[maybe_unused]] const simd::FlushDenormals flush;
    detail::LstmPass ahead(forwards_, Direction::forwards, batch, x, state[0]);
    detail::LstmPass back(backwards_, Direction::backwards, batch, x, state[1]);
    // Taking turns lets each direction work while the other waits for its last result.
    for (std::size_t done = 0; done < batch.steps(); ++done) {
      ahead.advance(done, stream, units());
      back.advance(done, stream + forwards_.units(), units());
    }
  }

 private:
  LstmCell forwards_;
  LstmCell backwards_;
};

}  // namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE
