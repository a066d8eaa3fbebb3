#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "ditto/model.hpp"

namespace ditto::detail {

/// Runs sequences of any length, in linear time. One longer than the model's window is cut into
/// equal, overlapping windows, and their outputs are cross-faded so that no seam shows.
class WindowedRunner {
 public:
  WindowedRunner(Runner runner, const Architecture& architecture)
      : runner_(std::move(runner)), architecture_(architecture) {}

  /// Queues a sequence, whose memory must last until `run`.
  void add(const Sequence& sequence) {
    if (sequence.steps > architecture_.window) {
      long_ones_.push_back(sequence);
    } else if (sequence.steps > 0) {
      windows_.push_back(sequence);
    }
  }

  void run() {
    const std::size_t first_cut = windows_.size();
    std::size_t rows = 0;
    for (const Sequence& whole : long_ones_) rows += whole.steps + (count(whole) - 1) * overlap();
    scratch_.resize(rows * architecture_.outputs);
    float* outputs = scratch_.data();
    for (const Sequence& whole : long_ones_) {
      for (std::size_t k = 0; k < count(whole); ++k) {
        const std::size_t steps = start(whole, k + 1) + overlap() - start(whole, k);
        windows_.push_back({whole.inputs + start(whole, k) * architecture_.inputs, outputs, steps});
        outputs += steps * architecture_.outputs;
      }
    }
    runner_.run(windows_);
    const Sequence* window = windows_.data() + first_cut;
    for (const Sequence& whole : long_ones_) {
      for (std::size_t k = 0; k < count(whole); ++k) {
        fade_in(*window++, k > 0 ? overlap() : 0,
                whole.outputs + start(whole, k) * architecture_.outputs);
      }
    }
    windows_.clear();
    long_ones_.clear();
  }

 private:
  [[nodiscard]] std::size_t overlap() const { return architecture_.overlap; }

  [[nodiscard]] std::size_t count(const Sequence& whole) const {
    return (whole.steps - overlap() - 1) / (architecture_.window - overlap()) + 1;
  }

  [[nodiscard]] std::size_t start(const Sequence& whole, std::size_t window) const {
    const std::size_t reach = whole.steps - overlap(), windows = count(whole);
    return window * (reach / windows) + std::min(window, reach % windows);
  }

  /// A window counts least at its edges. If windows overlap by half, drift along them cancels too.
  void fade_in(const Sequence& window, std::size_t faded, float* into) const {
    const std::size_t width = architecture_.outputs;
    for (std::size_t i = 0; i < faded * width; ++i) {
      const std::size_t step = i / width;
      const float along = (static_cast<float>(step) + 0.5F) / static_cast<float>(faded);
      into[i] += along * (window.outputs[i] - into[i]);
    }
    std::copy(window.outputs + faded * width, window.outputs + window.steps * width,
              into + faded * width);
  }

  Runner runner_;
  Architecture architecture_;
  std::vector<Sequence> windows_, long_ones_;
  std::vector<float> scratch_;
};

}  // namespace ditto::detail
