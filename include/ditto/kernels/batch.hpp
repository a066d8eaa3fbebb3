#pragma once

#include <array>
#include <cstddef>
#include <ductus/simd/isa.hpp>

namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE {

/// Sequences that run side by side, longest first, so that each weight is loaded once for all.
/// Their rows are interleaved without padding: step 0 of each, then step 1 of those that have one.
class Batch {
 public:
  static constexpr std::size_t capacity = 8;

  Batch() = default;
  explicit Batch(std::size_t steps) { add(steps); }

  /// Adds a sequence no longer than the one before, to a batch that is not yet at `capacity`.
  void add(std::size_t steps) { lengths_[size_++] = steps; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t length(std::size_t sequence) const { return lengths_[sequence]; }
  [[nodiscard]] std::size_t steps() const { return lengths_[0]; }
  [[nodiscard]] std::size_t rows() const { return first_row(steps()); }

  /// How many sequences reach this step. They are the first so many.
  [[nodiscard]] std::size_t active(std::size_t step) const {
    std::size_t count = size_;
    while (count > 0 && lengths_[count - 1] <= step) --count;
    return count;
  }

  /// The row of sequence 0 at this step. Sequence n is n rows further on.
  [[nodiscard, gnu::noinline]] std::size_t first_row(std::size_t step) const {
    std::size_t row = 0;
    for (std::size_t n = 0; n < size_; ++n) row += lengths_[n] < step ? lengths_[n] : step;
    return row;
  }

  /// Calls `visit(row, sequence, step)` for each row in turn.
  template <class Visit>
  void for_each_row(Visit visit) const {
    std::size_t row = 0;
    for (std::size_t step = 0; step < steps(); ++step) {
      const std::size_t count = active(step);
      for (std::size_t sequence = 0; sequence < count; ++sequence) visit(row++, sequence, step);
    }
  }

 private:
  std::array<std::size_t, capacity> lengths_{};
  std::size_t size_ = 0;
};

}  // namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE
