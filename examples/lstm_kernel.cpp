// Uses the LSTM kernel alone, with no model, ink or file: one unit that adds up its inputs.

#include <array>
#include <cmath>
#include <cstdio>
#include <ditto/kernels/lstm.hpp>
#include <vector>

int main() {
  namespace kernels = ditto::kernels;
  constexpr auto precision = ditto::Precision::f32;

  // PyTorch's layout: a row for each of the input, forget, cell and output gates. The biases hold
  // three gates open, and the input feeds the cell.
  const std::array<float, 4> input_weights{0, 0, 1, 0};
  const std::array<float, 4> recurrent_weights{};
  const std::array<float, 4> bias{20, 20, 0, 20};
  const kernels::Lstm lstm({.input = {{input_weights.data(), 4, 1}, bias.data()},
                            .recurrent = {{recurrent_weights.data(), 4, 1}}},
                           precision);

  const std::array<float, 4> inputs{0.01F, 0.02F, 0.03F, -0.04F};
  kernels::Operand x;
  x.assign(inputs.data(), inputs.size(), /*width=*/1, /*stride=*/1, precision);

  kernels::LstmState state;
  std::vector<float> outputs(inputs.size() * lstm.units());
  lstm.run(kernels::Batch(inputs.size()), x, state, outputs.data());

  float sum = 0;
  for (std::size_t step = 0; step < inputs.size(); ++step) {
    sum += inputs[step];
    const float output = outputs[step * lstm.units()];
    std::printf("input %5.2f  sum %.2f  output %.4f\n", inputs[step], sum, output);
    if (std::abs(output - sum) > 1e-3F) return 1;
  }
}
