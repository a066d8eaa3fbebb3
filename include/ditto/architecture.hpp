#pragma once

#include <cstddef>

namespace ditto {

/// A network's wiring and sizes.
struct Architecture {
  /// `paper` is an encoder and an autoregressive decoder; `aligned` is a stack of BLSTMs.
  enum class Kind { paper, aligned };

  Kind kind = Kind::aligned;
  std::size_t inputs = 0;   ///< features a step
  std::size_t outputs = 0;  ///< a step
  std::size_t width = 0;    ///< even: each direction of a BLSTM has half
  std::size_t depth = 0;
  bool attention = true;
  std::size_t window = 0;   ///< the most steps that run at once
  std::size_t overlap = 0;  ///< the steps that neighbouring windows share

  bool operator==(const Architecture&) const = default;
};

/// One run of a network, over the caller's memory.
struct Sequence {
  const float* inputs = nullptr;  ///< steps x inputs, row-major
  float* outputs = nullptr;       ///< steps x outputs
  std::size_t steps = 0;
};

}  // namespace ditto
