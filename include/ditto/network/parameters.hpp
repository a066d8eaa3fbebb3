#pragma once

// The tensors that each architecture has, under their PyTorch names.

#include <cstdio>
#include <cstring>
#include <ditto/network/weights.hpp>
#include <ductus/simd/aligned.hpp>
#include <memory>
#include <vector>

namespace ditto::detail {

/// One dimension of a tensor: `plain` entries, then `halves` runs of half the network's width.
struct Axis {
  std::size_t plain = 0;
  std::size_t halves = 0;

  [[nodiscard]] std::size_t size(std::size_t width) const { return plain + halves * width / 2; }
};

/// Where the values of one tensor come from.
class TensorSource {
 public:
  /// Returns its rows, one after another, until the next call; or null if it cannot.
  /// A bias is asked for as a vector of `columns` values, with 0 `rows`.
  virtual const float* fetch(const char* name, std::size_t rows, std::size_t columns) = 0;

 protected:
  ~TensorSource() = default;
};

/// Owns a network's tensors. Immutable once built.
class Parameters {
 public:
  /// Stops fetching at the first tensor that `source` lacks, and must not be used after that.
  [[gnu::cold]] Parameters(const Architecture& architecture, TensorSource& source)
      : source_(&source) {
    weights_.architecture = architecture;
    weights_.width = ductus::round_up(architecture.width, 32);
    if (architecture.kind == Architecture::Kind::paper) {
      fetch_paper(architecture);
    } else {
      fetch_aligned(architecture);
    }
    if (architecture.attention) {
      weights_.attention = {{matrix({"attention.query"}, "weight", half, full)},
                            dense({"attention.key"}, half, full),
                            matrix({"attention.score"}, "weight", {1}, half)};
    }
    source_ = nullptr;
  }
  Parameters(const Parameters&) = delete;
  Parameters& operator=(const Parameters&) = delete;

  [[nodiscard]] const NetworkWeights& weights() const { return weights_; }

 private:
  static constexpr Axis half{0, 1};
  static constexpr Axis full{0, 2};
  static constexpr std::size_t most_tensors = 8 * max_depth + 16;

  /// The pieces around a tensor's own name, as in layers.1.forwards.weight_ih_l0.
  struct Module {
    const char* name;
    const char* number = "";
    const char* direction = "";
    const char* suffix = "";
  };
  static constexpr std::array<const char*, max_depth> numbers{".0", ".1", ".2", ".3",
                                                              ".4", ".5", ".6", ".7"};

  void fetch_paper(const Architecture& a) {
    weights_.blstms[0] = blstm("blstm", "", {a.inputs});
    for (std::size_t n = 0; n + 1 < a.depth; ++n) {
      weights_.encoder[n] = lstm({"encoder", numbers[n], "", "_l0"}, full, full);
    }
    for (std::size_t n = 0; n < a.depth; ++n) {
      const Axis inputs = n > 0 ? full : Axis{a.outputs, a.attention ? full.halves : 0};
      weights_.decoder[n] = lstm({"decoder", numbers[n]}, inputs, full);
    }
    weights_.output = dense({"output"}, {a.outputs}, full);
  }

  void fetch_aligned(const Architecture& a) {
    for (std::size_t n = 0; n < a.depth; ++n) {
      weights_.blstms[n] = blstm("layers", numbers[n], n > 0 ? full : Axis{a.inputs});
    }
    weights_.summary = dense({"summary"}, full, full);
    weights_.hidden = dense({"hidden"}, half, full);
    weights_.output = dense({"output"}, {a.outputs}, half);
  }

  [[gnu::noinline]] kernels::BlstmWeights blstm(const char* name, const char* number, Axis inputs) {
    return {lstm({name, number, ".forwards", "_l0"}, inputs, half),
            lstm({name, number, ".backwards", "_l0"}, inputs, half)};
  }

  [[gnu::noinline]] kernels::LstmWeights lstm(const Module& module, Axis inputs, Axis units) {
    const Axis gates{0, 4 * units.halves};
    return {{matrix(module, "weight_ih", gates, inputs), matrix(module, "bias_ih", {}, gates).data},
            {matrix(module, "weight_hh", gates, units), matrix(module, "bias_hh", {}, gates).data}};
  }

  [[gnu::noinline]] kernels::DenseWeights dense(const Module& module, Axis outputs, Axis inputs) {
    return {matrix(module, "weight", outputs, inputs), matrix(module, "bias", {}, outputs).data};
  }

  /// Fetches a tensor and pads each half of the width in it.
  [[gnu::noinline]] kernels::Matrix matrix(const Module& module, const char* tensor, Axis rows,
                                           Axis columns) {
    std::array<char, 64> name{};
    std::snprintf(name.data(), name.size(), "%s%s%s.%s%s", module.name, module.number,
                  module.direction, tensor, module.suffix);
    const std::size_t width = weights_.architecture.width;
    const float* from =
        source_ ? source_->fetch(name.data(), rows.size(width), columns.size(width)) : nullptr;
    if (from == nullptr) {
      source_ = nullptr;
      return {};
    }
    if (rows.size(width) == 0) rows = {1};
    const std::size_t units = width / 2;
    const std::size_t room = weights_.width / 2;
    const std::size_t stride = columns.size(weights_.width);
    tensors_[count_] = std::vector<float>(rows.size(weights_.width) * stride);
    float* data = tensors_[count_++].data();
    for (std::size_t row = 0; row < rows.size(width); ++row) {
      float* to = data + (rows.halves > 0 ? row / units * room + row % units : row) * stride;
      std::memcpy(to, from, columns.plain * sizeof(float));
      from += columns.plain;
      for (std::size_t run = 0; run < columns.halves; ++run, from += units) {
        std::memcpy(to + columns.plain + run * room, from, units * sizeof(float));
      }
    }
    return {data, rows.size(weights_.width), stride};
  }

  TensorSource* source_;
  std::array<std::vector<float>, most_tensors> tensors_;
  std::size_t count_ = 0;
  NetworkWeights weights_;
};

/// The tensors of `source`, which must then be asked whether it had them all.
inline std::shared_ptr<const NetworkWeights> make_weights(const Architecture& architecture,
                                                          TensorSource& source) {
  const auto owner = std::make_shared<const Parameters>(architecture, source);
  return {owner, &owner->weights()};
}

}  // namespace ditto::detail
