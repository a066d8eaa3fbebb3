#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace ductus {

/// A cache line and the widest vector. It is fixed, so that units built with different flags agree.
inline constexpr std::size_t simd_alignment = 64;

[[gnu::always_inline]] constexpr std::size_t round_up(std::size_t value, std::size_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

template <class T>
struct AlignedAllocator {
  using value_type = T;

  AlignedAllocator() = default;
  template <class Other>
  AlignedAllocator(const AlignedAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new (count * sizeof(T), std::align_val_t{simd_alignment}));
  }
  void deallocate(T* memory, std::size_t /*count*/) {
    ::operator delete (memory, std::align_val_t{simd_alignment});
  }
  bool operator==(const AlignedAllocator&) const = default;
};

/// A `std::vector` whose data starts on a 64-byte boundary.
template <class T>
using AlignedVector = std::vector<T, AlignedAllocator<T>>;

}  // namespace ductus
