#include <doctest/doctest.h>

#include <ditto/kernels/harness.hpp>

namespace ditto::testing {
namespace {

/// The largest `error(x, kernel(x))` over a fine sweep from -reach to reach.
template <class Kernel, class Error>
double worst_error(double reach, Kernel kernel, Error error) {
  constexpr int points = 40'000;
  double worst = 0;
  std::array<float, lanes> y{};
  for (int n = -points; n <= points; ++n) {
    const auto x = static_cast<float>(reach * n / points);
    simd::store(y.data(), kernel(Floats(x)));
    worst = std::max(worst, ductus::is_finite(y.back()) ? std::abs(error(x, y.back())) : 1.0);
  }
  return worst;
}

template <Precision P>
void check_bounds(double tanh_bound, double sigmoid_bound, double exp_bound, double softmax_bound) {
  for (const double reach : {20.0, 1e29}) {
    CHECK(worst_error(reach, tanh<P>, [](double x, double y) { return y - std::tanh(x); }) <
          tanh_bound);
    CHECK(worst_error(reach, sigmoid<P>, [](double x, double y) {
            return y - (1 + std::tanh(x / 2)) / 2;
          }) < sigmoid_bound);
  }
  const auto power = [](Floats x) { return exp2<P>(x); };
  CHECK(worst_error(58, power, [](double x, double y) { return y / std::exp2(x) - 1; }) <
        exp_bound);

  std::mt19937 random(1);
  for (std::size_t count = 1; count < 100; ++count) {
    Values values = random_floats(padded(count), count % 2 == 0 ? 2 : 500, random);
    const std::vector<double> x(values.data(), values.data() + count);
    const double peak = *std::max_element(x.begin(), x.end());
    double total = 0;
    for (const double value : x) total += std::exp(value - peak);
    softmax<P>(values.data(), count);
    for (std::size_t n = 0; n < count; ++n) {
      CHECK(std::abs(values[n] - std::exp(x[n] - peak) / total) < softmax_bound);
    }
  }
}

TEST_CASE("the activations keep their stated error bounds") {
  check_bounds<Precision::f32>(1.5e-6, 1e-6, 3e-7, 1e-6);
  check_bounds<Precision::int8>(6e-4, 3e-4, 8e-5, 1e-4);
}

}  // namespace
}  // namespace ditto::testing
