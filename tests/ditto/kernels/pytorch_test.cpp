#include <doctest/doctest.h>

#include <ditto/kernels/harness.hpp>

namespace ditto::testing {
namespace {

DenseWeights golden_dense(const std::string& name, const std::string& suffix = "") {
  return {golden(name + ".weight" + suffix).matrix(),
          golden(name + ".bias" + suffix).values.data()};
}

LstmWeights golden_lstm(const std::string& name) {
  return {golden_dense(name, "_ih_l0"), golden_dense(name, "_hh_l0")};
}

TEST_CASE("each layer gives PyTorch's answer") {
  const Matrix x = golden("input").matrix();
  for (const Precision precision : both_precisions) {
    const auto check = [&](const Values& actual, const std::string& name) {
      CAPTURE(name);
      CHECK(relative_error(actual, golden(name).values) < tolerance(precision));
    };
    check(run_dense(golden_dense("dense"), x, precision), "dense.output");
    check(run_lstm(golden_lstm("lstm"), x, precision, Direction::forwards), "lstm.output");
    check(run_lstm(golden_lstm("lstm"), x, precision, Direction::backwards),
          "lstm.backward_output");

    const Blstm blstm({golden_lstm("blstm.forwards"), golden_lstm("blstm.backwards")}, precision,
                      precision);
    BlstmState state;
    Values out(x.rows * blstm.units());
    blstm.run(Batch(x.rows), operand_of(x, precision), state, out.data());
    check(unpadded(out, blstm.units() / 2, golden("blstm.output").columns / 2), "blstm.output");

    const AttentionWeights attention{{golden("attention.query.weight").matrix()},
                                     golden_dense("attention.key"),
                                     golden("attention.score.weight").matrix()};
    const Reading reading =
        run_attention(attention, golden("attention.state").matrix(), x, precision);
    check(reading.context, "attention.context");
    check(reading.weights, "attention.weights");
  }
}

}  // namespace
}  // namespace ditto::testing
