#pragma once

// Branch-free activations that call no maths library, so a consumer's -ffast-math cannot hurt them.
//
//   largest error      f32      int8
//   tanh, absolute     1.5e-6   5e-5
//   sigmoid, absolute  1e-6     3e-5
//   exp2, relative     3e-7     8e-5
//   softmax, absolute  1e-6     1e-4

#include <array>
#include <ditto/kernels/buffer.hpp>
#include <ditto/kernels/weights.hpp>

namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE {

/// Minimax fits. tanh(x) is z N(z^2) / D(z^2) with z = gain x, where the gain makes both
/// polynomials monic and is folded into the weights before. Coefficients run from the highest power
/// down.
template <Precision>
struct Fit;

template <>
struct Fit<Precision::f32> {
  static constexpr float gain = 0.0276079423F;
  static constexpr float limit = 7 * gain;
  static constexpr std::array numerator{0.441605845F, 0.0181854503F, 0.00011266994F};
  static constexpr std::array denominator{0.112828117F, 0.00186236474F, 3.11059861e-6F};
  static constexpr std::array exp2{0.0013276472F, 0.00967554174F, 0.0555071328F,
                                   0.240221197F,  0.693146967F,   1.00000007F};
};

template <>
struct Fit<Precision::int8> {
  static constexpr float gain = 0.0518185462F;
  static constexpr float limit = 5 * gain;
  static constexpr std::array numerator{0.417047951F, 0.0110066249F};
  static constexpr std::array denominator{0.0923092584F, 0.000570455604F};
  static constexpr std::array exp2{0.0551716688F, 0.242611148F, 0.693260988F, 0.999928072F};
};

inline constexpr float log2_e = 1.44269504F;

constexpr float tanh_gain(Precision precision) {
  return precision == Precision::f32 ? Fit<Precision::f32>::gain : Fit<Precision::int8>::gain;
}

/// A quotient not yet taken, so that several can share one division.
struct Fraction {
  Floats above;
  Floats below;
};

[[gnu::always_inline]] inline Floats clamp(Floats x, float limit) {
  return simd::min(simd::max(x, Floats(-limit)), Floats(limit));
}

/// Horner's rule, from the value that the first of the coefficients has already led to.
template <const auto& Coefficients>
[[gnu::always_inline]] inline Floats horner(Floats x, Floats value) {
#pragma GCC unroll 8
  for (std::size_t n = 1; n < Coefficients.size(); ++n) {
    value = simd::mul_add(value, x, Floats(Coefficients[n]));
  }
  return value;
}

/// tanh(x), or with `PlusOne` 1 + tanh(x), which is twice sigmoid(2x). Takes z = gain x.
template <Precision P, bool PlusOne = false>
[[gnu::always_inline]] inline Fraction tanh_fraction(Floats z) {
  z = clamp(z, Fit<P>::limit);
  const Floats square = z * z;
  const Floats above = horner<Fit<P>::numerator>(square, square + Floats(Fit<P>::numerator[0]));
  const Floats below = horner<Fit<P>::denominator>(square, square + Floats(Fit<P>::denominator[0]));
  return {PlusOne ? simd::mul_add(z, above, below) : z * above, below};
}

template <Precision P = Precision::f32>
Floats tanh(Floats x) {
  Fraction result = tanh_fraction<P>(x * Floats(Fit<P>::gain));
  return result.above / result.below;
}

template <Precision P = Precision::f32>
Floats sigmoid(Floats x) {
  Fraction twice = tanh_fraction<P, true>(x * Floats(Fit<P>::gain / 2));
  return Floats(0.5F) * twice.above / twice.below;
}

/// 2^x, with x held between -58 and 58 so that a product of two results stays a normal number.
template <Precision P = Precision::f32>
[[gnu::always_inline]] inline Floats exp2(Floats x) {
  x = clamp(x, 58);
  const Ints whole = simd::round_to_int(x);
  return horner<Fit<P>::exp2>(x - simd::to_float(whole), Floats(Fit<P>::exp2[0])) *
         simd::power_of_two(whole);
}

/// Replaces `count` values, one or more, by their softmax. Zeros the rest of the last vector.
template <Precision P = Precision::f32>
void softmax(float* values, std::size_t count) {
  static constexpr std::array<float, unit_block> lane_numbers{0, 1, 2,  3,  4,  5,  6,  7,
                                                              8, 9, 10, 11, 12, 13, 14, 15};
  const std::size_t last = (count - 1) / lanes * lanes;
  const auto in_use = simd::load(lane_numbers.data()) < Floats(static_cast<float>(count - last));

  Floats peaks = xsimd::select(in_use, simd::load(values + last), Floats(values[0]));
  for (std::size_t at = 0; at < last; at += lanes)
    peaks = simd::max(peaks, simd::load(values + at));
  const Floats peak(simd::reduce_max(peaks));

  Floats total(0.0F);
  for (std::size_t at = 0; at <= last; at += lanes) {
    Floats weight = exp2<P>((simd::load(values + at) - peak) * Floats(log2_e));
    if (at == last) weight = xsimd::select(in_use, weight, Floats(0.0F));
    simd::store(values + at, weight);
    total += weight;
  }
  const Floats share(1 / simd::reduce_add(total));
  for (std::size_t at = 0; at <= last; at += lanes) {
    simd::store(values + at, simd::load(values + at) * share);
  }
}

}  // namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE
