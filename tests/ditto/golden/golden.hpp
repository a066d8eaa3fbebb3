#pragma once

// PyTorch's answers, as weights/train/goldens.py wrote them.

#include <algorithm>
#include <cmath>
#include <ditto/kernels/weights.hpp>
#include <ditto/network/safetensors.hpp>
#include <ductus/number.hpp>
#include <fstream>
#include <iterator>
#include <limits>
#include <random>

namespace ditto::testing {

inline std::string golden_path(const std::string& name) {
  return DUCTUS_SOURCE_DIR "/tests/ditto/golden/" + name + ".safetensors";
}

inline std::string file_bytes(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

struct GoldenTensor {
  std::vector<float> values;
  std::size_t rows;
  std::size_t columns;

  [[nodiscard]] kernels::Matrix matrix() const { return {values.data(), rows, columns}; }
};

inline const GoldenTensor& golden(const std::string& name) {
  static const auto tensors = [] {
    const std::string bytes = file_bytes(golden_path("answers"));
    const auto file = detail::parse_safetensors(std::as_bytes(std::span(bytes)));
    std::map<std::string, GoldenTensor> all;
    for (const auto& [key, tensor] : file->tensors) {
      const std::vector<float> values = tensor.floats();
      const auto columns = static_cast<std::size_t>(tensor.shape.back());
      all[key] = {values, values.size() / columns, columns};
    }
    return all;
  }();
  return tensors.at(name);
}

/// The largest difference, relative to the largest expected value. A NaN makes it huge.
inline float relative_error(std::span<const float> actual, std::span<const float> expected) {
  constexpr float huge = std::numeric_limits<float>::max();
  if (actual.size() != expected.size()) return huge;
  float error = 0;
  float peak = 1e-20F;
  for (std::size_t n = 0; n < actual.size(); ++n) {
    if (!ductus::is_finite(actual[n])) return huge;
    error = std::max(error, std::abs(actual[n] - expected[n]));
    peak = std::max(peak, std::abs(expected[n]));
  }
  return error / peak;
}

/// How far from exact arithmetic a precision may stray, as a `relative_error`.
inline float tolerance(Precision precision) { return precision == Precision::f32 ? 1e-4F : 8e-2F; }

inline std::vector<float> random_floats(std::size_t count, float spread, std::mt19937& random) {
  std::normal_distribution<float> normal(0, spread);
  std::vector<float> values(count);
  for (float& value : values) value = normal(random);
  return values;
}

}  // namespace ditto::testing
