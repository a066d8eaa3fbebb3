#include <doctest/doctest.h>

#define EIGEN_DONT_VECTORIZE  // A reference should be plain.
#include <Eigen/Core>
#include <ditto/kernels/harness.hpp>
#include <support/allocations.hpp>

namespace ditto::testing {
namespace {

using Table =
    Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor | Eigen::DontAlign>;

Table random_table(Eigen::Index rows, Eigen::Index columns, float spread, std::mt19937& random) {
  const Values values = random_floats(static_cast<std::size_t>(rows * columns), spread, random);
  return Eigen::Map<const Table>(values.data(), rows, columns);
}

Matrix view(const Table& table) {
  return {table.data(), static_cast<std::size_t>(table.rows()),
          static_cast<std::size_t>(table.cols())};
}

float error_from(const Values& actual, const Table& expected) {
  return relative_error(actual, {expected.data(), static_cast<std::size_t>(expected.size())});
}

Table logistic(const Table& x) { return (1 + (-x.array()).exp()).inverse(); }
Table hyperbolic(const Table& x) { return x.array().tanh(); }

struct Linear {
  Linear(Eigen::Index outputs, Eigen::Index inputs, std::mt19937& random)
      : matrix(random_table(outputs, inputs, 1 / std::sqrt(static_cast<float>(inputs)), random)),
        bias(random_table(1, outputs, 0.3F, random)) {}

  Table operator()(const Table& x) const {
    return x.lazyProduct(matrix.transpose()) + bias.replicate(x.rows(), 1);
  }
  [[nodiscard]] DenseWeights weights() const { return {view(matrix), bias.data()}; }

  Table matrix;
  Table bias;
};

Table reference_lstm(const Linear& input, const Linear& recurrent, const Table& x,
                     Direction direction) {
  const Eigen::Index units = recurrent.matrix.cols();
  Table h = Table::Zero(1, units);
  Table c = h;
  Table out(x.rows(), units);
  for (Eigen::Index done = 0; done < x.rows(); ++done) {
    const Eigen::Index step = direction == Direction::forwards ? done : x.rows() - 1 - done;
    const Table gates = input(x.row(step)) + recurrent(h);
    const auto gate = [&](Eigen::Index n) -> Table { return gates.middleCols(n * units, units); };
    c = logistic(gate(1)).cwiseProduct(c) + logistic(gate(0)).cwiseProduct(hyperbolic(gate(2)));
    h = logistic(gate(3)).cwiseProduct(hyperbolic(c));
    out.row(step) = h;
  }
  return out;
}

struct Shape {
  Eigen::Index inputs, units, steps;
};
constexpr std::array<Shape, 7> awkward_shapes{
    {{1, 1, 1}, {5, 3, 2}, {17, 15, 7}, {16, 33, 33}, {64, 64, 70}, {131, 47, 5}, {3, 130, 65}}};

TEST_CASE("the layers match Eigen at awkward sizes and lengths") {
  std::mt19937 random(2);
  for (const Shape shape : awkward_shapes) {
    CAPTURE(shape.units);
    const Table x = random_table(shape.steps, shape.inputs, 1, random);
    const Linear input(4 * shape.units, shape.inputs, random);
    const Linear recurrent(4 * shape.units, shape.units, random);

    const Linear query(shape.units, shape.inputs, random);
    const Linear key(shape.units, shape.inputs, random);
    const Linear score(1, shape.units, random);
    const Table state = random_table(1, shape.inputs, 1, random);
    Table weights =
        score(hyperbolic(key(x) + query(state).replicate(shape.steps, 1))).array().exp();
    weights /= weights.sum();

    for (const Precision precision : both_precisions) {
      const float bound = tolerance(precision);
      CHECK(error_from(run_dense(key.weights(), view(x), precision), key(x)) < bound);
      for (const Direction direction : {Direction::forwards, Direction::backwards}) {
        CHECK(error_from(
                  run_lstm({input.weights(), recurrent.weights()}, view(x), precision, direction),
                  reference_lstm(input, recurrent, x, direction)) < bound);
      }
      const Reading reading = run_attention({query.weights(), key.weights(), view(score.matrix)},
                                            view(state), view(x), precision);
      CHECK(error_from(reading.weights, weights) < bound);
      CHECK(error_from(reading.context, weights.transpose().lazyProduct(x)) < bound);
    }
  }
}

TEST_CASE("weights on a grid lose nothing at either precision") {
  std::mt19937 random(3);
  Linear layer(70, 45, random);
  layer.matrix = (layer.matrix.array() * 50).round().max(-13).min(13) * 0.0123F;
  layer.matrix.col(9).setConstant(31 * 0.0123F);
  Table x = (random_table(9, 45, 50, random).array().round().max(-126).min(126)) / 64;
  x.col(3).setConstant(127.0F / 64);
  for (const Precision precision : both_precisions) {
    CHECK(error_from(run_dense(layer.weights(), view(x), precision), layer(x)) < 2e-6F);
  }
  for (const float off_grid : {0.45F / 64, -0.45F / 64}) {  // Activations round to the nearest.
    Table off = x.array() + off_grid;
    off.col(3) = x.col(3);
    CHECK(error_from(run_dense(layer.weights(), view(off), Precision::int8), layer(x)) < 2e-6F);
  }
}

TEST_CASE("the heaviest weights and activations do not overflow") {
  std::mt19937 random(4);
  Linear layer(2, 1024, random);
  layer.matrix.row(0).setConstant(1);
  layer.matrix.row(1).setConstant(-1);
  for (const float value : {1.0F, -1.0F}) {
    const Table x = Table::Constant(5, 1024, value);
    CHECK(error_from(run_dense(layer.weights(), view(x), Precision::int8), layer(x)) < 1e-5F);
  }
}

TEST_CASE("a warm LSTM allocates nothing") {
  std::mt19937 random(5);
  const Linear input(80, 7, random);
  const Linear recurrent(80, 20, random);
  const Lstm lstm({input.weights(), recurrent.weights()}, Precision::int8);
  const Table x = random_table(50, 7, 1, random);
  Operand operand;
  LstmState state;
  Values out(50 * lstm.units());
  const auto run = [&] {
    operand.assign(x.data(), 50, 7, 7, Precision::int8);
    lstm.run(Batch(50), operand, state, out.data());
  };
  CHECK(ductus::testing::allocations_in(run) > 0);
  CHECK(ductus::testing::allocations_in(run) == 0);
}

}  // namespace
}  // namespace ditto::testing
