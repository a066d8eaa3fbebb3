#pragma once

#include <cstring>
#include <ductus/simd/aligned.hpp>
#include <ductus/simd/vector.hpp>
#include <utility>

namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE {

namespace simd = ductus::simd;
using simd::Floats;
using simd::Ints;
using simd::lanes;

/// Rows of activations are padded to a whole number of the widest vectors.
inline constexpr std::size_t unit_block = 16;
constexpr std::size_t padded(std::size_t units) { return ductus::round_up(units, unit_block); }

/// Aligned memory that only grows. Unlike a `std::vector`, it instantiates no code outside the
/// instruction set's namespace, and costs next to nothing to compile.
template <class T>
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(std::size_t count) { grow(count); }
  Buffer(Buffer&& other) noexcept { *this = std::move(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(capacity_, other.capacity_);
    return *this;
  }
  [[gnu::noinline]] ~Buffer() { ductus::AlignedAllocator<T>{}.deallocate(memory_, capacity_); }

  /// Makes room for `count` values. If that takes new memory, all of them become zero.
  void reserve(std::size_t count) {
    if (count > capacity_) grow(count);
  }
  [[gnu::noinline]] void assign_zeros(std::size_t count) {
    reserve(count);
    if (count > 0) std::memset(data(), 0, count * sizeof(T));
  }

  [[nodiscard]] T* data() { return memory_; }
  [[nodiscard]] const T* data() const { return memory_; }
  T& operator[](std::size_t index) { return data()[index]; }
  const T& operator[](std::size_t index) const { return data()[index]; }

 private:
  [[gnu::noinline]] void grow(std::size_t count) {
    ductus::AlignedAllocator<T> allocator;
    allocator.deallocate(std::exchange(memory_, allocator.allocate(count)), capacity_);
    capacity_ = count;
    std::memset(data(), 0, count * sizeof(T));
  }

  T* memory_ = nullptr;
  std::size_t capacity_ = 0;
};

/// Calls `visit(at)` where each vector starts among `count` values, a multiple of `unit_block`.
template <class Visit>
[[gnu::always_inline]] inline void for_each_vector(std::size_t count, Visit visit) {
  for (std::size_t block = 0; block < count; block += unit_block) {
#pragma GCC unroll 2
    for (std::size_t at = 0; at < unit_block; at += lanes) visit(block + at);
  }
}

/// Adds `count` values, a whole number of vectors, to `sums`.
inline void add_to(float* sums, const float* values, std::size_t count) {
  for (std::size_t at = 0; at < count; at += lanes) {
    simd::store(sums + at, simd::load(sums + at) + simd::load(values + at));
  }
}

/// The largest magnitude among `count` values, a multiple of `unit_block`.
inline float peak_of(const float* values, std::size_t count) {
  Floats peak(0.0F);
  for_each_vector(
      count, [&](std::size_t at) { peak = simd::max(peak, xsimd::abs(simd::load(values + at))); });
  return simd::reduce_max(peak);
}

}  // namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE
