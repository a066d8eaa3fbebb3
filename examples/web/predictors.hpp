#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "ditto/predictor.hpp"

namespace ductus::web {

/// Lends predictors. There are far more threads than cores, so one for each thread would only
/// spread copies of the weights over the caches.
class Predictors {
 public:
  explicit Predictors(ditto::Model model, ditto::Precision precision = ditto::Precision::int8)
      : model_(std::move(model)), precision_(precision) {}

  /// Returns `work(predictor)`. It never waits for other work. Thread-safe.
  template <class Work>
  auto lend(Work work) {
    std::unique_ptr<ditto::Predictor> predictor = take();
    const auto start = std::chrono::steady_clock::now();
    auto result = work(*predictor);
    // A long job has grown the scratch memory, and a new predictor costs little beside it.
    if (std::chrono::steady_clock::now() - start > std::chrono::milliseconds(200)) return result;
    const std::lock_guard lock(mutex_);
    if (idle_.size() < most_idle) idle_.push_back(std::move(predictor));
    return result;
  }

 private:
  static constexpr std::size_t most_idle = 16;

  std::unique_ptr<ditto::Predictor> take() {
    if (const std::lock_guard lock(mutex_); !idle_.empty()) {
      auto predictor = std::move(idle_.back());
      idle_.pop_back();
      return predictor;
    }
    return std::make_unique<ditto::Predictor>(model_, precision_);
  }

  ditto::Model model_;
  ditto::Precision precision_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<ditto::Predictor>> idle_;
};

}  // namespace ductus::web
