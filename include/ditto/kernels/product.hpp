#pragma once

// The one matrix product, for every format. An output is summed in the same order in every tile, so
// a row's result does not depend on its neighbours.

#include <ditto/kernels/formats.hpp>

namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE {
namespace detail {

/// out = addend + x times the weights, row by row. Rows of `out` are a whole number of panels.
struct Product {
  const std::byte* x;
  std::size_t x_stride;  ///< bytes
  const float* x_scales;
  std::size_t rows;
  const float* addend;
  std::size_t addend_stride;  ///< floats; 0 for a bias
  float* out;
  bool last_panel_first;
};

/// Where a tile's operands start.
struct Tile {
  const std::byte* panel;
  const std::byte* x;
  const float* x_scales;
  const float* addend;
  float* out;
};

struct Strides {
  std::size_t panel, x, addend, out;
};

/// Keeps `Rows` by `Panels` of the result in registers while it runs along the inputs.
template <class Format, std::size_t Rows, std::size_t Panels>
[[gnu::always_inline]] inline void multiply_tile(Tile tile, const Strides& strides) {
  constexpr std::size_t vectors = Panels * panel_vectors;
  constexpr std::size_t word_bytes = lanes * sizeof(typename Format::Word);
  constexpr std::size_t vector_bytes = Format::words * word_bytes;
  const std::array panels{tile.panel, tile.panel + strides.panel};
  const auto header = [&](std::size_t v) {
    return panels[v / panel_vectors] + v % panel_vectors * sizeof(Floats);
  };

  std::array<typename Format::Sum, Rows * vectors> sums;
#pragma GCC unroll 16
  for (std::size_t n = 0; n < Rows * vectors; ++n) sums[n] = Format::start(header(n % vectors));

  std::array next{panels[0] + header_bytes, panels[1] + header_bytes};
  do {
    std::array<typename Format::Operands, Rows> inputs;
#pragma GCC unroll 16
    for (std::size_t n = 0; n < Rows * Format::words; ++n) {
      inputs[n % Rows][n / Rows] = Format::input(tile.x + n % Rows * strides.x + n / Rows * 4);
    }
#pragma GCC unroll 8
    for (std::size_t v = 0; v < vectors; ++v) {
      const std::byte* from = next[v / panel_vectors] + v % panel_vectors * vector_bytes;
      typename Format::Operands weights;
#pragma GCC unroll 4
      for (std::size_t n = 0; n < Format::words; ++n) {
        weights[n] = load_as<typename Format::Word>(from + n * word_bytes);
      }
#pragma GCC unroll 4
      for (std::size_t r = 0; r < Rows; ++r) {
        sums[r * vectors + v] = Format::add(sums[r * vectors + v], inputs[r], weights);
        simd::pin(sums[r * vectors + v]);
      }
    }
    tile.x += 4 * Format::words;
    next[0] += panel_vectors * vector_bytes;
    next[1] += panel_vectors * vector_bytes;
    asm("" : "+r"(next[1]));  // Indexed addresses would cost a micro-operation each.
  } while (next[0] != panels[1]);

#pragma GCC unroll 4
  for (std::size_t r = 0; r < Rows; ++r, tile.addend += strides.addend, tile.out += strides.out) {
    const float scale = tile.x_scales[r];
#pragma GCC unroll 8
    for (std::size_t v = 0; v < vectors; ++v) {
      const Floats unit = load_as<float>(header(v) + header_row_bytes);
      const Floats addend = simd::load(tile.addend + v * lanes);
      simd::store(tile.out + v * lanes, Format::finish(sums[r * vectors + v], unit, scale, addend));
    }
  }
}

/// Takes each panel from `panel` up to `end_panel` through the rows from `row` up to `end_row`,
/// while it is in the first-level cache. Both ranges hold one whole tile or more.
template <class Format, std::size_t Rows, std::size_t Panels>
[[gnu::noinline]] void multiply_block(const PackedWeights& packed, const Product& product,
                                      std::size_t row, std::size_t end_row, std::size_t panel,
                                      std::size_t end_panel) {
  Strides strides{packed.panel_bytes, product.x_stride, product.addend_stride,
                  packed.panels * panel_outputs};
  const std::size_t step = product.last_panel_first ? 0 - Panels : Panels;
  const std::size_t last = product.last_panel_first ? panel : end_panel - Panels;
  if (product.last_panel_first) panel = end_panel - Panels;
  Tile corner{packed.bytes.data(), product.x + row * strides.x, product.x_scales + row,
              product.addend + row * strides.addend, product.out + row * strides.out};
  const float* const end_scale = product.x_scales + end_row;
  for (;; panel += step) {
    Tile tile{corner.panel + panel * strides.panel, corner.x, corner.x_scales,
              corner.addend + panel * panel_outputs, corner.out + panel * panel_outputs};
    do {
      multiply_tile<Format, Rows, Panels>(tile, strides);
      tile.x += Rows * strides.x;
      tile.x_scales += Rows;
      tile.addend += Rows * strides.addend;
      tile.out += Rows * strides.out;
    } while (tile.x_scales != end_scale);
    if (panel == last) return;
  }
}

template <class Format>
void multiply(const PackedWeights& packed, const Product& product) {
  const std::size_t panels = packed.panels;
  std::size_t row = 0;
  if constexpr (Format::tile_rows > 1) {
    row = product.rows / Format::tile_rows * Format::tile_rows;
    if (row > 0) multiply_block<Format, Format::tile_rows, 1>(packed, product, 0, row, 0, panels);
  }
  if (row == product.rows) return;
  // A lone row needs two panels to keep the multipliers busy.
  const std::size_t paired = panels / 2 * 2;
  if (paired > 0) multiply_block<Format, 1, 2>(packed, product, row, product.rows, 0, paired);
  if (paired < panels) {
    multiply_block<Format, 1, 1>(packed, product, row, product.rows, paired, panels);
  }
}

}  // namespace detail
}  // namespace ditto::kernels::inline DUCTUS_ISA_NAMESPACE
