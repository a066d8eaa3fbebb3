#pragma once

// What penid's kernels take and give. Nothing here depends on the instruction set.

#include <cstddef>
#include <cstdint>

namespace penid {

struct Neighbour {
  std::uint32_t index;  ///< The point's row in the data that was indexed.
  double squared_distance;

  bool operator==(const Neighbour&) const = default;
};

namespace detail {

/// Points in a leaf and children of a node. Every vector width divides it.
inline constexpr std::size_t block = 16;

/// A tree of bounding boxes over points that were centred, turned to their principal axes and
/// scaled into the unit ball. Child `c` of node `n` is entry `n * block + c` of the level below.
struct TreeView {
  static constexpr std::size_t most_levels = 8;
  static constexpr float nowhere = 1e18F;  ///< The first coordinate of an unused slot.

  std::size_t dimensions;
  std::size_t box_dimensions;  ///< Boxes bound only these first ones; the rest are too thin.
  std::size_t levels;
  const float* boxes[most_levels];  ///< [level][node][dimension][low, high][child], lowest first.
  const float* leaves;              ///< [leaf][dimension][slot]
  const float* rows;                ///< The points as given, in the order of the slots.
  const std::uint32_t* indices;     ///< Each slot's original row.
};

struct TreeQuery {
  const float* point;   ///< As given.
  const float* turned;  ///< In the tree's coordinates.
  double scale;         ///< From a true squared distance to the tree's own.
  double stretch;       ///< Rounding changes that by less than this factor,
  double slack;         ///< plus this much.
};

/// result = left * right. `rows` is even, and `block` divides `columns`.
struct Product {
  const float* left;  ///< [rows][depth], with these steps, so that it may be a transpose.
  std::size_t row_step;
  std::size_t column_step;
  const float* right;  ///< [depth][columns]
  float* result;       ///< [rows][columns]
  std::size_t rows;
  std::size_t depth;
  std::size_t columns;
};

/// One step of AdamW for `count` weights, which `block` divides.
struct Descent {
  static constexpr float mean_pace = 0.1F;
  static constexpr float square_pace = 0.01F;

  float* value;
  const float* gradient;
  float* mean;    ///< The gradient's running mean.
  float* square;  ///< That of its square.
  std::size_t count;
  float kept;  ///< The share of each value that outlasts decay.
  float rate;
};

struct Kernels {
  /// output = bias + input * weights. `weights` is [inputs][outputs]; `block` divides `outputs`.
  void (*affine)(const float* weights, const float* bias, const float* input, std::size_t inputs,
                 float* output, std::size_t outputs);

  /// Fills `nearest`, in order. `count` is from 1 to the number of points.
  void (*search)(const TreeView& tree, const TreeQuery& query, Neighbour* nearest,
                 std::size_t count);

  void (*multiply)(const Product& product);
  void (*descend)(const Descent& descent);
};

}  // namespace detail
}  // namespace penid
