#pragma once

// Branch-free activations that call no maths library, so a consumer's -ffast-math cannot hurt them.
//
//   largest error      f32      int8
//   tanh, absolute     1.5e-6   6e-4    for |x| up to 1e29
//   sigmoid, absolute  1e-6     3e-4    likewise
//   exp2, relative     3e-7     8e-5
//   softmax, absolute  1e-6     1e-4

#include <array>
#include <ditto/kernels/buffer.hpp>
#include <ditto/kernels/weights.hpp>
#include <type_traits>

namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE {

/// A quotient not yet taken, so that several can share one division.
struct Fraction {
  Floats above;
  Floats below;

  [[gnu::always_inline]] operator Floats() const { return above / below; }
  [[gnu::always_inline]] Fraction operator*(Floats factor) const { return {above * factor, below}; }
  [[gnu::always_inline]] Fraction operator*(const Fraction& other) const {
    return {above * other.above, below * other.below};
  }
};

/// a * b + c
[[gnu::always_inline]] inline Fraction mul_add(const Fraction& a, const Fraction& b,
                                               const Fraction& c) {
  const Fraction product = a * b;
  return {simd::mul_add(product.above, c.below, c.above * product.below), product.below * c.below};
}
using simd::mul_add;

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

/// A polynomial whose highest power has the coefficient 1, which is left out.
template <const auto& Coefficients>
[[gnu::always_inline]] inline Floats monic(Floats x) {
  return horner<Coefficients>(x, x + Floats(Coefficients[0]));
}

/// Minimax fits, with coefficients from the highest power down. `tanh` takes
/// z = gain x, where the gain makes the polynomials monic and is folded into the weights before.
/// With `PlusOne` it gives 1 + tanh(x), which is twice sigmoid(2x).
struct FineFit {
  static constexpr float gain = 0.0276079423F;
  static constexpr std::array numerator{0.441605845F, 0.0181854503F, 0.00011266994F};
  static constexpr std::array denominator{0.112828117F, 0.00186236474F, 3.11059861e-6F};
  static constexpr std::array exp2{0.0013276472F, 0.00967554174F, 0.0555071328F,
                                   0.240221197F,  0.693146967F,   1.00000007F};

  /// a / b + c
  [[gnu::always_inline]] static Floats divide_add(Floats a, Floats b, Floats c) {
    return a / b + c;
  }

  template <bool PlusOne = false>
  [[gnu::always_inline]] static Fraction tanh(Floats z) {
    z = clamp(z, 7 * gain);
    const Floats above = monic<numerator>(z * z);
    const Floats below = monic<denominator>(z * z);
    return {PlusOne ? mul_add(z, above, below) : z * above, below};
  }
};

/// The same in fewer steps, on the processor's estimates of reciprocals.
struct RoughFit {
  static constexpr float gain = 0x1p-10F;
  static constexpr std::array sinh{1.53931734e-05F, 8.98207305e-11F};
  static constexpr float one = 8.76373638e-14F;  ///< in the unit of `sinh`
  static constexpr std::array exp2{0.0551716688F, 0.242611148F, 0.693260988F, 0.999928072F};

  [[gnu::always_inline]] static Floats divide_add(Floats a, Floats b, Floats c) {
    return mul_add(a, simd::rough_inverse(b), c);
  }

  /// sinh / sqrt(sinh^2 + 1) levels off by itself, and needs no division.
  template <bool PlusOne = false>
  [[gnu::always_inline]] static Floats tanh(Floats z) {
    const Floats above = z * monic<sinh>(simd::min(z * z, Floats(100 * gain * gain)));
    const Floats inverse = simd::rough_inverse_root(mul_add(above, above, Floats(one * one)));
    return PlusOne ? mul_add(above, inverse, Floats(1.0F)) : above * inverse;
  }
};

template <Precision P>
using Fit = std::conditional_t<P == Precision::int8 && simd::has_rough_inverses, RoughFit, FineFit>;

inline constexpr float log2_e = 1.44269504F;

constexpr float tanh_gain(Precision precision) {
  return precision == Precision::f32 ? Fit<Precision::f32>::gain : Fit<Precision::int8>::gain;
}

template <Precision P = Precision::f32>
Floats tanh(Floats x) {
  return Fit<P>::tanh(x * Floats(Fit<P>::gain));
}

template <Precision P = Precision::f32>
Floats sigmoid(Floats x) {
  return Fit<P>::template tanh<true>(x * Floats(Fit<P>::gain / 2)) * Floats(0.5F);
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
