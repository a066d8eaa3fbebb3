#pragma once

// How weights/train/embed.py writes a model into a header.

#include <ditto/model.hpp>
#include <ditto/network/parameters.hpp>
#include <string_view>

namespace ditto::detail {

/// Either plain `values`, or a grid: one step a row in `values`, and one string a row in `codes`,
/// whose characters count steps from `zero_code`.
struct EmbeddedTensor {
  static constexpr int zero_code = 'O';

  std::string_view name;
  const float* values;
  const void* codes = nullptr;
};

class EmbeddedSource final : public TensorSource {
 public:
  explicit EmbeddedSource(std::span<const EmbeddedTensor> tensors) : tensors_(tensors) {}

  const float* fetch(const char* name, std::size_t rows, std::size_t columns) override {
    for (const EmbeddedTensor& tensor : tensors_) {
      if (tensor.name == name) return tensor.codes ? decode(tensor, rows, columns) : tensor.values;
    }
    return nullptr;
  }

 private:
  const float* decode(const EmbeddedTensor& tensor, std::size_t rows, std::size_t columns) {
    if (decoded_.size() < rows * columns) decoded_ = std::vector<float>(rows * columns);
    float* to = decoded_.data();
    const auto* codes = static_cast<const unsigned char*>(tensor.codes);
    for (std::size_t row = 0; row < rows; ++row, codes += columns + 1) {
      const float step = tensor.values[row];
      for (std::size_t column = 0; column < columns; ++column) {
        *to++ = static_cast<float>(codes[column] - EmbeddedTensor::zero_code) * step;
      }
    }
    return decoded_.data();
  }

  std::span<const EmbeddedTensor> tensors_;
  std::vector<float> decoded_;
};

inline Model embedded_model(const Architecture& architecture,
                            std::span<const EmbeddedTensor> tensors) {
  EmbeddedSource source(tensors);
  return Model(make_weights(architecture, source));
}

}  // namespace ditto::detail
