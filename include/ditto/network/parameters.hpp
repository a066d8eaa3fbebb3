#pragma once

// The tensors that each architecture has, under their PyTorch names.

#include <cstring>
#include <ditto/network/weights.hpp>
#include <ductus/simd/aligned.hpp>
#include <memory>
#include <string>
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
  virtual const float* fetch(const std::string& name, std::size_t rows, std::size_t columns) = 0;

 protected:
  ~TensorSource() = default;
};

/// Owns a network's tensors. Immutable once built.
class Parameters {
 public:
  /// Stops fetching at the first tensor that `source` lacks, and must not be used after that.
  Parameters(const Architecture& architecture, TensorSource& source) : source_(&source) {
    weights_.architecture = architecture;
    weights_.width = ductus::round_up(architecture.width, 32);
    if (architecture.kind == Architecture::Kind::paper) {
      fetch_paper(architecture);
    } else {
      fetch_aligned(architecture);
    }
    if (architecture.attention) {
      weights_.attention = {{matrix("attention.query.weight", half, full)},
                            dense("attention.key", half, full),
                            matrix("attention.score.weight", {1}, half)};
    }
    source_ = nullptr;
  }
  Parameters(const Parameters&) = delete;
  Parameters& operator=(const Parameters&) = delete;

  [[nodiscard]] const NetworkWeights& weights() const { return weights_; }

 private:
  static constexpr Axis half{0, 1};
  static constexpr Axis full{0, 2};

  static std::string numbered(const char* list, std::size_t layer) {
    return std::string(list) + static_cast<char>('0' + layer);
  }

  void fetch_paper(const Architecture& a) {
    weights_.blstms[0] = blstm("blstm", {a.inputs});
    for (std::size_t layer = 0; layer < a.depth; ++layer) {
      if (layer > 0) weights_.encoder[layer - 1] = lstm(numbered("encoder.", layer - 1), full, full);
      const Axis inputs = layer > 0 ? full : Axis{a.outputs, a.attention ? full.halves : 0};
      weights_.decoder[layer] = lstm(numbered("decoder.", layer), inputs, full, "");
    }
    weights_.output = dense("output", {a.outputs}, full);
  }

  void fetch_aligned(const Architecture& a) {
    for (std::size_t layer = 0; layer < a.depth; ++layer) {
      weights_.blstms[layer] = blstm(numbered("layers.", layer), layer > 0 ? full : Axis{a.inputs});
    }
    weights_.summary = dense("summary", full, full);
    weights_.hidden = dense("hidden", half, full);
    weights_.output = dense("output", {a.outputs}, half);
  }

  kernels::BlstmWeights blstm(const std::string& name, Axis inputs) {
    return {lstm(name, inputs, half, "_l0", ".forwards"), lstm(name, inputs, half, "_l0", ".backwards")};
  }

  [[gnu::noinline]] kernels::LstmWeights lstm(const std::string& name, Axis inputs, Axis units,
                                              const char* suffix = "_l0", const char* part = "") {
    const Axis gates{0, 4 * units.halves};
    const auto named = [&](const char* tensor) { return join(name, part, tensor, suffix); };
    return {{matrix(named(".weight_ih"), gates, inputs), matrix(named(".bias_ih"), {}, gates).data},
            {matrix(named(".weight_hh"), gates, units), matrix(named(".bias_hh"), {}, gates).data}};
  }

  [[gnu::noinline]] kernels::DenseWeights dense(const std::string& name, Axis outputs, Axis inputs) {
    return {matrix(join(name, ".weight"), outputs, inputs),
            matrix(join(name, ".bias"), {}, outputs).data};
  }

  [[gnu::noinline]] static std::string join(std::string name, const char* second,
                                            const char* third = "", const char* fourth = "") {
    for (const char* piece : {second, third, fourth}) name += piece;
    return name;
  }

  /// Fetches a tensor and pads each half of the width in it.
  [[gnu::noinline]] kernels::Matrix matrix(const std::string& name, Axis rows, Axis columns) {
    const std::size_t width = weights_.architecture.width;
    const float* from =
        source_ ? source_->fetch(name, rows.size(width), columns.size(width)) : nullptr;
    if (from == nullptr) {
      source_ = nullptr;
      return {};
    }
    if (rows.size(width) == 0) rows = {1};
    const std::size_t units = width / 2;
    const std::size_t room = weights_.width / 2;
    const std::size_t stride = columns.size(weights_.width);
    float* data = tensors_.emplace_back(rows.size(weights_.width) * stride).data();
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
  std::vector<std::vector<float>> tensors_;
  NetworkWeights weights_;
};

/// The tensors of `source`, which must then be asked whether it had them all.
inline std::shared_ptr<const NetworkWeights> make_weights(const Architecture& architecture,
                                                          TensorSource& source) {
  const auto owner = std::make_shared<const Parameters>(architecture, source);
  return {owner, &owner->weights()};
}

}  // namespace ditto::detail
