#pragma once

#include <cstddef>
#include <cstring>
#include <ditto/kernels/buffer.hpp>
#include <ditto/kernels/weights.hpp>
#include <ductus/simd/dot.hpp>

namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE {

/// Rows of activations in the form that a matrix product reads: floats at `f32`, and at `int8`
/// whole numbers from -127 to 127 with one scale a row.
class Operand {
 public:
  static constexpr float largest_code = 127;

  /// Makes room for `rows` rows of `width` values, leaving their contents unspecified.
  [[gnu::noinline]] void reshape(std::size_t rows, std::size_t width, Precision precision) {
    width_ = width;
    precision_ = precision;
    stride_ = padded(width) * value_size();
    bytes_.reserve(rows * stride_);
    scales_.reserve(rows);
  }

  /// Fills one row from `width` floats.
  [[gnu::noinline]] void set(std::size_t row, const float* values) {
    const std::size_t size = padded(width_);
    if (precision_ == Precision::f32) return copy_padded(floats(row), values);
    if (size != width_) {
      spare_.reserve(size);
      copy_padded(spare_.data(), values);
      values = spare_.data();
    }
    const float peak = peak_of(values, size) + 1e-20F;
    scales_[row] = peak * (1 / largest_code);
    const Floats gain(largest_code / peak);
    simd::Code* to = codes(row);
    for_each_vector(
        size, [&](std::size_t at) { simd::store_codes(to + at, simd::load(values + at), gain); });
  }

  /// Becomes `rows` rows of `width` floats, which lie `stride` floats apart.
  [[gnu::noinline]] void assign(const float* values, std::size_t rows, std::size_t width,
                                std::size_t stride, Precision precision) {
    reshape(rows, width, precision);
    for (std::size_t row = 0; row < rows; ++row) set(row, values + row * stride);
  }

  /// Zeros a row, and gives it the scale of values between -1 and 1.
  void clear(std::size_t row) {
    const int zero = precision_ == Precision::f32 ? 0 : simd::code_offset;
    std::memset(bytes_.data() + row * stride_, zero, stride_);
    scales_[row] = 1 / largest_code;
  }

  /// Copies a row of `part`, which has the same precision and scale, to start at `column`.
  void paste(std::size_t row, std::size_t column, const Operand& part) {
    std::memcpy(bytes_.data() + row * stride_ + column * value_size(), part.bytes(row),
                part.stride_);
  }

  float* floats(std::size_t row) { return reinterpret_cast<float*>(bytes_.data() + row * stride_); }
  simd::Code* codes(std::size_t row) {
    return reinterpret_cast<simd::Code*>(bytes_.data() + row * stride_);
  }
  [[nodiscard]] const std::byte* bytes(std::size_t row) const {
    return bytes_.data() + row * stride_;
  }
  [[nodiscard]] const float* scales(std::size_t row) const { return scales_.data() + row; }
  [[nodiscard]] std::size_t stride() const { return stride_; }

 private:
  [[nodiscard]] std::size_t value_size() const {
    return precision_ == Precision::f32 ? sizeof(float) : sizeof(simd::Code);
  }

  void copy_padded(float* to, const float* values) const {
    if (width_ % unit_block != 0) {
      std::memset(to + padded(width_) - unit_block, 0, unit_block * sizeof(float));
    }
    std::memcpy(to, values, width_ * sizeof(float));
  }

  std::size_t width_ = 0;
  std::size_t stride_ = 0;  // bytes
  Precision precision_ = Precision::f32;
  Buffer<std::byte> bytes_;
  Buffer<float> scales_;
  Buffer<float> spare_;
};

}  // namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE
